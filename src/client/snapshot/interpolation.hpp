// Draws everyone and everything else in the past, and gives out their effects when that moment comes.
#pragma once

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {

class Interpolator {
public:
    explicit Interpolator(const game::Rules& rules) : rules_{rules}, cover_(rules.map->map_objects.size()) {}

    // What the props keep out, by the newest word of them. Doors open by the same rule as on the server, for
    // whoever is drawn near them, so the own player never waits for one.
    const std::vector<game::Cover>& cover() const { return cover_; }
    void update_cover(const SnapshotBuffer& replica, Tick newest, const game::ViewTime& view,
                      const protocol::OwnState& own, Effects& effects);

    void reveal(const game::ViewTime& view, const SnapshotBuffer& replica, Effects& effects);
    void draw(const game::ViewTime& view, const SnapshotBuffer& replica, game::Team own_team,
              Scene& scene) const;

private:
    const game::Rules& rules_;
    std::vector<game::Cover> cover_;
    std::optional<Tick> revealed_;
    std::vector<game::Cover> cover_before_;
};

}  // namespace shrapnel::client
