// What one client knows of the world, and the next snapshot to send it.
#pragma once

#include "net/datagram.hpp"
#include "protocol/input.hpp"
#include "server/replication/news.hpp"

namespace shrapnel::server {

class Replicator {
public:
    // Of those that move: so many of the nearest are in every full-sized snapshot, and so many are meant to
    // be.
    static constexpr std::size_t nearest_count = 16;
    static constexpr std::size_t near_count = 44;
    // About the most players that a client is kept told of. In a crowd, those beyond are left out altogether.
    static constexpr std::int32_t crowd = 160;

    // An actor that is in the area of interest, or has left it and the client may not know yet.
    struct Known {
        static constexpr std::int32_t never = 1 << 30;

        game::ActorId id{};
        std::uint16_t place = 0;  // In the latest frame.
        bool gone = false;
        bool moves = false;
        bool due = false;  // What does not move is not, once the client has it as it is.
        std::int32_t distance = 0;
        std::int32_t priority = 0;
        std::int32_t baseline_age = never;
        FrameSet sent{};
    };

    // Room to work in, which all clients share so that it stays in the cache.
    struct Scratch : News::Scratch {
        struct Entry {
            Known* known = nullptr;
            protocol::ActorHead head;
            net::BitString change;
            std::size_t rank = 0;
        };

        std::vector<Known> known;
        std::vector<Entry> due;
        std::vector<std::uint64_t> order;
    };

    struct Written {
        net::Packet payload;
        bool wanted_more = false;
    };

    explicit Replicator(game::ActorId viewer);

    // Call for every frame, sent or not: notes who and what is now in the area of interest.
    void observe(const Frames& frames, Point centre, std::int32_t most_players, Scratch& scratch);
    // A snapshot of at most `bytes`.
    Written write(const Frames& frames, protocol::SnapshotHead head, std::size_t bytes, Scratch& scratch);
    void acknowledge(const protocol::SnapshotAcks& acks);

    void prefetch() const {
        engine::prefetch(known_);
        news_.prefetch();
    }
    // In order of id.
    const std::vector<Known>& known() const { return known_; }

private:
    void select_players(const Frames& frames, std::int32_t most_players, Selection& selection);
    // How many of the gone ones fit.
    std::size_t choose_gone(std::size_t& bits, bool& complete) const;
    // How many fit, of those that it leaves ranked in `scratch.due`.
    std::size_t choose_actors(const Frames& frames, std::size_t& bits, Scratch& scratch);
    static void rank_by_priority(Scratch& scratch, std::size_t certain);

    game::ActorId viewer_;
    News news_;
    std::vector<Known> known_;
    Area area_;
    std::int32_t players_in_area_ = 0;
    std::int64_t frame_ = 0;
    FrameSet acknowledged_;
};

}  // namespace shrapnel::server
