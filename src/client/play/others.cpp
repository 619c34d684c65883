#include "client/play/others.hpp"

#include "client/play/shots.hpp"
#include "game/things.hpp"

namespace shrapnel::client {

using game::Cover;
using game::View;
using protocol::ActorState;
using protocol::Vitals;

void Others::update_cover(const Replica& replica, Tick newest, const View& view,
                          const protocol::OwnState& own, Effects& effects) {
    if (cover_.empty()) return;
    fighters_.clear();
    if (own.health.alive()) fighters_.push_back(own.body.position.round());
    replica.each_at(view.from, [&](game::ActorId, const ActorState& state) {
        if (is_fighter(state.vitals.kind) && state.alive()) fighters_.push_back(state.position);
    });
    for (std::size_t thing = 0; thing < cover_.size(); ++thing) {
        const game::Kind kind = rules_.map->things[thing].kind;
        const auto state = is_prop(kind) ? replica.at(game::id_of_thing(thing), newest) : std::nullopt;
        if (!state || !state->alive()) {
            cover_[thing] = Cover::nothing;
            continue;
        }
        const bool near = kind == game::Kind::door && std::ranges::any_of(fighters_, [&](Point fighter) {
                              return within(Vec2::pixels(fighter - state->position),
                                            Fixed::pixels(rules_.tuning.things.door_reach));
                          });
        if (std::exchange(cover_[thing], cover_of(kind, near)) == Cover::shots && near) {
            effects.push_back({Effect::Type::door, game::id_of_thing(thing), Vec2f::of(state->position)});
        }
    }
}

void Others::reveal(const View& view, const Replica& replica, Effects& effects) {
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

void Others::draw(const View& view, const Replica& replica, game::Team own_team, Scene& scene) const {
    const std::int32_t span_steps = view.span * View::steps_per_frame;
    replica.each_at(view.from, [&](game::ActorId id, const ActorState& first) {
        const Vitals& vitals = first.vitals;
        ActorState second = replica.at(id, view.to()).value_or(first);
        if (!second.alive() || second.vitals.life != vitals.life) second = first;
        const std::int32_t turn =
            (second.aim_angle() - first.aim_angle()) * std::min(view.steps, span_steps) / span_steps;
        const auto thing = rules_.map->thing_at(game::tile_at(Vec2::pixels(first.position)));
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
