#include "app/server/database/access_tables.hpp"

#include "app/server/address_range.hpp"
#include "engine/overloaded.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

using server::AccessChange;
using server::BanChange;
using server::MuteChange;
using server::RoleGrant;

Result<> store_ban(DatabaseFile& file, const BanChange& change, server::Date now) {
    const server::Ban& ban = change.ban;
    auto done = file.execute("DELETE FROM bans WHERE target = ?", {ban.target_text()});
    if (!done || change.lifted) return done;
    done = file.execute("INSERT INTO bans VALUES (?, ?, ?, ?, ?)",
                        {ban.target_text(), ban.name, ban.reason, seconds_of(now), date_or_null(ban.ends)});
    if (!done || !ban.player) return done;
    return file.execute("INSERT OR REPLACE INTO banned_with VALUES (?, ?)",
                        {ban.target_text(), key_or_null(ban.player)});
}

Result<> store_mute(DatabaseFile& file, const MuteChange& mute, server::Date now) {
    if (mute.lifted) return file.execute("DELETE FROM mutes WHERE key = ?", {to_hex(mute.key)});
    return file.execute("INSERT OR REPLACE INTO mutes VALUES (?, ?, ?, ?)",
                        {to_hex(mute.key), mute.name, seconds_of(now), date_or_null(mute.ends)});
}

Result<> store_role(DatabaseFile& file, const RoleGrant& grant, server::Date now) {
    if (grant.role == server::Role::none)
        return file.execute("DELETE FROM roles WHERE key = ?", {to_hex(grant.key)});
    return file.execute("INSERT OR REPLACE INTO roles VALUES (?, ?, ?, ?)",
                        {to_hex(grant.key), grant.name, server::name_of(grant.role), seconds_of(now)});
}

std::optional<server::Date> end_in(const platform::Database::Row& row, std::size_t column) {
    if (row.number(column) == 0) return std::nullopt;
    return server::Date{std::chrono::seconds{row.number(column)}};
}

Result<> read_roles_and_mutes(DatabaseFile& file, server::Date now, std::vector<AccessChange>& found) {
    const auto roles = file.run("SELECT key, name, role FROM roles");
    if (!roles) return fail(roles);
    for (const auto& row : *roles) {
        RoleGrant grant{.name = row.text(1),
                        .role = server::find_role(row.text(2)).value_or(server::Role::none)};
        if (!from_hex(row.text(0), grant.key) || grant.role == server::Role::none)
            return fail("in the table roles, the row of \"{}\" has no key or no role",
                        clean_line(row.text(0), 70, 200));
        found.emplace_back(std::move(grant));
    }
    const auto mutes =
        file.run("SELECT key, name, ends FROM mutes WHERE ends IS NULL OR ends > ?", {seconds_of(now)});
    if (!mutes) return fail(mutes);
    for (const auto& row : *mutes) {
        MuteChange mute{.name = row.text(1), .ends = end_in(row, 2)};
        if (!from_hex(row.text(0), mute.key))
            return fail("in the table mutes, \"{}\" is no key", clean_line(row.text(0), 70, 200));
        found.emplace_back(std::move(mute));
    }
    return {};
}

Result<> read_bans(DatabaseFile& file, server::Date now, std::vector<AccessChange>& found) {
    const char* player =
        has_community_tables(file) ? "(SELECT key FROM banned_with WHERE target = bans.target)" : "NULL";
    const auto rows = file.run(fmt::format("SELECT target, name, reason, ends, {} FROM bans "
                                           "WHERE ends IS NULL OR ends > ? ORDER BY made, rowid",
                                           player),
                               {seconds_of(now)});
    if (!rows) return fail(rows);
    for (const auto& row : *rows) {
        const auto parsed = parse_ban_target(row.text(0));
        if (!parsed) return fail("in the table bans, {}", parsed.error());
        server::Ban ban{
            .target = parsed->target, .name = row.text(1), .reason = row.text(2), .ends = end_in(row, 3)};
        if (net::Key key{}; from_hex(row.text(4), key)) ban.player = key;
        found.emplace_back(BanChange{.ban = std::move(ban)});
    }
    return {};
}

std::string entry_of(const AccessChange& change) {
    return std::visit(Overloaded{[](const BanChange& ban) { return "ban " + ban.ban.target_text(); },
                                 [](const MuteChange& mute) { return "mute " + to_hex(mute.key); },
                                 [](const RoleGrant& grant) { return "role " + to_hex(grant.key); }},
                      change);
}

AccessChange lifted(AccessChange change) {
    std::visit(Overloaded{[](RoleGrant& grant) { grant.role = server::Role::none; },
                          [](auto& ban_or_mute) { ban_or_mute.lifted = true; }},
               change);
    return change;
}

// Such a ban needs no lifting, and a vote may have put an unsaved one in its place.
bool is_expired_ban(const AccessChange& change, server::Date now) {
    const auto* ban = std::get_if<BanChange>(&change);
    return ban && ban->ban.ends.value_or(server::Date::max()) <= now;
}

}  // namespace

Result<server::Ban> parse_ban_target(std::string_view text) {
    if (net::Key key{}; from_hex(text, key)) return server::Ban{key};
    return parse_range(text, "key, address or range").map([](const server::Range& range) {
        return server::Ban{range};
    });
}

Result<> store_change(DatabaseFile& file, const AccessChange& change, server::Date now) {
    return std::visit(Overloaded{[&](const BanChange& ban) { return store_ban(file, ban, now); },
                                 [&](const MuteChange& mute) { return store_mute(file, mute, now); },
                                 [&](const RoleGrant& grant) { return store_role(file, grant, now); }},
                      change);
}

Result<> remove_expired_bans_and_mutes(DatabaseFile& file, server::Date now) {
    return file.execute("DELETE FROM bans WHERE ends <= ?", {seconds_of(now)}).and_then([&] {
        return file.execute("DELETE FROM mutes WHERE ends <= ?", {seconds_of(now)});
    });
}

Result<std::vector<AccessChange>> read_access(DatabaseFile& file, server::Date now) {
    std::vector<AccessChange> found;
    const auto roles_read = has_community_tables(file) ? read_roles_and_mutes(file, now, found) : Result<>{};
    return roles_read.and_then([&] { return read_bans(file, now, found); }).map([&] {
        return std::move(found);
    });
}

// The revision is read first, so a change that comes while the tables are being read is found by the next
// poll.
Result<std::vector<AccessChange>> AccessFeed::poll(DatabaseFile& file, server::Date now) {
    const auto token = file.run(has_community_tables(file) ? "SELECT max(token) FROM revision" : "SELECT 0");
    if (!token) return fail(token);
    const std::int64_t revision = token->at(0).number(0);
    std::vector<AccessChange> changes;
    if (revision == revision_) return changes;
    const auto entries = read_access(file, now);
    if (!entries) return fail(entries);

    auto gone = std::exchange(known_, {});
    for (const AccessChange& entry : *entries) {
        const std::string name = entry_of(entry);
        const auto before = gone.extract(name);
        if (!before || before.mapped() != entry) changes.push_back(entry);
        known_.emplace(name, entry);
    }
    for (const auto& [name, entry] : gone) {
        if (!is_expired_ban(entry, now)) changes.push_back(lifted(entry));
    }
    revision_ = revision;
    return changes;
}

// No row equals a lifted entry. So the next poll returns the row if there is one, and else the lifting.
void AccessFeed::note_stored(const AccessChange& change) {
    known_.insert_or_assign(entry_of(change), lifted(change));
    revision_.reset();
}

}  // namespace shrapnel::app
