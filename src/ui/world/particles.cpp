#include "ui/world/particles.hpp"

#include <cmath>

namespace shrapnel::ui {

void Particles::add(const Particle& particle) {
    if (flying_.size() == max_flying) flying_.pop_front();
    flying_.push_back(particle);
}

void Particles::update(const game::Map& map, float seconds) {
    for (Particle& particle : flying_) {
        particle.age += seconds;
        const Vec2f next = particle.position + particle.velocity * seconds;
        if (!particle.stays || !map.solid(game::tile_at(Vec2::pixels(rounded(next)))))
            particle.position = next;
        particle.velocity = particle.velocity * std::exp(-7 * seconds);
        if (particle.stays && particle.age >= particle.lifetime) marks_.push_back(particle);
    }
    std::erase_if(flying_, [](const Particle& particle) { return particle.age >= particle.lifetime; });
    while (marks_.size() > max_marks) marks_.pop_front();
}

void Particles::draw_floor(Canvas& canvas) const {
    for (const Particle& floor_mark : marks_) {
        canvas.sprite(floor_mark.strip, floor_mark.position, {.opacity = 0.65F});
    }
}

void Particles::draw_air(Canvas& canvas) const {
    for (const Particle& particle : flying_) {
        const auto frame =
            static_cast<int>(particle.age / particle.lifetime * static_cast<float>(particle.strip.frames));
        canvas.sprite(particle.strip.frame(frame), particle.position, {particle.direction});
    }
}

}  // namespace shrapnel::ui
