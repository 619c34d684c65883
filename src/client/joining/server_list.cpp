#include "client/joining/server_list.hpp"

#include "engine/text.hpp"
#include "net/invite.hpp"

namespace shrapnel::client {

Result<> check_address(std::string_view text) {
    if (const auto invite = net::parse_invite(text); !invite) return fail(invite);
    return {};
}

void ServerList::watch(const std::vector<Listing>& saved) {
    std::vector<Entry> entries;
    for (const Listing& listing : saved) {
        const auto old = std::ranges::find(saved_, listing.endpoint,
                                           [](const Entry& entry) { return entry.listing.endpoint; });
        entries.push_back(old == saved_.end() ? Entry{listing} : *old);
        entries.back().listing.favourite = listing.favourite;
    }
    saved_ = std::move(entries);
}

void ServerList::locate(const net::Endpoint& endpoint, const std::vector<net::Address>& addresses) {
    constexpr std::ptrdiff_t max_addresses = 4;
    for (Entry& entry : saved_) {
        if (entry.listing.endpoint == endpoint)
            entry.addresses = {addresses.begin(),
                               addresses.begin() + std::min(std::ssize(addresses), max_addresses)};
    }
}

bool ServerList::renew(Time now, Query& query) {
    if (now < query.sent + interval) return false;
    query = {entropy_.number(), now};
    return true;
}

void ServerList::update(Time now, net::Outbox& outbox) {
    std::erase_if(on_lan_, [&](const Entry& entry) { return now > entry.last_heard + timeout; });
    if (!broadcasts_.empty() && renew(now, broadcast_query_)) {
        const net::Packet probe = net::pack(protocol::Probe{broadcast_query_.token});
        for (net::Address address : broadcasts_) {
            // The game's own port is probed too, because a firewall may let only that one through.
            for (int step = 0; step <= protocol::discovery_ports; ++step) {
                address.port = step == 0
                                   ? net::default_port
                                   : static_cast<std::uint16_t>(protocol::first_discovery_port + step - 1);
                outbox.push_back({address, probe});
            }
        }
    }
    for (Entry& entry : saved_) {
        if (now > entry.last_heard + timeout) entry.listing.status.reset();
        if (entry.addresses.empty() || !renew(now, entry.query)) continue;
        for (const net::Address& address : entry.addresses)
            outbox.push_back({address, net::pack(protocol::Probe{entry.query.token})});
    }
}

// Finds or adds the entry for an answer to the broadcast, or returns null if the answer is to be ignored. A
// server with several addresses stays listed under the first one for as long as that one answers.
ServerList::Entry* ServerList::entry_on_lan(Time now, const net::Address& from,
                                            const protocol::Status& status) {
    const net::Endpoint endpoint{from.ip_text(), from.port};
    const auto known = std::ranges::find_if(on_lan_, [&](const Entry& entry) {
        return entry.listing.endpoint == endpoint ||
               (entry.listing.status && entry.listing.status->instance == status.instance);
    });
    if (known == on_lan_.end()) {
        if (on_lan_.size() == max_on_lan) return nullptr;
        log_.info("found {} at {} on the LAN", status.name, endpoint.text());
        return &on_lan_.emplace_back(Entry{{.endpoint = endpoint, .on_lan = true}});
    }
    if (now > known->last_heard + 2 * interval) known->listing.endpoint = endpoint;
    return known->listing.endpoint == endpoint ? &*known : nullptr;
}

void ServerList::receive(Time now, const net::Datagram& datagram) {
    auto status = net::unpack<protocol::Status>(datagram.packet.view());
    if (!status) return;
    for (std::string* text : {&status->release, &status->name, &status->map, &status->mode})
        *text = clean_line(*text, protocol::max_title_characters, protocol::max_title_bytes);
    const auto answers = [&](const Query& query) {
        return query.token == status->token && now < query.sent + timeout;
    };
    const auto record = [&](Entry& entry, const Query& query) {
        const bool repeated = entry.listing.status && entry.answered == status->token;
        if (!repeated) entry.listing.ping = std::max<Duration>(now - query.sent - status->held_ms * 1ms, 0ms);
        entry.listing.name = status->name;
        entry.listing.status = ServerView{.instance = status->instance,
                                          .protocol = status->protocol,
                                          .release = status->release,
                                          .name = status->name,
                                          .map = status->map,
                                          .mode = status->mode,
                                          .players = status->players,
                                          .max_players = status->max_players,
                                          .locked = status->locked};
        entry.answered = status->token;
        entry.last_heard = now;
    };
    if (Entry* entry = answers(broadcast_query_) ? entry_on_lan(now, datagram.peer, *status) : nullptr)
        record(*entry, broadcast_query_);
    for (Entry& entry : saved_) {
        if (answers(entry.query)) record(entry, entry.query);
    }
}

std::vector<Listing> ServerList::listings() const {
    std::vector<Listing> all;
    const auto add = [&](const Listing& listing) {
        const auto duplicate = std::ranges::find_if(all, [&](const Listing& other) {
            return other.endpoint == listing.endpoint ||
                   (other.status && listing.status && other.status->instance == listing.status->instance);
        });
        if (duplicate == all.end()) {
            all.push_back(listing);
        } else if (listing.favourite && !duplicate->favourite) {
            duplicate->favourite = true;
            duplicate->endpoint = listing.endpoint;
        }
    };
    for (const Entry& entry : on_lan_) add(entry.listing);
    for (const Entry& entry : saved_) add(entry.listing);
    std::ranges::stable_sort(all, {}, [](const Listing& listing) {
        return std::pair{!listing.on_lan, !listing.on_lan && !listing.favourite};
    });
    return all;
}

}  // namespace shrapnel::client
