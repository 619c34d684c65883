// What a player may do on a server. Protocol 2 has no such message.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "protocol/limits.hpp"

namespace shrapnel::protocol {

// Each role has the rights of those before it.
enum class Role : std::uint8_t { none, member, moderator, admin };
inline constexpr std::array role_names{"none", "member", "moderator", "admin"};

// It only decides what the client offers. The server checks each request. It is sent when it changes, and
// until then a client assumes these defaults.
struct Permissions {
    static constexpr std::size_t max_listed = 64;

    Role role = Role::none;
    bool kick_votes = true;
    std::vector<std::string> vote_list{};  // What a vote for a map may name. If it is empty, any map.
    std::vector<std::string> maps{};       // What a moderator may change the map to.

    bool operator==(const Permissions&) const = default;
    void serialize(auto& stream) {
        stream.choice(role, Role::admin);
        stream.flag(kick_votes);
        for (std::vector<std::string>* list : {&vote_list, &maps})
            stream.list(*list, max_listed, [&](std::string& name) { stream.text(name, max_title_bytes); });
    }
};

}  // namespace shrapnel::protocol
