#include "client/snapshot/interpolation.hpp"

#include "client/snapshot/shots.hpp"
#include "game/map_objects.hpp"

namespace shrapnel::client {

using game::Cover;
using game::ViewTime;
using protocol::ActorState;
using protocol::Vitals;

void Interpolator::update_cover(const SnapshotBuffer& replica, Tick newest, const ViewTime& view,
                                const protocol::OwnState& own, Effects& effects) {
    if (cover_.empty()) return;
    // Only the things in view are looked at, however many the map has.
    const auto is_near = [&](Point door) {
        const auto reaches = [&](Point place) {
            return within(Vec2::pixels(place - door), Fixed::pixels(rules_.tuning.map_objects.door_reach));
        };
        bool near = own.health.alive() && reaches(own.body.position.round());
        replica.each_at(view.from, [&](game::ActorId, const ActorState& state) {
            near = near || (is_fighter(state.vitals.kind) && state.alive() && reaches(state.position));
        });
        return near;
    };
    std::swap(cover_, cover_before_);
    cover_.assign(cover_before_.size(), Cover::nothing);
    replica.each_at(
        newest,
        [&](game::ActorId id, const ActorState& state) {
            const std::size_t thing = index_of(id) - game::max_players;
            if (thing >= cover_.size() || !is_prop(rules_.map->map_objects[thing].kind) || !state.alive())
                return;
            const game::Kind kind = rules_.map->map_objects[thing].kind;
            const bool near = kind == game::Kind::door && is_near(state.position);
            cover_[thing] = cover_of(kind, near);
            if (near && cover_before_[thing] == Cover::shots)
                effects.push_back({Effect::Type::door, id, Vec2f::of(state.position)});
        },
        game::id_of_map_object(0));
}

void Interpolator::reveal(const ViewTime& view, const SnapshotBuffer& replica, Effects& effects) {
    if (revealed_ >= view.from) return;
    const Tick last = std::exchange(revealed_, view.from).value_or(view.from);
    replica.each_at(view.from, [&](game::ActorId id, const ActorState& state) {
        const auto before = replica.at(id, last);
        if (!before) return;
        const auto brief = [&](const Vitals& vitals) {
            return SceneActor{
                .id = id, .health = static_cast<float>(vitals.health), .rolling = vitals.rolling};
        };
        if (const auto type = change_between(brief(before->vitals), before->vitals.life != state.vitals.life,
                                             brief(state.vitals)))
            effects.push_back(
                {*type, id, Vec2f::of(state.position), {}, state.vitals.weapon, state.vitals.kind});
    });
}

void Interpolator::draw(const ViewTime& view, const SnapshotBuffer& replica, game::Team own_team,
                        Scene& scene) const {
    const std::int32_t span_steps = view.span * ViewTime::steps_per_frame;
    replica.each_at(view.from, [&](game::ActorId id, const ActorState& first) {
        const Vitals& vitals = first.vitals;
        ActorState second = replica.at(id, view.to()).value_or(first);
        if (!second.alive() || second.vitals.life != vitals.life) second = first;
        const std::int32_t turn =
            (second.aim_angle() - first.aim_angle()) * std::min(view.steps, span_steps) / span_steps;
        const auto thing = rules_.map->map_object_at(game::tile_at(Vec2::pixels(first.position)));
        scene.others.push_back(
            {id, vitals.kind, are_friends(own_team, vitals.team) ? Relation::friendly : Relation::hostile,
             Vec2f::of(view.blend(first.position, second.position)),
             Vec2f::of(Vec2::pixels(second.position - first.position).scaled(1, view.to() - view.from)),
             first.aim_angle() + turn, vitals.weapon, static_cast<float>(vitals.health) / Vitals::full_health,
             static_cast<float>(vitals.revived) / Vitals::fully_revived, vitals.shielded, vitals.rolling,
             vitals.kind == game::Kind::door && thing && cover_[*thing] == Cover::nothing});
    });
}

}  // namespace shrapnel::client
