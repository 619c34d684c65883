#include "protocol/snapshot.hpp"

namespace shrapnel::protocol {

OwnState own_state(const game::World& world, EntityId player) {
    const auto* respawn = world.entities.find<game::Respawn>(player);
    return {world.entities.get<game::Body>(player), world.entities.get<game::Health>(player),
            world.entities.get<game::Gun>(player),
            respawn ? static_cast<std::int32_t>(respawn->at - world.tick) : 0};
}

}  // namespace shrapnel::protocol
