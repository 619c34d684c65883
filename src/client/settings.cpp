#include "client/settings.hpp"

#include "engine/text.hpp"
#include "game/modes/mode_table.hpp"

namespace shrapnel::client {

std::string_view input_delay_help() {
    static const std::string help = [] {
        std::vector<std::string> modes;
        for (const game::ModeRow& mode : game::mode_table) {
            if (mode.netcode == game::NetcodeModel::rollback) modes.emplace_back(mode.name);
        }
        return fmt::format("Ticks by which {} holds back your input; each is one less to roll back.",
                           join(modes, " or "));
    }();
    return help;
}

protocol::Profile Settings::profile() const {
    return {clean_line(*name, protocol::max_name_characters, protocol::max_name_bytes),
            static_cast<std::uint8_t>(*color), *rate};
}

std::vector<net::Endpoint> Settings::favourite_servers() const {
    std::vector<net::Endpoint> servers;
    for (const std::string_view word : split(*favourites, ' ')) {
        if (const auto endpoint = net::parse_endpoint(word); endpoint && servers.size() < max_favourites)
            servers.push_back(*endpoint);
    }
    return servers;
}

}  // namespace shrapnel::client
