// The tables of bans, mutes and roles, and following what other programs change in them.
#pragma once

#include "app/server/database/schema.hpp"
#include "server/social/action.hpp"

namespace shrapnel::app {

// Parses a key in hexadecimal, an IP address, or ADDRESS/BITS.
Result<server::Ban> parse_ban_target(std::string_view text);

Result<> store_change(DatabaseFile& file, const server::AccessChange& change, server::Date now);
Result<> remove_expired_bans_and_mutes(DatabaseFile& file, server::Date now);
// All that is in force: the roles, the mutes, and then the bans in the order in which they were made.
Result<std::vector<server::AccessChange>> read_access(DatabaseFile& file, server::Date now);

// Keeps a server in step with the tables. While they do not change, a poll reads one row.
class AccessFeed {
public:
    // Returns what differs from the last call. The first call returns everything.
    Result<std::vector<server::AccessChange>> poll(DatabaseFile& file, server::Date now);
    // Call for each change that this server has stored. The next poll returns that entry whatever it then is,
    // since another server may have changed it at the same moment.
    void note_stored(const server::AccessChange& change);

private:
    std::optional<std::int64_t> revision_;
    std::map<std::string, server::AccessChange> known_;  // By table and target.
};

}  // namespace shrapnel::app
