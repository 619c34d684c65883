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
    double shot = -9;
    double step = -9;
    double roll = -9;
    Vec2f knock;  // The direction of the last hit.
    bool faces_left = false;
};

struct Beam {
    Vec2f origin;
    Angle direction;
    float length = 0;
    bool hostile = false;
    double fired = 0;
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
    static constexpr float beam_seconds = 0.3F;
    static constexpr float indicator_seconds = 0.9F;

    void update(float seconds, const game::Map& map, const client::Scene& scene,
                const client::Effects& effects, Camera& camera);

    float since(double time) const { return static_cast<float>(clock_ - time); }
    // A counter for looping animations, which goes up `per_second` times a second.
    int frame_counter(double per_second) const;
    ActorAnimation animation_of(game::ActorId id) const;
    float since_hit_confirmed() const { return since(hit_confirmed_); }
    // How far the ball has rolled in pixels, and the direction in which it last moved.
    float ball_rolled() const { return ball_rolled_; }
    Angle ball_heading() const { return ball_heading_; }

    const Particles& particles() const { return particles_; }
    const std::vector<Beam>& beams() const { return beams_; }
    const std::vector<DamageIndicator>& damage_indicators() const { return damage_indicators_; }

private:
    void on_effect(const client::Effect& effect, const client::Scene& scene, Camera& camera);
    void on_shot(const client::Effect& effect, const client::Scene& scene, Camera& camera);
    void on_death(const client::Effect& effect, float nearness, Camera& camera);
    void add_explosions(Vec2f centre, int count, float speed);
    void add_confetti(const Strip& confetti, Vec2f centre);
    void add_floor_mark(const Strip& strip, Vec2f place);
    void animate_movement(const client::SceneActor& actor);
    Vec2f scatter(float speed);

    Particles particles_;
    std::map<game::ActorId, ActorAnimation> animations_;
    std::vector<Beam> beams_;
    std::vector<DamageIndicator> damage_indicators_;
    double clock_ = 0;
    double hit_confirmed_ = -9;
    float ball_rolled_ = 0;
    Angle ball_heading_;
    Rng rng_;
};

}  // namespace shrapnel::ui
