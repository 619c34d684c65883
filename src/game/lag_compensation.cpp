#include "game/lag_compensation.hpp"

#include "game/spatial_index.hpp"

namespace shrapnel::game {

std::vector<HitboxRecord>& LagCompensation::record(Tick tick) {
    frames_.resize(frames);
    Frame& frame = frames_[static_cast<std::size_t>(tick.frame()) % frames];
    frame.number = tick.frame();
    frame.hitboxes.clear();
    frame.grid.clear();
    frame.places.clear();
    frame.stride = unknown_stride;
    return frame.hitboxes;
}

void LagCompensation::index(Tick tick) {
    Frame& frame = frames_[static_cast<std::size_t>(tick.frame()) % frames];
    frame.grid.reserve(usual_max_fighters);
    frame.places.reserve(max_players);
    const Frame* before = find(tick.frame() - 1);
    if (frame.hitboxes.size() <= SpatialIndex::max_without_grid || !before) return;
    frame.stride = 0;
    auto old = before->hitboxes.begin();
    for (const HitboxRecord& hitbox : frame.hitboxes) {
        while (old != before->hitboxes.end() && old->id < hitbox.id) ++old;
        if (old == before->hitboxes.end() || old->id != hitbox.id || old->life != hitbox.life) continue;
        const Point move = hitbox.position - old->position;
        frame.stride = std::max({frame.stride, std::abs(move.x), std::abs(move.y)});
    }
    frame.build_grid();
}

void LagCompensation::Frame::build_grid() {
    grid.clear();
    places.clear();
    if (stride == unknown_stride) return;
    // Only players get a place. The ids of enemies are high, and there are few to search.
    const auto players = std::ranges::count_if(hitboxes, is_player, &HitboxRecord::id);
    if (players > std::ptrdiff_t{SpatialIndex::max_without_grid}) places.resize(max_players);
    for (std::size_t index = 0; index < hitboxes.size(); ++index) {
        if (index_of(hitboxes[index].id) < places.size())
            places[index_of(hitboxes[index].id)] = static_cast<std::uint16_t>(index);
    }
    grid.build(hitboxes.size(), [this](std::size_t item) { return Box::at(hitboxes[item].position); });
}

// The grid has fighters where the view's first snapshot has them. This is how far from there any of them can
// be drawn, at the view or a tick before it, and so how much wider a search must be.
std::int32_t LagCompensation::farthest_move(const ViewTime& view) const {
    constexpr std::int32_t rounding = 2;
    std::int32_t stride = 0;
    for (std::int64_t number = view.from.frame() + 1; number <= view.to().frame(); ++number) {
        const Frame* frame = find(number);
        stride = std::max(stride, frame ? frame->stride : unknown_stride);
    }
    return stride * std::max(std::abs(view.steps), ViewTime::steps_per_tick) / ViewTime::steps_per_frame +
           rounding;
}

}  // namespace shrapnel::game
