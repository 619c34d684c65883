#include "client/joining/known_servers.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::client {
namespace {

constexpr std::string_view header = "shrapnel servers 1";

std::optional<KnownServer> parse_entry(std::string_view line) {
    const auto words = split(line, ' ');
    const auto endpoint = net::parse_endpoint(words[0]);
    net::Key key{};
    if (words.size() < 2 || !endpoint || !from_hex(words[1], key)) return std::nullopt;
    return KnownServer{*endpoint, key,
                       clean_line(line.substr(words[0].size() + 1 + words[1].size()),
                                  protocol::max_title_characters, protocol::max_title_bytes)};
}

}  // namespace

Result<KnownServers> KnownServers::parse(std::string_view text) {
    const auto lines = split_lines(text);
    if (lines.empty() || trim(lines[0]) != header) return fail("line 1 is not \"{}\"", header);
    KnownServers known;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        if (trim(lines[index]).empty()) continue;
        const auto server = parse_entry(trim(lines[index]));
        if (!server) return fail("line {} is not an address and a key", index + 1);
        known.servers_.push_back(*server);
    }
    return known;
}

std::string KnownServers::text() const {
    std::string text = fmt::format("{}\n", header);
    for (const KnownServer& server : servers_) {
        text += fmt::format("{} {} {}\n", server.endpoint.text(), to_hex(server.key), server.name);
    }
    return text;
}

std::optional<net::Key> KnownServers::key_of(const net::Endpoint& endpoint) const {
    const auto server = std::ranges::find(servers_, endpoint, &KnownServer::endpoint);
    if (server == servers_.end()) return std::nullopt;
    return server->key;
}

void KnownServers::remember(const KnownServer& server) {
    std::erase_if(servers_, [&](const KnownServer& old) { return old.endpoint == server.endpoint; });
    servers_.insert(servers_.begin(), server);
    if (servers_.size() > max_entries) servers_.pop_back();
}

}  // namespace shrapnel::client
