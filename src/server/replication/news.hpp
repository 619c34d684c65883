// The events that one client should hear of, until it acknowledges them.
#pragma once

#include <variant>

#include "protocol/snapshot.hpp"
#include "server/replication/frames.hpp"
#include "server/replication/sent_in.hpp"

namespace shrapnel::server {

class News {
public:
    // What to send, most urgent first.
    enum class Batch : std::uint8_t { new_attacks, other_new, repeats };

    explicit News(game::ActorId viewer) : viewer_{viewer} {}

    void observe(const Frame& frame, Point centre);
    // Adds what `bits` allow. True if that was all of the batch.
    bool add(Batch batch, Tick tick, std::size_t& bits, protocol::Snapshot& snapshot);
    void acknowledge(std::int64_t frame);

private:
    using What = std::variant<game::Attack, Stamped<game::Hit>, game::CalledOff>;

    struct Item {
        Tick noted;
        What what;
        SentIn sent{};
    };

    bool note(Tick tick, const What& what);

    game::ActorId viewer_;
    std::vector<Item> items_;         // The oldest first.
    std::vector<game::ShotId> told_;  // Of the attacks under way, in order.
    std::vector<game::ShotId> next_told_;
    std::vector<Item*> chosen_;
};

}  // namespace shrapnel::server
