#include "client/settings.hpp"

#include "engine/text.hpp"

namespace shrapnel::client {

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
