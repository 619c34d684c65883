#include "server/snapshot/neighbourhood.hpp"

namespace shrapnel::server {
namespace {

// Larger cells are gathered less often, but give each viewer more to measure.
constexpr std::int32_t cell_pixels = 768;
constexpr std::size_t max_players_in_one_cell = 64;

Box cell_around(Point position) {
    const Point corner{position.x / cell_pixels * cell_pixels, position.y / cell_pixels * cell_pixels};
    return {corner, corner + Point{cell_pixels - 1, cell_pixels - 1}};
}

// The items lie all over their list, so they are requested from memory as soon as they are known.
template <typename Item>
void select(std::span<const Item> items, const Grid& grid, const Box& region, Selection& selection) {
    selection.set_size(items.size());
    grid.each(region, [&](std::size_t item) {
        selection.add(item);
        prefetch_object(items[item]);
    });
}

}  // namespace

std::uint32_t Neighbourhood::cell_of(Point position) {
    constexpr std::int32_t cells_per_row = game::max_map_pixels / cell_pixels + 1;
    return static_cast<std::uint32_t>(position.y / cell_pixels * cells_per_row + position.x / cell_pixels);
}

Neighbourhood::Neighbourhood() {
    actors_.reserve(usual_max_size);
    attacks_.reserve(usual_max_size);
    hits_.reserve(usual_max_size);
    selection_.reserve(game::max_actors);
}

void Neighbourhood::move_to(const SnapshotHistory& history, Point centre) {
    const bool is_small_match = history.player_count() <= max_players_in_one_cell;
    const std::uint32_t cell = is_small_match ? 0 : cell_of(centre);
    if (recording_ == history.recordings() && cell_ == cell) return;
    recording_ = history.recordings();
    cell_ = cell;

    const Box viewers =
        is_small_match ? Box{{}, {game::max_map_pixels, game::max_map_pixels}} : cell_around(centre);
    const Box region{viewers.low - protocol::interest_reach, viewers.high + protocol::interest_reach};
    gather_actors(history, region);
    gather_events(history.events(), region);
}

void Neighbourhood::gather_actors(const SnapshotHistory& history, const Box& region) {
    const Frame& frame = history.latest();
    select(std::span{frame.actors}, history.actor_grid(), region, selection_);

    actors_.clear();
    actor_places_.clear();
    player_count_ = 0;
    const std::int64_t frame_number = frame.tick.frame();
    selection_.take_each([&](std::size_t index) {
        const auto& [id, state, changed] = frame.actors[index];
        if (!region.contains(state.position)) return;
        history.prefetch_changes(index);
        Actor& actor = actors_.emplace_back();
        actor.id = id;
        actor.index = static_cast<std::uint16_t>(index);
        actor.is_enemy = is_enemy(state.vitals.kind);
        actor.moves = is_player(id) || (actor.is_enemy && state.alive());
        actor.unchanged_for =
            static_cast<std::uint8_t>(std::min<std::int64_t>(frame_number - changed, UINT8_MAX));
        actor_places_.add(Box::at(state.position));
        player_count_ += is_player(id) ? 1 : 0;
    });
}

void Neighbourhood::gather_events(const FrameEvents& events, const Box& region) {
    attacks_.clear();
    attack_paths_.clear();
    earlier_attack_paths_.clear();
    select(events.attacks(), events.attack_grid(), region, selection_);
    selection_.take_each([&](std::size_t item) {
        const ActiveAttack& attack = events.attacks()[item];
        attacks_.push_back(&attack);
        attack_paths_.add(attack.path);
        earlier_attack_paths_.add(attack.earlier_path);
    });

    hits_.clear();
    hit_places_.clear();
    select(events.hits(), events.hit_grid(), region, selection_);
    selection_.take_each([&](std::size_t item) {
        hits_.push_back(&events.hits()[item]);
        hit_places_.add(Box::at(events.hits()[item].position));
    });
}

}  // namespace shrapnel::server
