// Who may not chat, change their name or call a vote. A mute goes by key, so that rejoining does not end it.
#pragma once

#include <bit>
#include <map>

#include "engine/time.hpp"
#include "net/crypto/primitives.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

class Mutes {
public:
    // A length of zero ends the mute.
    void set(Time now, const net::Key& key, Duration length) {
        // Only when the size has doubled, so that loading many mutes takes linear time.
        if (std::has_single_bit(ends_.size()))
            std::erase_if(ends_, [&](const auto& entry) { return entry.second <= now; });
        ends_[key] = now + std::min(length, max_stored_time / 2);
    }

    bool contains(Time now, const net::Key& key) const {
        const auto entry = ends_.find(key);
        return entry != ends_.end() && entry->second > now;
    }

    void change_clock(Duration ahead) {
        for (auto& [key, end] : ends_) move_to_clock(end, ahead);
    }

    void serialize(auto& stream) { times_by_key_field(stream, ends_); }

private:
    std::map<net::Key, Time> ends_;
};

}  // namespace shrapnel::server
