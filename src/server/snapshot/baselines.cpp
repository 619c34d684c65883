#include "server/snapshot/baselines.hpp"

namespace shrapnel::server {
namespace {

// For priority, any other actor counts as eight times as far away as a player in the same place.
constexpr std::int32_t non_player_distance_factor = 8 * 8;

// Keeps an actor that is no longer relevant in `list`, until the client has acknowledged its removal.
void keep_until_removed(ActorBaseline actor, Baselines::Progress progress, std::vector<ActorBaseline>& list) {
    actor.sent.grow_older(progress.frames_passed);
    if (!actor.gone) {
        list.push_back({.id = actor.id, .gone = true});
    } else if ((actor.sent & progress.acknowledged).empty()) {
        list.push_back(actor);
    }
}

void advance_baseline(ActorBaseline& actor, Baselines::Progress progress) {
    actor.sent.grow_older(progress.frames_passed);
    const AckMask arrived = actor.sent & progress.acknowledged;
    actor.age = std::min(actor.age + progress.frames_passed,
                         arrived.empty() ? ActorBaseline::no_baseline : arrived.youngest());
}

}  // namespace

// Merges two lists that are both in order of id: the actors that were relevant, and those that are now. So it
// takes one pass, and no lookups.
//
// A baseline is always a frame that really carried the actor. So a client that acknowledges a snapshot which
// it never got only spoils its own picture. When an actor leaves or comes back, its entry starts afresh, so
// that a late acknowledgement of its earlier state cannot count for the new one.
void Baselines::update(const Frame& frame, const InterestArea& area, Selection& relevant, Progress progress,
                       std::vector<ActorBaseline>& scratch) {
    const std::int64_t frame_number = frame.tick.frame();
    std::vector<ActorBaseline>& next = scratch;
    next.clear();
    auto old = actors_.begin();
    relevant.take_each([&](std::size_t index) {
        const auto& [id, state, changed] = frame.actors[index];
        for (; old != actors_.end() && old->id < id; ++old) keep_until_removed(*old, progress, next);
        const bool listed = old != actors_.end() && old->id == id;
        const bool was_relevant = listed && !old->gone;
        const std::int32_t distance = area.distance_squared(state.position);
        // In the margin around the circle, players may stay but not enter.
        if (!was_relevant && is_player(id) && distance > area.radius_squared) return;

        ActorBaseline& actor = next.emplace_back(was_relevant ? *old : ActorBaseline{.id = id});
        if (listed) ++old;
        advance_baseline(actor, progress);
        actor.index = static_cast<std::uint16_t>(index);
        actor.distance = is_player(id) ? distance : non_player_distance_factor * distance;
        actor.moves = is_player(id) || (is_enemy(state.vitals.kind) && state.alive());
        actor.due =
            actor.moves || actor.age == ActorBaseline::no_baseline || frame_number - actor.age < changed;
    });
    for (; old != actors_.end(); ++old) keep_until_removed(*old, progress, next);

    // Copied and not swapped, so that the shared scratch list stays in the CPU's cache.
    actors_.clear();
    actors_.insert(actors_.end(), next.begin(), next.end());
}

}  // namespace shrapnel::server
