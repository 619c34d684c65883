// The recent frames, quantized, indexed and coded once for all clients. Every client's baselines point into
// them.
#pragma once

#include "engine/state/grid.hpp"
#include "engine/state/ring.hpp"
#include "net/bit_stream.hpp"
#include "protocol/actor_state.hpp"

namespace shrapnel::server {

struct FrameActor {
    game::ActorId id{};
    protocol::ActorState state;
    std::int64_t changed = 0;  // The frame since which it has been like this.
};

struct Frame {
    Tick tick;
    std::vector<FrameActor> actors;     // In order of id. Spectators are not among them.
    std::vector<std::uint16_t> places;  // By id: the index in `actors` plus one, or 0.

    // Null if it is not there.
    const FrameActor* find(game::ActorId id) const {
        return index_of(id) < places.size() && places[index_of(id)] != 0 ? &actors[places[index_of(id)] - 1]
                                                                         : nullptr;
    }
};

// An attack that is announced or under way, and the box that its pellets are in.
struct Volley {
    game::Attack attack;
    Box box;
};

// One number, in the same order.
constexpr std::uint64_t key_of(const game::ShotId& shot) {
    return static_cast<std::uint64_t>(shot.fired.count) << 24 | index_of(shot.owner) << 8 | shot.serial;
}

// What happened in the latest frame.
struct Happenings {
    std::vector<Volley> volleys;  // In order of id.
    // Every client goes through these two parts of them, so they are also kept where less memory is read.
    std::vector<Box> volley_boxes;
    std::vector<std::uint64_t> volley_keys;
    std::vector<Stamped<game::Hit>> hits;
    std::vector<game::AttackCancelled> cancelled;
    Grid volley_grid{7};
    Grid hit_grid{8};  // Each hit is also where its shooter and its victim are now.
};

class Frames {
public:
    void record(const game::World& world, const game::Rules& rules);

    const Frame& latest() const { return *frames_.find(latest_); }
    // These are of the latest frame, among whose actors the players come first.
    std::span<const Point> positions() const { return positions_; }
    std::size_t player_count() const { return player_count_; }
    const Grid& player_grid() const { return player_grid_; }
    // Its items count from the first actor who is no player.
    const Grid& other_grid() const { return other_grid_; }
    const Happenings& happenings() const { return happenings_; }

    // The change to one of the latest frame's actors since `age` frames before, when it must have been there.
    const net::BitString& change(std::size_t actor, std::int32_t age) const {
        const std::uint32_t place = change_places_[(age - 1) * positions_.size() + actor];
        return place != 0 ? changes_[place - 1] : code_change(actor, age);
    }

private:
    void record_actors(const game::World& world, const game::Rules& rules);
    void record_happenings(const game::World& world, const game::Rules& rules);
    const net::BitString& code_change(std::size_t actor, std::int32_t age) const;

    Ring<Frame, 32> frames_;
    std::int64_t latest_ = 0;
    std::vector<Point> positions_;
    std::size_t player_count_ = 0;
    Grid player_grid_{6};
    Grid other_grid_{8};
    Happenings happenings_;
    // Coded when the first client needs them.
    mutable std::vector<std::uint32_t> change_places_;
    mutable std::vector<net::BitString> changes_;
};

}  // namespace shrapnel::server
