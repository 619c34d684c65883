// How many rounds each player has won since people began to play on this server.
#pragma once

#include <functional>

#include "net/crypto/primitives.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class NightTally {
public:
    // Beyond this many, a new winner replaces whoever has won least.
    static constexpr std::size_t max_entries = 64;

    struct Entry {
        net::Key key{};  // A bot's is all zero.
        protocol::Tally::Row row{};
    };

    void count_round() { game::add_to_count(rounds_, 1); }
    // Call for each person and bot after a round. A person keeps their wins under a new name, unless
    // `is_present(name)` says that the old one is still in use: two windows on one machine share a key.
    void note(const net::Key& key, const protocol::PlayerInfo& player, bool won,
              const std::function<bool(const std::string&)>& is_present);

    std::int32_t rounds() const { return rounds_; }
    const std::vector<Entry>& entries() const { return entries_; }
    protocol::Tally message() const;

    void serialize(auto& stream) {
        stream.small(rounds_, 3, game::max_count);
        stream.list(entries_, max_entries, [&](Entry& entry) {
            stream.bytes(entry.key);
            entry.row.serialize(stream);
        });
    }

private:
    std::int32_t rounds_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace shrapnel::server
