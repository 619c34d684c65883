// What the database knows about people besides their statistics: where they were seen, and what was done to
// them.
#pragma once

#include "app/server/database/schema.hpp"
#include "server/social/action.hpp"
#include "server/social/targets.hpp"

namespace shrapnel::app {

// What a server stamps its rows with, and how long it lets addresses be kept.
struct StorePolicy {
    std::string server_name{};
    std::chrono::days address_retention{30};

    bool operator==(const StorePolicy&) const = default;
};

Result<> store_address(DatabaseFile& file, const net::Key& key, const net::Address& address,
                       const StorePolicy& policy, server::Date now);
// It also stores the action's changes, and forgets whom the action forgets.
Result<> store_action(DatabaseFile& file, const server::Action& action, const StorePolicy& policy,
                      server::Date now);
// From `addresses` and `actions`. A ban keeps its address for as long as it lasts.
Result<> remove_old_addresses(DatabaseFile& file, const StorePolicy& policy, server::Date now);

// Up to 16 players whose key starts with `text`, or who were last seen, given a role or muted under that
// name.
Result<std::vector<server::KnownPlayer>> find_players(DatabaseFile& file, const std::string& text);

// These two return the newest 30 rows that hold `filter`, as lines of text.
Result<Words> list_recent_players(DatabaseFile& file, const std::string& filter);
Result<Words> list_actions(DatabaseFile& file, const std::string& filter);
// All of them.
Result<Words> list_roles(DatabaseFile& file);
Result<Words> list_mutes(DatabaseFile& file, server::Date now);

}  // namespace shrapnel::app
