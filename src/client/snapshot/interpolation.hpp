// Entity interpolation. Every actor but the own player is drawn in the recent past, between two snapshots
// that have both arrived.
//
//   snapshots    96 -------- 99 -------- (102 lost) -------- 105 -------- 108 (on its way)
//                             |<------------- blend ---------->|
//                                     ^ the moment that is drawn
//
// So an actor is drawn on a line between two positions that it really had, and a lost snapshot only widens
// the blend. When no later snapshot has come, motion is extrapolated for two frames and then stops. Each
// usercmd carries the same ViewTime that is drawn here, so the server's lag compensation rewinds to what the
// player saw. Deaths, spawns and rolls have their effects when they are drawn, not when they are received.
#pragma once

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {

class Interpolator {
public:
    explicit Interpolator(const game::Rules& rules) : rules_{rules}, cover_(rules.map->map_objects.size()) {}

    // What each prop blocks, according to the newest snapshot. Doors are opened by the server's rule, applied
    // to the own player and to everyone as they are drawn, so the own player never waits for a door.
    const std::vector<game::Cover>& cover() const { return cover_; }
    void update_cover(const SnapshotBuffer& snapshots, Tick newest, const game::ViewTime& view,
                      const protocol::OwnState& own, Effects& effects);

    // Adds the effects of the changes that the view has passed since the last call.
    void add_effects(const game::ViewTime& view, const SnapshotBuffer& snapshots, Effects& effects);
    // Adds every actor but the own player to the scene.
    void draw(const game::ViewTime& view, const SnapshotBuffer& snapshots, game::Team own_team,
              Scene& scene) const;

private:
    const game::Rules& rules_;
    std::vector<game::Cover> cover_;
    std::optional<Tick> effects_until_;
    std::vector<game::Cover> cover_before_;
};

}  // namespace shrapnel::client
