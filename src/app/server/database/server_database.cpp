#include "app/server/database/server_database.hpp"

#include "app/server/address_range.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

using platform::Database;

std::int64_t seconds_of(server::Date date) {
    return date.time_since_epoch().count();
}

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

}  // namespace

DatabaseFile::Migrations migrations() {
    static constexpr std::array<std::string_view, 2> steps{R"(
        CREATE TABLE bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, made INTEGER NOT NULL, ends INTEGER);
        CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, frags INTEGER NOT NULL, deaths INTEGER NOT NULL,
            goals INTEGER NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL, seconds INTEGER NOT NULL,
            last_seen INTEGER NOT NULL);
        CREATE INDEX players_by_frags ON players (frags DESC, goals DESC);
        CREATE INDEX players_by_name ON players (name COLLATE NOCASE);
        CREATE TABLE matches (id INTEGER PRIMARY KEY, ended INTEGER NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,
            seconds INTEGER NOT NULL, winner TEXT NOT NULL);
        CREATE TABLE results (match INTEGER NOT NULL REFERENCES matches, key TEXT, name TEXT NOT NULL, team TEXT NOT NULL,
            score INTEGER NOT NULL, deaths INTEGER NOT NULL);)",
                                                           R"(
        ALTER TABLE matches ADD COLUMN red_score INTEGER;
        ALTER TABLE matches ADD COLUMN blue_score INTEGER;
        ALTER TABLE results ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX bans_by_end ON bans (ends);)"};
    return steps;
}

Result<server::Ban> parse_ban_target(std::string_view text) {
    if (net::Key key{}; from_hex(text, key)) return server::Ban{key};
    return parse_range(text, "key, address or range").map([](const server::Range& range) {
        return server::Ban{range};
    });
}

Result<> ServerDatabase::execute(std::string_view statement, const std::vector<Database::Value>& values) {
    return file_.run(statement, values).map([](const auto&) {});
}

Result<ServerDatabase> ServerDatabase::open(const std::string& path, Log& log,
                                            DatabaseFile::Migrations steps) {
    return DatabaseFile::open(path, log, steps).map([](DatabaseFile file) {
        return ServerDatabase{std::move(file)};
    });
}

Result<ServerDatabase> ServerDatabase::open_for_check(const std::string& path, Log& log) {
    auto file = DatabaseFile::open_read_only(path, log, migrations());
    if (!file) return fail(file);
    const auto bans = ServerDatabase{std::move(*file)}.bans({});
    if (!bans) return fail("the database {} cannot be read: {}", path, bans.error());
    auto memory = DatabaseFile::open_in_memory(log, migrations());
    if (!memory) return fail(memory);
    ServerDatabase copy{std::move(*memory)};
    for (const server::Ban& ban : *bans) {
        if (const auto added = copy.add(ban, {}); !added) return fail(added);
    }
    return copy;
}

Result<> ServerDatabase::add(const server::PlayerRecord& record, server::Date now) {
    return execute(
        "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET name = "
        "excluded.name, "
        "frags = frags + excluded.frags, deaths = deaths + excluded.deaths, goals = goals + excluded.goals, "
        "matches = matches + excluded.matches, wins = wins + excluded.wins, seconds = seconds + "
        "excluded.seconds, "
        "last_seen = excluded.last_seen",
        {to_hex(record.key), std::string{record.name.begin(), record.name.end()}, record.frags, record.deaths,
         record.goals, record.matches, record.wins, record.seconds, seconds_of(now)});
}

Result<> ServerDatabase::add(const server::MatchRecord& record, server::Date now) {
    const auto team_score = [&](std::size_t team) {
        return record.team_scores ? Database::Value{(*record.team_scores)[team]} : nullptr;
    };
    const auto match = file_.run("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                                 {seconds_of(now), record.map, game::mode_names[index_of(record.mode)],
                                  record.seconds, record.winner, team_score(0), team_score(1)});
    if (!match) return fail(match);
    for (const auto& [key, name, team, score, left_early] : record.players) {
        auto done = execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
                            {match->at(0).number(0), key ? Database::Value{to_hex(*key)} : nullptr, name,
                             team ? game::team_names[index_of(*team)] : "spectator", score.frags,
                             score.deaths, left_early ? 1 : 0});
        if (!done) return done;
    }
    return {};
}

Result<> ServerDatabase::add(const server::Ban& ban, server::Date now) {
    return execute("INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?, ?)",
                   {ban.target_text(), ban.name, ban.reason, seconds_of(now),
                    ban.ends ? Database::Value{seconds_of(*ban.ends)} : nullptr});
}

Result<> ServerDatabase::remove(const server::Ban& ban) {
    return execute("DELETE FROM bans WHERE target = ?", {ban.target_text()});
}

Result<> ServerDatabase::remove_expired_bans(server::Date now) {
    return execute("DELETE FROM bans WHERE ends <= ?", {seconds_of(now)});
}

Result<std::vector<server::Ban>> ServerDatabase::bans(server::Date now) {
    const auto rows = file_.run(
        "SELECT target, name, reason, ends FROM bans WHERE ends IS NULL OR ends > ? ORDER BY made, rowid",
        {seconds_of(now)});
    if (!rows) return fail(rows);
    std::vector<server::Ban> found;
    for (const Database::Row& row : *rows) {
        const auto parsed = parse_ban_target(row.text(0));
        if (!parsed) return fail("in the table bans, {}", parsed.error());
        found.push_back({parsed->target, row.text(1), row.text(2)});
        if (row.number(3) != 0) found.back().ends = server::Date{std::chrono::seconds{row.number(3)}};
    }
    return found;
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
    const auto rows =
        file_.run(fmt::format("SELECT {}, count(*) OVER () FROM players WHERE key = lower(?1) OR "
                              "name = ?1 COLLATE NOCASE ORDER BY last_seen DESC LIMIT 5",
                              player_columns),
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
