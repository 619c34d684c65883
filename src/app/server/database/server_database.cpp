#include "app/server/database/server_database.hpp"

#include "app/server/database/access_tables.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

using platform::Database;

constexpr std::string_view player_columns =
    "name, frags, deaths, goals, wins, matches, seconds / 60, substr(key, 1, 8)";

std::string player_table(const std::vector<Database::Row>& rows) {
    constexpr std::string_view layout = "{:>7} {:>7} {:>6} {:>5} {:>7} {:>7}  {:<8}  {}\n";
    std::string text =
        fmt::format(layout, "frags", "deaths", "goals", "wins", "matches", "minutes", "key", "name");
    for (const Database::Row& row : rows)
        text += fmt::format(layout, row.number(1), row.number(2), row.number(3), row.number(4), row.number(5),
                            row.number(6), row.text(7), row.text(0));
    return text;
}

server::MatchRecord::Player result_in(const Database::Row& row) {
    server::MatchRecord::Player player{
        .key = {},
        .name = row.text(1),
        .team = {},
        .score = {static_cast<std::int32_t>(row.number(3)), static_cast<std::int32_t>(row.number(4))},
        .left_early = row.number(5) != 0};
    if (net::Key key{}; from_hex(row.text(0), key)) player.key = key;
    const auto* team = std::ranges::find(game::team_names, row.text(2));
    if (team != game::team_names.end())
        player.team = static_cast<game::Team>(team - game::team_names.begin());
    return player;
}

}  // namespace

Result<ServerDatabase> ServerDatabase::open(const std::string& path, Log& log,
                                            DatabaseFile::Migrations steps) {
    return DatabaseFile::open(path, log, steps).map([](DatabaseFile file) {
        return ServerDatabase{std::move(file)};
    });
}

Result<ServerDatabase> ServerDatabase::open_for_check(const std::string& path, Log& log) {
    auto file = DatabaseFile::open_read_only(path, log, migrations());
    if (!file) return fail(file);
    const auto entries = read_access(*file, {});
    if (!entries) return fail("the database {} cannot be read: {}", path, entries.error());
    auto memory = DatabaseFile::open_in_memory(log, migrations());
    if (!memory) return fail(memory);
    for (const server::AccessChange& entry : *entries) {
        if (const auto stored = store_change(*memory, entry, {}); !stored) return fail(stored);
    }
    const auto keys = file->run("SELECT key FROM players");
    if (!keys) return fail("the database {} cannot be read: {}", path, keys.error());
    for (const Database::Row& row : *keys) {
        const auto added =
            memory->execute("INSERT INTO players VALUES (?, '', 0, 0, 0, 0, 0, 0, 0)", {row.text(0)});
        if (!added) return fail(added);
    }
    return ServerDatabase{std::move(*memory)};
}

Result<> ServerDatabase::add(const server::PlayerRecord& record, server::Date now,
                             const StorePolicy& policy) {
    if (const auto& address = record.address) {
        if (auto stored = store_address(file_, record.key, *address, policy, now); !stored) return stored;
    }
    return file_.execute(
        "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET name = "
        "excluded.name, "
        "frags = frags + excluded.frags, deaths = deaths + excluded.deaths, goals = goals + excluded.goals, "
        "matches = matches + excluded.matches, wins = wins + excluded.wins, seconds = seconds + "
        "excluded.seconds, "
        "last_seen = excluded.last_seen",
        {to_hex(record.key), std::string{record.name.begin(), record.name.end()}, record.frags, record.deaths,
         record.goals, record.matches, record.wins, record.seconds, seconds_of(now)});
}

Result<> ServerDatabase::add(const server::MatchRecord& record, server::Date now, const StorePolicy& policy) {
    const auto team_score = [&](std::size_t team) {
        return record.team_scores ? Database::Value{(*record.team_scores)[team]} : nullptr;
    };
    const auto match =
        file_.run("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                  {seconds_of(now), record.map, game::mode_names[index_of(record.mode)], record.seconds,
                   record.winner, team_score(0), team_score(1), policy.server_name});
    if (!match) return fail(match);
    for (const auto& [key, name, team, score, left_early] : record.players) {
        auto done = file_.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
                                  {match->at(0).number(0), key_or_null(key), name,
                                   team ? game::team_names[index_of(*team)] : "spectator", score.frags,
                                   score.deaths, left_early ? 1 : 0});
        if (!done) return done;
    }
    return {};
}

// Rounds from before there was a column for the server count as every server's.
Result<server::MatchRecord> ServerDatabase::result(const std::string& server_name, std::int64_t rounds_ago) {
    const auto matches = file_.run(
        "SELECT id, map, mode, seconds, winner, red_score IS NOT NULL, red_score, blue_score "
        "FROM matches WHERE ifnull(server, ?1) = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2",
        {server_name, rounds_ago});
    if (!matches) return fail(matches);
    if (matches->empty())
        return fail("{} has been finished on this server", rounds_ago == 0 ? "no round" : "no such round");
    const Database::Row& match = matches->front();
    server::MatchRecord record{.map = match.text(1),
                               .mode = game::find_mode(match.text(2)).value_or(game::ModeId{}),
                               .seconds = match.number(3),
                               .winner = match.text(4)};
    if (match.number(5) != 0)
        record.team_scores = {
            {static_cast<std::int32_t>(match.number(6)), static_cast<std::int32_t>(match.number(7))}};
    const auto rows = file_.run(
        "SELECT key, name, team, score, deaths, left_early FROM results WHERE match = ? ORDER BY rowid",
        {match.number(0)});
    if (!rows) return fail(rows);
    std::ranges::transform(*rows, std::back_inserter(record.players), result_in);
    return record;
}

Result<std::string> ServerDatabase::answer(const protocol::AskStats& query) {
    if (query.kind == protocol::AskStats::Kind::player) return stats(query.who);
    return query.kind == protocol::AskStats::Kind::top ? top() : latest_matches();
}

Result<std::string> ServerDatabase::top() {
    return file_
        .run(fmt::format("SELECT {} FROM players ORDER BY frags DESC, goals DESC LIMIT 10", player_columns))
        .map(player_table);
}

Result<std::string> ServerDatabase::stats(const std::string& key_or_name) {
    constexpr std::size_t total_column = 8;
    const bool by_key = server::is_key_prefix(key_or_name);
    // A name from release 0.1.0 may look like a key.
    const auto rows =
        file_.run(fmt::format("SELECT {}, count(*) OVER () FROM players WHERE {} name = ?1 COLLATE NOCASE "
                              "ORDER BY last_seen DESC LIMIT 5",
                              player_columns, by_key ? "key >= lower(?1) AND key < lower(?1) || 'g' OR" : ""),
                  {key_or_name});
    if (!rows) return fail(rows);
    if (rows->empty()) return fail("there are no statistics for that player yet");
    const std::int64_t others = rows->front().number(total_column) - std::ssize(*rows);
    if (others == 0) return player_table(*rows);
    return player_table(*rows) + fmt::format("and {} more of that name, who were seen longer ago\n", others);
}

Result<std::string> ServerDatabase::latest_matches() {
    // A file that cannot be written keeps its old schema.
    const char* team_scores =
        file_.version() >= 2 ? "' (red ' || red_score || ', blue ' || blue_score || ')'" : "NULL";
    const auto rows = file_.run(
        fmt::format("SELECT datetime(ended, 'unixepoch'), mode, map, seconds, winner, {} FROM matches "
                    "ORDER BY id DESC LIMIT 10",
                    team_scores));
    if (!rows) return fail(rows);
    std::string text = rows->empty() ? "no round has been finished yet\n" : "";
    for (const Database::Row& row : *rows) {
        text +=
            fmt::format("{} UTC  {} on {}, {} s: {}{}\n", row.text(0), row.text(1), row.text(2),
                        row.number(3), row.text(4).empty() ? "a draw" : row.text(4) + " won", row.text(5));
    }
    return text;
}

}  // namespace shrapnel::app
