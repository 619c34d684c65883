// All that may be relevant to any viewer in one cell of the map, in the latest frame.
//
//     +-----------------------+
//     |  p       a       p    |   The grids are searched once for the cell, as far as a viewer in its corner
//     |      +-------+  h     |   can see. Each viewer (@) then only measures these short, sorted lists of
//     |  a   | @   @ |     p  |   players (p), attacks (a) and hits (h) against their own area.
//     |      |   @   |  a     |
//     |  p   +-------+        |
//     +-----------------------+
//
// It is a cache, and changes no result. The clients of a crowd are served cell by cell, so it is usually
// ready. A small match is all one cell.
#pragma once

#include "server/snapshot/interest_area.hpp"
#include "server/snapshot/snapshot_history.hpp"

namespace shrapnel::server {

class Neighbourhood {
public:
    struct Actor {
        game::ActorId id{};
        std::uint16_t index = 0;  // In the frame's actors.
        bool is_enemy = false;
        bool moves = false;              // It is a player or a living enemy.
        std::uint8_t unchanged_for = 0;  // In frames. It stops counting at the most that it can hold.
    };

    // Capacity for so many of each kind is reserved at the start, so that a usual frame allocates nothing.
    static constexpr std::size_t usual_max_size = 1024;

    // A number for the cell that holds `position`.
    static std::uint32_t cell_of(Point position);

    Neighbourhood();

    // Makes this the neighbourhood of a viewer at `centre`, unless it is already.
    void move_to(const SnapshotHistory& history, Point centre);

    // In order of id, so the players come first.
    std::span<const Actor> actors() const { return actors_; }
    std::size_t player_count() const { return player_count_; }
    const BoxList& actor_places() const { return actor_places_; }

    // In order of key.
    std::span<const ActiveAttack* const> attacks() const { return attacks_; }
    const BoxList& attack_paths() const { return attack_paths_; }
    const BoxList& earlier_attack_paths() const { return earlier_attack_paths_; }

    std::span<const RecentHit* const> hits() const { return hits_; }
    const BoxList& hit_places() const { return hit_places_; }

private:
    void gather_actors(const SnapshotHistory& history, const Box& region);
    void gather_events(const FrameEvents& events, const Box& region);

    std::uint64_t recording_ = 0;
    std::uint32_t cell_ = 0;
    Selection selection_;

    std::vector<Actor> actors_;
    std::size_t player_count_ = 0;
    BoxList actor_places_{usual_max_size};
    std::vector<const ActiveAttack*> attacks_;
    BoxList attack_paths_{usual_max_size};
    BoxList earlier_attack_paths_{usual_max_size};
    std::vector<const RecentHit*> hits_;
    BoxList hit_places_{usual_max_size};
};

}  // namespace shrapnel::server
