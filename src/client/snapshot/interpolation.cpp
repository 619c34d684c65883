#include "client/snapshot/interpolation.hpp"

#include "client/snapshot/shots.hpp"
#include "game/map_objects.hpp"

namespace shrapnel::client {

using game::Cover;
using game::ViewTime;
using protocol::ActorState;
using protocol::Vitals;

void Interpolator::update_cover(const SnapshotBuffer& snapshots, Tick newest, const ViewTime& view,
                                const protocol::OwnState& own, Effects& effects) {
    if (cover_.empty()) return;
    // Only the map objects in the snapshots are visited, however many the map has.
    const auto is_near = [&](Point door) {
        const auto reaches = [&](Point place) {
            return within(Vec2::pixels(place - door), Fixed::pixels(rules_.tuning.map_objects.door_reach));
        };
        bool near = own.health.alive() && reaches(own.body.position.round());
        snapshots.each_at(view.from, [&](game::ActorId, const ActorState& state) {
            near = near || (is_fighter(state.vitals.kind) && state.alive() && reaches(state.position));
        });
        return near;
    };
    std::swap(cover_, cover_before_);
    cover_.assign(cover_before_.size(), Cover::nothing);
    snapshots.each_at(
        newest,
        [&](game::ActorId id, const ActorState& state) {
            const std::size_t object = index_of(id) - game::max_players;
            if (object >= cover_.size() || !is_prop(rules_.map->map_objects[object].kind) || !state.alive())
                return;
            const game::Kind kind = rules_.map->map_objects[object].kind;
            const bool near = kind == game::Kind::door && is_near(state.position);
            cover_[object] = cover_of(kind, near);
            if (near && cover_before_[object] == Cover::shots)
                effects.push_back({Effect::Type::door, id, Vec2f::of(state.position)});
        },
        game::id_of_map_object(0));
}

void Interpolator::add_effects(const ViewTime& view, const SnapshotBuffer& snapshots, Effects& effects) {
    if (effects_until_ >= view.from) return;
    const Tick last = effects_until_.value_or(view.from);
    effects_until_ = view.from;
    snapshots.each_at(view.from, [&](game::ActorId id, const ActorState& state) {
        const auto before = snapshots.at(id, last);
        if (!before) return;
        const auto brief = [&](const ActorState& whole) {
            return SceneActor{.id = id,
                              .kind = whole.vitals.kind,
                              .position = Vec2f::of(whole.position),
                              .health = static_cast<float>(whole.vitals.health),
                              .rolling = whole.vitals.rolling};
        };
        if (const auto type =
                change_between(brief(*before), before->vitals.life != state.vitals.life, brief(state)))
            effects.push_back(
                {*type, id, Vec2f::of(state.position), {}, state.vitals.weapon, state.vitals.kind});
    });
}

// Places each actor between its states in the two snapshots of `view`. Position uses `ViewTime::blend`, as
// lag compensation does, so a hit on the screen is a hit on the server. Position may be extrapolated, but aim
// stops at the second snapshot. Everything else is taken from the first snapshot, so nothing shows early. An
// actor that dies, respawns or leaves before the second snapshot stands still, rather than sliding to its
// next position. The cost is one binary search for each actor.
void Interpolator::draw(const ViewTime& view, const SnapshotBuffer& snapshots, game::Team own_team,
                        Scene& scene) const {
    const std::int32_t span_steps = view.span * ViewTime::steps_per_frame;
    snapshots.each_at(view.from, [&](game::ActorId id, const ActorState& first) {
        const Vitals& vitals = first.vitals;
        ActorState second = snapshots.at(id, view.to()).value_or(first);
        if ((first.alive() && !second.alive()) || second.vitals.life != vitals.life) second = first;
        const std::int32_t turn =
            (second.aim_angle() - first.aim_angle()) * std::min(view.steps, span_steps) / span_steps;
        const auto object = rules_.map->map_object_at(game::tile_at(Vec2::pixels(first.position)));
        scene.others.push_back(
            {.id = id,
             .kind = vitals.kind,
             .relation = are_friends(own_team, vitals.team) ? Relation::friendly : Relation::hostile,
             .position = Vec2f::of(view.blend(first.position, second.position)),
             .velocity =
                 Vec2f::of(Vec2::pixels(second.position - first.position).scaled(1, view.to() - view.from)),
             .aim = first.aim_angle() + turn,
             .weapon = vitals.weapon,
             .health = static_cast<float>(vitals.health) / Vitals::full_health,
             .revived = static_cast<float>(vitals.revived) / Vitals::fully_revived,
             .shielded = vitals.shielded,
             .rolling = vitals.rolling,
             .open = vitals.kind == game::Kind::door && object && cover_[*object] == Cover::nothing});
    });
}

}  // namespace shrapnel::client
