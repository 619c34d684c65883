#include "ui/world/threats.hpp"

#include <algorithm>
#include <cstdlib>

#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

// The player may walk into an attack that would miss them where they stand.
constexpr float threat_range_margin = 48;
constexpr std::int32_t threat_aim_margin = Angle::turn / 18;
// Threats that lie this close in direction share one mark.
constexpr std::int32_t threat_spacing = Angle::turn / 48;

float range_of(const game::WeaponTuning& weapon) {
    return static_cast<float>(weapon.speed) * static_cast<float>(weapon.flight_ms) / 1000 +
           static_cast<float>(weapon.reach);
}

// How far to each side of its aim a weapon's pellets may go.
std::int32_t spread_of(const game::WeaponTuning& weapon) {
    return (weapon.fan_degrees / 2 + weapon.scatter_degrees) * Angle::turn / 360;
}

class ThreatList {
public:
    ThreatList(Vec2f player, const game::Map& map, const Camera& camera)
        : player_{player}, map_{map}, camera_{camera} {}

    // Adds the threat if it is out of view, and what it fires could reach the player.
    void consider(const Threat& threat, Angle aim, std::int32_t spread, float range) {
        const Vec2f to_player = player_ - threat.position;
        if (camera_.sees(threat.position) || length(to_player) > range + threat_range_margin) return;
        const Angle direction = angle_of(to_player);
        if (std::abs(direction - aim) > spread + threat_aim_margin) return;
        const auto is_close = [&](Angle other) { return std::abs(other - direction) < threat_spacing; };
        if (std::ranges::any_of(directions_, is_close)) return;
        if (game::cast_ray({map_}, Vec2::pixels(rounded(threat.position)), Vec2::pixels(rounded(player_))))
            return;
        directions_.push_back(direction);
        threats_.push_back(threat);
    }

    // Adds the thrower of a blast that will land within `reach` of the player.
    void consider_lob(Vec2f thrower, Vec2f landing, float reach) {
        if (length(landing - player_) > reach + threat_range_margin) return;
        consider({.position = thrower, .attacking = true}, {}, Angle::turn, length(thrower - player_));
    }

    const std::vector<Threat>& threats() const { return threats_; }

private:
    Vec2f player_;
    const game::Map& map_;
    const Camera& camera_;
    std::vector<Angle> directions_;
    std::vector<Threat> threats_;
};

}  // namespace

// Attacks are considered first, so that they get the mark of a direction that they share with an aim.
std::vector<Threat> find_threats(const client::Scene& scene, const game::Map& map, const game::Tuning& tuning,
                                 const Camera& camera) {
    if (scene.own.kind != game::Kind::player || !scene.own.alive() || scene.rollback.ball) return {};
    ThreatList list{scene.own.position, map, camera};
    for (const client::SceneWarning& warning : scene.warnings) {
        const game::WeaponTuning& weapon = tuning.of(warning.attack.weapon);
        const client::SceneActor* owner = find_actor(scene, warning.attack.id.owner);
        if (owner && row_of(warning.attack.weapon).delivery == game::Delivery::lobbed) {
            list.consider_lob(owner->position, Vec2f::of(warning.attack.origin), range_of(weapon));
        }
        const bool all_around = style_of(warning.attack.weapon) == game::Style::blast;
        list.consider({.position = Vec2f::of(warning.attack.origin), .attacking = true},
                      warning.attack.direction, all_around ? Angle::turn : spread_of(weapon),
                      range_of(weapon));
    }
    for (const client::SceneBullet& bullet : scene.bullets) {
        if (bullet.relation != client::Relation::hostile) continue;
        list.consider({.position = bullet.position, .attacking = true}, bullet.direction, 0,
                      range_of(tuning.of(bullet.weapon)) - bullet.travelled);
    }
    for (const client::SceneActor& other : scene.others) {
        if (other.kind != game::Kind::player || other.relation != client::Relation::hostile || !other.alive())
            continue;
        const game::WeaponTuning& weapon = tuning.of(other.weapon);
        list.consider({.position = other.position}, other.aim, spread_of(weapon), range_of(weapon));
    }
    return list.threats();
}

}  // namespace shrapnel::ui
