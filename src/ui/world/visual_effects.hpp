// Turns effects into particles, flashes, recoil and camera shake. None of this affects the simulation or the
// aim.
#pragma once

#include <map>

#include "game/tuning.hpp"
#include "ui/world/particles.hpp"

namespace shrapnel::ui {

// When things last happened to an actor, in seconds on the clock of VisualEffects.
struct ActorAnimation {
    double hit = -9;
    double flash = -9;  // The last hit that made an enemy flash.
    double chilled = -9;
    double seen = -9;
    double shot = -9;
    double step = -9;
    double roll = -9;
    Vec2f knock;  // The direction of the last hit.
    Vec2f wound_up_at;
    bool faces_left = false;
};

// An attack that has struck all at once and is seen for a moment: a beam, a swing, or a wave from a centre.
struct Strike {
    game::Weapon weapon{};
    Vec2f origin;
    Angle direction{};
    float length = 0;  // Of a single beam.
    bool hostile = false;
    double time = 0;
};

struct DamageIndicator {
    Angle toward_source;
    double time = 0;
};

class VisualEffects {
public:
    // The gun is held below the body's centre, but a bullet is drawn on its true line.
    static constexpr Vec2f grip{0, 3};
    static constexpr Vec2f feet{0, 11};
    static constexpr float barrel_length = 16;
    static constexpr float strike_seconds = 0.3F;
    static constexpr float indicator_seconds = 0.9F;

    void update(float seconds, const game::Map& map, const client::Scene& scene,
                const client::Effects& effects, Camera& camera);

    float since(double time) const { return static_cast<float>(clock_ - time); }
    // A counter for looping animations, which goes up `per_second` times a second.
    int frame_counter(double per_second) const;
    ActorAnimation animation_of(game::ActorId id) const;
    float since_hit_confirmed() const { return since(hit_confirmed_); }
    float since_enemy_died() const { return since(enemy_died_); }
    // How far the ball has rolled in pixels, and the direction in which it last moved.
    float ball_rolled() const { return ball_rolled_; }
    Angle ball_heading() const { return ball_heading_; }

    const Particles& particles() const { return particles_; }
    const std::vector<Strike>& strikes() const { return strikes_; }
    const std::vector<DamageIndicator>& damage_indicators() const { return damage_indicators_; }

private:
    void on_effect(const client::Effect& effect, const client::Scene& scene, Camera& camera);
    void on_shot(const client::Effect& effect, const client::Scene& scene, Camera& camera);
    void on_death(const client::Effect& effect, float nearness, Camera& camera);
    void on_enemy_shot(const client::Effect& effect, float nearness, Camera& camera);
    void on_body_hit(const client::Effect& effect, const client::Scene& scene);
    void on_blast(const client::Effect& effect, float nearness, Camera& camera);
    void on_spawn(const client::Effect& effect);
    // Sends `count` particles evenly in all directions.
    void add_ring_of(const Strip& strip, Vec2f centre, int count, float speed);
    void add_rocket_smoke(const client::Scene& scene);
    void notice_hatching(const client::SceneActor& actor);
    void add_explosions(Vec2f centre, int count, float speed);
    void add_confetti(const Strip& confetti, Vec2f centre);
    void add_floor_mark(const Strip& strip, Vec2f place);
    void animate_movement(const client::SceneActor& actor);
    Vec2f scatter(float speed);

    Particles particles_;
    std::map<game::ActorId, ActorAnimation> animations_;
    std::vector<Strike> strikes_;
    std::vector<DamageIndicator> damage_indicators_;
    double clock_ = 0;
    double hit_confirmed_ = -9;
    double enemy_died_ = -9;
    double rockets_smoked_ = -9;
    float ball_rolled_ = 0;
    Angle ball_heading_;
    Rng rng_;
};

}  // namespace shrapnel::ui
