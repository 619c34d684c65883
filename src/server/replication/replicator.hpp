// What one client knows of the world, and the next snapshot to send it.
#pragma once

#include "protocol/input.hpp"
#include "server/replication/news.hpp"

namespace shrapnel::server {

class Replicator {
public:
    // So many of the nearest that move are meant to be in every snapshot.
    static constexpr std::size_t near_count = 44;

    explicit Replicator(game::ActorId viewer) : viewer_{viewer}, news_{viewer} {}

    // Call for every frame, sent or not: notes who and what is now in the area of interest.
    void observe(const Frame& frame, Point centre);
    // Fills `snapshot`, whose own state is set, to at most `bytes`. True if something had to be left out.
    bool fill(const Frames& frames, std::size_t bytes, protocol::Snapshot& snapshot);
    void acknowledge(Tick latest, const protocol::SnapshotAcks& acks);

private:
    // An actor that is in the area of interest, or has left it and the client may not know yet.
    struct Known {
        game::ActorId id{};
        bool gone = false;
        bool moves = false;
        bool due = false;  // What does not move is not, once the client has it as it is.
        std::int32_t distance = 0;
        std::int32_t priority = 0;
        std::int64_t baseline = -1;  // A frame.
        SentIn sent{};
    };

    void raise_priorities();
    bool add_gone(Tick tick, std::size_t& bits, protocol::Snapshot& snapshot);
    bool add_actors(const Frames& frames, std::size_t& bits, protocol::Snapshot& snapshot);
    void acknowledge_frame(std::int64_t frame);

    game::ActorId viewer_;
    News news_;
    std::vector<Known> known_;  // In order of id.
    std::vector<Known> next_known_;
    std::vector<Known*> due_;
};

}  // namespace shrapnel::server
