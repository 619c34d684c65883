#include "app/server/database/server_database.hpp"

#include <filesystem>

#include "engine/text.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {
namespace {

using platform::Database;

constexpr std::int64_t application_id = 0x53485250;  // SHRP.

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

std::span<const std::string_view> migrations() {
    static constexpr std::array<std::string_view, 1> steps{R"(
        CREATE TABLE bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, made INTEGER NOT NULL, ends INTEGER);
        CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, frags INTEGER NOT NULL, deaths INTEGER NOT NULL,
            goals INTEGER NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL, seconds INTEGER NOT NULL,
            last_seen INTEGER NOT NULL);
        CREATE INDEX players_by_frags ON players (frags DESC, goals DESC);
        CREATE INDEX players_by_name ON players (name COLLATE NOCASE);
        CREATE TABLE matches (id INTEGER PRIMARY KEY, ended INTEGER NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,
            seconds INTEGER NOT NULL, winner TEXT NOT NULL);
        CREATE TABLE results (match INTEGER NOT NULL REFERENCES matches, key TEXT, name TEXT NOT NULL, team TEXT NOT NULL,
            score INTEGER NOT NULL, deaths INTEGER NOT NULL);)"};
    return steps;
}

Result<server::Ban> parse_ban_target(std::string_view text) {
    if (net::Key key{}; from_hex(text, key)) return server::Ban{key};
    const auto parts = split(text, '/');
    const auto address = platform::parse_ip(std::string{parts[0]});
    if (!address || parts.size() > 2)
        return fail("\"{}\" is no key, address or range", clean_line(text, 70, 200));
    const int most = address->family == net::Family::v4 ? 32 : 128;
    const std::int64_t bits = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : most;
    if (bits < 1 || bits > most) return fail("the number after / must be from 1 to {}", most);
    return server::Ban{server::Range::around(*address, static_cast<int>(bits))};
}

Result<> ServerDatabase::execute(std::string_view statement, const std::vector<Database::Value>& values) {
    return database_.run(statement, values).map([](const auto&) {});
}

std::optional<std::int64_t> ServerDatabase::number(std::string_view statement) {
    const auto rows = database_.run(statement);
    return rows && !rows->empty() ? std::optional{rows->front().number(0)} : std::nullopt;
}

// One statement reads the id, the version and the number of tables, so that another server which is just
// creating the file cannot change them in between.
std::optional<std::string> ServerDatabase::refusal_reason(std::size_t newest) {
    const auto facts = database_.run(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version");
    if (!facts)
        return database_.found_damage() ? std::optional{"is damaged (" + facts.error() + ")"} : std::nullopt;
    const Database::Row& row = facts->at(0);
    if (std::cmp_greater(row.number(1), newest))
        return fmt::format("is from a newer version: its schema is {}, and this one knows up to {}",
                           row.number(1), newest);
    if (row.number(1) < 0 || (row.number(0) != application_id && row.number(2) > 0))
        return "is not Shrapnel's";
    const auto check = database_.run("PRAGMA quick_check(1)");
    if (check ? check->at(0).text(0) == "ok" : !database_.found_damage()) return std::nullopt;
    return fmt::format("is damaged ({})", clean_line(check ? check->at(0).text(0) : check.error(), 120, 400));
}

Result<> ServerDatabase::migrate(std::span<const std::string_view> steps) {
    if (auto set = database_.run_script("PRAGMA synchronous = FULL"); !set) return set;
    // This fails while another server has the file open, but that server has then set the mode already.
    database_.run_script("PRAGMA journal_mode = WAL");
    if (number("PRAGMA user_version") == std::ssize(steps)) return {};
    return in_transaction([&]() -> Result<> {
        for (auto step = static_cast<std::size_t>(number("PRAGMA user_version").value_or(0));
             step < steps.size(); ++step) {
            if (auto done = database_.run_script(std::string{steps[step]}); !done) return done;
        }
        return database_.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                                application_id, steps.size()));
    });
}

Result<ServerDatabase> ServerDatabase::open(const std::string& path, Log& log,
                                            std::span<const std::string_view> steps) {
    auto file = Database::open_read_only(path);
    const bool read_only = file.has_value();
    if (!read_only) file = Database::open(path);
    std::string error = file ? "" : file.error();
    if (file) {
        ServerDatabase database{std::move(*file)};
        if (const auto refusal_reason = database.refusal_reason(steps.size()))
            return fail(
                "the database {} {}. It is left untouched: restore a backup, or move it away to start afresh",
                path, *refusal_reason);
        if (read_only) {
            log.warn("the database {} is in a read-only folder; its bans hold, but nothing is added to it",
                     path);
            return database;
        }
        const auto migrated = database.migrate(steps);
        if (migrated) {
            database.database_.checkpoint_on_close();
            database.on_disk_ = true;
            return database;
        }
        error = migrated.error();
    }
    // A file with any content may hold bans, so the server must not start without it.
    std::error_code missing;
    if (std::filesystem::file_size(path, missing) > 4096 && !missing)
        return fail("cannot bring the database {} into use: {}", path, error);
    log.warn("cannot use the database {}: {}; bans and statistics last only for this run", path, error);
    return Database::open(":memory:").and_then([&](Database memory) {
        ServerDatabase database{std::move(memory)};
        return database.migrate(steps).map([&] { return std::move(database); });
    });
}

Result<> ServerDatabase::in_transaction(const std::function<Result<>()>& work) {
    auto done = execute("BEGIN IMMEDIATE").and_then(work).and_then([&] { return execute("COMMIT"); });
    if (!done) execute("ROLLBACK");
    return done;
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
    auto done = execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?)",
                        {seconds_of(now), record.map, game::mode_names[index_of(record.mode)], record.seconds,
                         record.winner});
    const std::int64_t match = number("SELECT last_insert_rowid()").value_or(0);
    for (const auto& [key, name, team, score] : record.players) {
        if (!done) break;
        done = execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
                       {match, key ? Database::Value{to_hex(*key)} : nullptr, name,
                        game::team_names[index_of(team)], score.frags, score.deaths});
    }
    return done;
}

Result<> ServerDatabase::add(const server::Ban& ban, server::Date now) {
    return execute("INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?, ?)",
                   {ban.target_text(), ban.name, ban.reason, seconds_of(now),
                    ban.ends ? Database::Value{seconds_of(*ban.ends)} : nullptr});
}

Result<> ServerDatabase::remove(const server::Ban& ban) {
    return execute("DELETE FROM bans WHERE target = ?", {ban.target_text()});
}

Result<std::vector<server::Ban>> ServerDatabase::bans(server::Date now) {
    const auto rows = database_.run(
        "SELECT target, name, reason, ends FROM bans WHERE ends IS NULL OR ends > ? ORDER BY made",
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
    return database_
        .run(fmt::format("SELECT {} FROM players ORDER BY frags DESC, goals DESC LIMIT 10", player_columns))
        .map(player_table);
}

Result<std::string> ServerDatabase::stats(const std::string& key_or_name) {
    const auto rows = database_.run(fmt::format("SELECT {} FROM players WHERE key = lower(?1) OR name = ?1 "
                                                "COLLATE NOCASE ORDER BY last_seen DESC LIMIT 5",
                                                player_columns),
                                    {key_or_name});
    if (rows && rows->empty()) return fail("there are no statistics for that player yet");
    return rows.map(player_table);
}

Result<std::string> ServerDatabase::latest_matches() {
    return database_
        .run(
            "SELECT datetime(ended, 'unixepoch'), mode, map, seconds, winner FROM matches ORDER BY id DESC "
            "LIMIT 10")
        .map([](const std::vector<Database::Row>& rows) {
            std::string text = rows.empty() ? "no round has been finished yet\n" : "";
            for (const Database::Row& row : rows) {
                text += fmt::format("{} UTC  {} on {}, {} s: {}\n", row.text(0), row.text(1), row.text(2),
                                    row.number(3), row.text(4).empty() ? "a draw" : row.text(4) + " won");
            }
            return text;
        });
}

}  // namespace shrapnel::app
