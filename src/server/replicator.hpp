// What one client knows of the world, and the next snapshot to send it.
#pragma once

#include <variant>
#include <vector>

#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"
#include "server/frames.hpp"

namespace shrapnel::server {

class Replicator {
public:
    explicit Replicator(game::ActorId viewer) : viewer_{viewer} {}

    // Call for every frame, sent or not: notes who and what is now in the area of interest.
    void observe(const Frame& frame);
    // Fills `snapshot`, whose own state is set, to at most `bytes`. True if something had to be left out.
    bool fill(const Frames& frames, std::size_t bytes, protocol::Snapshot& snapshot);
    void acknowledge(Tick latest, const protocol::SnapshotAcks& acks);

private:
    // The last 32 frames, and which of them carried something.
    class SentIn {
    public:
        void add(std::int64_t frame);
        bool has(std::int64_t frame) const;
        bool never() const { return frames_ == 0; }

    private:
        std::int64_t last_ = 0;
        std::uint32_t frames_ = 0;  // Bit n stands for `last_ - n`.
    };

    // An actor that is in the area of interest, or has left it and the client may not know yet.
    struct Known {
        game::ActorId id{};
        bool gone = false;
        std::int32_t priority = 0;
        std::int64_t baseline = -1;  // A frame.
        SentIn sent;
    };

    struct News {
        Tick noted;
        std::variant<Flight, Stamped<game::Hit>> what;
        SentIn sent;
    };

    void observe_actors(const Frame& frame, Point centre);
    void observe_events(const Frame& frame, Point centre);
    bool add_gone(const Frame& frame, std::size_t& bits, protocol::Snapshot& snapshot);
    bool add_events(const Frame& frame, std::size_t& bits, protocol::Snapshot& snapshot);
    bool add_actors(const Frames& frames, std::size_t bits, protocol::Snapshot& snapshot);
    void acknowledge_frame(std::int64_t frame);

    game::ActorId viewer_;
    std::optional<Point> last_centre_;
    std::vector<Known> known_;  // In order of id.
    std::vector<News> news_;    // Oldest first.
    std::vector<Known> next_known_;
    std::vector<Known*> by_priority_;
};

}  // namespace shrapnel::server
