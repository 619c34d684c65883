// Draws everyone and everything else in the past, and gives out their effects when that moment comes.
#pragma once

#include "client/play/replica.hpp"
#include "client/scene.hpp"

namespace shrapnel::client {

class Others {
public:
    explicit Others(const game::Rules& rules) : rules_{rules}, cover_(rules.map->things.size()) {}

    // What the props keep out, by the newest word of them. Doors open by the same rule as on the server, for
    // whoever is drawn near them, so the own player never waits for one.
    const std::vector<game::Cover>& cover() const { return cover_; }
    void update_cover(const Replica& replica, Tick newest, const game::View& view,
                      const protocol::OwnState& own, Effects& effects);

    void reveal(const game::View& view, const Replica& replica, Effects& effects);
    void draw(const game::View& view, const Replica& replica, game::Team own_team, Scene& scene) const;

private:
    const game::Rules& rules_;
    std::vector<game::Cover> cover_;
    std::optional<Tick> revealed_;
    std::vector<game::Cover> cover_before_;
};

}  // namespace shrapnel::client
