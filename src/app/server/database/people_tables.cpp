#include "app/server/database/people_tables.hpp"

#include "app/server/database/access_tables.hpp"
#include "engine/text.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {
namespace {

using Values = std::vector<platform::Database::Value>;

// A ban or a mute that is in force stays, without the name. The rows of rounds stay too, so that those still
// add up.
Result<> forget_player(DatabaseFile& file, const net::Key& key) {
    for (const char* statement : {
             "DELETE FROM players WHERE key = ?1",
             "DELETE FROM addresses WHERE key = ?1",
             "UPDATE matches SET winner = 'A player' WHERE red_score IS NULL AND (id, winner) IN (SELECT "
             "match, name FROM results WHERE key = ?1)",
             "UPDATE results SET key = NULL, name = 'A player' WHERE key = ?1",
             "UPDATE actions SET key = NULL, name = 'A player', address = NULL, detail = '' WHERE key = ?1",
             "UPDATE actions SET issuer_key = NULL, issuer = 'A player' WHERE issuer_key = ?1",
             "UPDATE bans SET name = '' WHERE target = ?1 OR target IN (SELECT target FROM banned_with WHERE "
             "key = ?1)",
             "UPDATE mutes SET name = '' WHERE key = ?1",
         }) {
        if (auto done = file.execute(statement, {to_hex(key)}); !done) return done;
    }
    return {};
}

// The query returns one column of text. If it has more than `max_rows` rows, a last line says so.
Result<Words> lines_of_query(DatabaseFile& file, const std::string& query, const Values& values,
                             const char* if_empty, std::size_t max_rows = INT32_MAX) {
    if (!has_community_tables(file))
        return fail("the database is of an older version, and cannot be written");
    const auto rows = file.run(fmt::format("{} LIMIT {}", query, max_rows + 1), values);
    if (!rows) return fail(rows);
    Words lines(std::min(rows->size(), max_rows));
    for (std::size_t index = 0; index < lines.size(); ++index) lines[index] = (*rows)[index].text(0);
    if (rows->size() > max_rows) lines.emplace_back("and more before these; add a text to look for");
    return lines.empty() ? Words{if_empty} : lines;
}

Result<Words> newest_lines(DatabaseFile& file, std::string_view query, const std::string& filter,
                           const char* if_empty) {
    constexpr std::size_t max_rows = 30;
    return lines_of_query(
        file,
        fmt::format("SELECT line FROM ({}) WHERE instr(lower(line), lower(?)) ORDER BY place DESC", query),
        {filter}, filter.empty() ? if_empty : "no line holds that text", max_rows);
}

}  // namespace

Result<> store_address(DatabaseFile& file, const net::Key& key, const net::Address& address,
                       const StorePolicy& policy, server::Date now) {
    if (policy.address_retention.count() == 0) return {};
    return file.execute("INSERT OR REPLACE INTO addresses VALUES (?, ?, ?, ?)",
                        {to_hex(key), address.ip_text(), policy.server_name, seconds_of(now)});
}

Result<> store_action(DatabaseFile& file, const server::Action& action, const StorePolicy& policy,
                      server::Date now) {
    const bool keeps_address = !action.address.empty() && policy.address_retention.count() > 0;
    auto done =
        file.execute("INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {seconds_of(now), policy.server_name, action.issuer.name, key_or_null(action.issuer.key),
                      action.command, action.name, key_or_null(action.key),
                      keeps_address ? platform::Database::Value{action.address} : nullptr, action.detail,
                      date_or_null(action.ends)});
    for (const server::AccessChange& change : action.changes) {
        if (done) done = store_change(file, change, now);
    }
    return done && action.forgets ? forget_player(file, *action.forgets) : done;
}

Result<> remove_old_addresses(DatabaseFile& file, const StorePolicy& policy, server::Date now) {
    const Values limit{seconds_of(now - policy.address_retention)};
    return file.execute("DELETE FROM addresses WHERE seen <= ?", limit).and_then([&] {
        return file.execute("UPDATE actions SET address = NULL WHERE address IS NOT NULL AND time <= ?",
                            limit);
    });
}

// Every key that starts with the digits sorts between them and them followed by a g.
Result<std::vector<server::KnownPlayer>> find_players(DatabaseFile& file, const std::string& text) {
    const bool by_key = server::is_key_prefix(text);
    const std::string fits = by_key ? "key >= ?1 AND key < ?1 || 'g'" : "name = ?1 COLLATE NOCASE";
    const std::string query =
        has_community_tables(file)
            ? fmt::format(
                  "SELECT key, name, address FROM (SELECT key, name, last_seen FROM players WHERE {0} "
                  "UNION SELECT key, name, 0 FROM roles WHERE {0} UNION SELECT key, name, 0 FROM mutes WHERE "
                  "{0}) "
                  "LEFT JOIN addresses USING (key)",
                  fits)
            : "SELECT key, name, NULL FROM players WHERE " + fits;
    const auto rows =
        file.run(query + " ORDER BY last_seen DESC LIMIT 16", {by_key ? lower_ascii(text) : composed(text)});
    if (!rows) return fail(rows);
    std::vector<server::KnownPlayer> players;
    for (const auto& row : *rows) {
        server::KnownPlayer player{.name = row.text(1), .address = platform::parse_ip(row.text(2))};
        if (from_hex(row.text(0), player.key)) players.push_back(std::move(player));
    }
    return players;
}

Result<Words> list_recent_players(DatabaseFile& file, const std::string& filter) {
    return newest_lines(file, R"(
        SELECT last_seen AS place, printf('%s UTC  %.8s  %-15s  %s%s', datetime(last_seen, 'unixepoch'), key,
            ifnull(address, '-'), name, ', on ' || server) AS line
        FROM players LEFT JOIN addresses USING (key))",
                        filter, "nobody has been here yet");
}

Result<Words> list_actions(DatabaseFile& file, const std::string& filter) {
    return newest_lines(file, R"(
        SELECT id AS place, printf('%s UTC  %s%s on %s: %s%s%s%s%s%s', datetime(time, 'unixepoch'), issuer,
            ' (key ' || substr(issuer_key, 1, 8) || ')', server, command, ' ' || nullif(name, ''),
            ' (key ' || substr(key, 1, 8) || ')', ' ' || address, ' until ' || datetime(ends, 'unixepoch'),
            ': ' || nullif(detail, '')) AS line
        FROM actions)",
                        filter, "nothing has been done yet");
}

Result<Words> list_roles(DatabaseFile& file) {
    return lines_of_query(file, R"(
        SELECT printf('%-9s  %s  %s', role, key, ifnull(players.name, roles.name))
        FROM roles LEFT JOIN players USING (key) ORDER BY role = 'member', role, made)",
                          {}, "nobody has a role");
}

Result<Words> list_mutes(DatabaseFile& file, server::Date now) {
    return lines_of_query(file, R"(
        SELECT printf('%s (%s) %s', key, name, ifnull('until ' || datetime(ends, 'unixepoch') || ' UTC', 'for ever'))
        FROM mutes WHERE ends IS NULL OR ends > ? ORDER BY made)",
                          {seconds_of(now)}, "nobody is muted");
}

}  // namespace shrapnel::app
