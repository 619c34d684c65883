#include "client/joining/server_list.hpp"

#include "engine/text.hpp"

namespace shrapnel::client {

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
    constexpr std::ptrdiff_t most = 4;
    for (Entry& entry : saved_) {
        if (entry.listing.endpoint == endpoint)
            entry.addresses = {addresses.begin(), addresses.begin() + std::min(std::ssize(addresses), most)};
    }
}

bool ServerList::renew(Time now, Question& question) {
    if (now < question.asked + interval) return false;
    question = {entropy_.number(), now};
    return true;
}

void ServerList::update(Time now, net::Outbox& outbox) {
    std::erase_if(on_lan_, [&](const Entry& entry) { return now > entry.heard + gone_after; });
    if (!broadcasts_.empty() && renew(now, to_all_)) {
        const net::Packet probe = net::pack(protocol::Probe{to_all_.token});
        for (net::Address address : broadcasts_) {
            // The game's own port too, which a firewall may have been opened for.
            for (int step = 0; step <= protocol::discovery_ports; ++step) {
                address.port = step == 0
                                   ? net::default_port
                                   : static_cast<std::uint16_t>(protocol::first_discovery_port + step - 1);
                outbox.push_back({address, probe});
            }
        }
    }
    for (Entry& entry : saved_) {
        if (now > entry.heard + gone_after) entry.listing.status.reset();
        if (entry.addresses.empty() || !renew(now, entry.question)) continue;
        for (const net::Address& address : entry.addresses)
            outbox.push_back({address, net::pack(protocol::Probe{entry.question.token})});
    }
}

// It keeps the address that it first answered from for as long as that goes on answering.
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
    if (now > known->heard + 2 * interval) known->listing.endpoint = endpoint;
    return known->listing.endpoint == endpoint ? &*known : nullptr;
}

void ServerList::receive(Time now, const net::Datagram& datagram) {
    auto status = net::unpack<protocol::Status>(datagram.packet.view());
    if (!status) return;
    for (std::string* text : {&status->release, &status->name, &status->map, &status->mode})
        *text = clean_line(*text, protocol::max_title_characters, protocol::max_title_bytes);
    const auto answers = [&](const Question& question) {
        return question.token == status->token && now < question.asked + gone_after;
    };
    const auto note = [&](Entry& entry, const Question& question) {
        const bool repeated = entry.listing.status && entry.listing.status->token == status->token;
        if (!repeated)
            entry.listing.ping = std::max<Duration>(now - question.asked - status->held_ms * 1ms, 0ms);
        entry.listing.name = status->name;
        entry.listing.status = status;
        entry.heard = now;
    };
    if (Entry* entry = answers(to_all_) ? entry_on_lan(now, datagram.peer, *status) : nullptr)
        note(*entry, to_all_);
    for (Entry& entry : saved_) {
        if (answers(entry.question)) note(entry, entry.question);
    }
}

std::vector<Listing> ServerList::listings() const {
    std::vector<Listing> all;
    const auto add = [&](const Listing& listing) {
        const auto twin = std::ranges::find_if(all, [&](const Listing& other) {
            return other.endpoint == listing.endpoint ||
                   (other.status && listing.status && other.status->instance == listing.status->instance);
        });
        if (twin == all.end()) {
            all.push_back(listing);
        } else if (listing.favourite && !twin->favourite) {
            twin->favourite = true;
            twin->endpoint = listing.endpoint;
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
