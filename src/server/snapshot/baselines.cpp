#include "server/snapshot/baselines.hpp"

namespace shrapnel::server {
namespace {

// For priority, any other actor counts as eight times as far away as a player in the same place.
constexpr std::int32_t non_player_distance_factor = 8 * 8;

// Keeps an actor that is no longer relevant at `next`, until the client has acknowledged its removal.
void keep_until_removed(ActorBaseline actor, Baselines::Progress progress, ActorBaseline*& next) {
    actor.sent.grow_older(progress.frames_passed);
    if (!actor.gone()) {
        *next++ = {.id = actor.id};
    } else if ((actor.sent & progress.acknowledged).empty()) {
        *next++ = actor;
    }
}

// `before` is the actor's entry of the last update, or an empty one.
ActorBaseline advanced(const ActorBaseline& before, const Neighbourhood::Actor& actor, std::int32_t distance,
                       Baselines::Progress progress) {
    using enum ActorBaseline::Status;
    constexpr std::int32_t none = ActorBaseline::no_baseline;
    AckMask sent = before.sent;
    sent.grow_older(progress.frames_passed);
    const AckMask arrived = sent & progress.acknowledged;
    // The arithmetic stands in for two branches, which the CPU could not predict.
    const std::int32_t older =
        std::min(before.age + progress.frames_passed, none - 1) + static_cast<int>(before.age == none);
    const std::int32_t age = std::min(older, arrived.youngest() + none * static_cast<int>(arrived.empty()));
    // Once the age has stopped counting, it no longer shows whether the baseline is older than a change.
    const bool is_current = age <= actor.unchanged_for && (age < none - 1 || before.status == current);
    const ActorBaseline::Status if_static = is_current ? current : changed;
    return {.id = actor.id,
            .index = actor.index,
            .status = actor.moves ? moving : if_static,
            .age = static_cast<std::uint8_t>(age),
            .priority = before.priority,
            .distance = is_player(actor.id) ? distance : non_player_distance_factor * distance,
            .sent = sent};
}

}  // namespace

// Merges two lists that are both in order of id: the actors that were relevant, and those that are now. So it
// takes one pass, and no lookups.
//
// A baseline is always a frame that really carried the actor. So a client that acknowledges a snapshot which
// it never got only spoils its own picture. When an actor leaves or comes back, its entry starts afresh, so
// that a late acknowledgement of its earlier state cannot count for the new one.
[[gnu::flatten]] void Baselines::update(const RelevantActors& relevant, std::int32_t radius_squared,
                                        Progress progress, std::vector<ActorBaseline>& scratch) {
    // Each actor is listed at most once.
    scratch.resize(game::max_actors);
    ActorBaseline* next = scratch.data();
    auto old = actors_.cbegin();
    const auto old_end = actors_.cend();
    const auto [nearby, distances, indexes] = relevant;
    for (const std::uint32_t index : indexes) {
        const Neighbourhood::Actor actor = nearby[index];
        const std::int32_t distance = distances[index];
        for (; old != old_end && old->id < actor.id; ++old) keep_until_removed(*old, progress, next);
        const bool listed = old != old_end && old->id == actor.id;
        if (listed && !old->gone()) {
            *next++ = advanced(*old++, actor, distance, progress);
        } else if (!is_player(actor.id) || distance <= radius_squared) {
            // In the margin around the circle, players may stay but not enter.
            *next++ = advanced({}, actor, distance, progress);
            if (listed) ++old;
        }
    }
    for (; old != old_end; ++old) keep_until_removed(*old, progress, next);

    // Copied and not swapped, so that the shared scratch list stays in the CPU's cache.
    if (std::cmp_greater(next - scratch.data(), actors_.capacity()))
        actors_.reserve(2 * (next - scratch.data()));
    actors_.assign(scratch.data(), next);
}

}  // namespace shrapnel::server
