#include "game/campaign/upgrades.hpp"

#include <numeric>

#include "game/modes/party.hpp"

namespace shrapnel::game {
namespace {

// Makes no offer once fewer than three upgrades are left to take.
void make_offer(Rng& rng, Perks& perks) {
    BoundedList<Perk, all_perks.size()> open;
    for (const Perk perk : all_perks) {
        if (perks.level(perk) < row_of(perk).most) open.push_back(perk);
    }
    if (open.size() < perks.offer.size()) return;
    for (std::int32_t place = 0; place < std::ssize(perks.offer); ++place) {
        std::swap(open[place], open[rng.between(place, static_cast<std::int32_t>(open.size()) - 1)]);
        perks.offer[place] = open[place];
    }
    perks.may_choose = true;
}

}  // namespace

std::int32_t offer_upgrades(World& world, const Rules& rules, std::int32_t due, bool hurry) {
    std::int32_t choosing = 0;
    world.each_player([&](EntityId player, const Actor&, const Body&) {
        auto& perks = world.entities.get<Perks>(player);
        const std::uint8_t choice = world.entities.get<Usercmd>(player).controls.presses.choice;
        if (perks.may_choose && (choice != 0 || hurry))
            take_upgrade(world, rules, player, perks.offer[choice == 0 ? 0 : choice - 1]);
        if (!perks.may_choose && std::accumulate(perks.levels.begin(), perks.levels.end(), 0) < due)
            make_offer(world.rng, perks);
        choosing += perks.may_choose ? 1 : 0;
    });
    return choosing;
}

}  // namespace shrapnel::game
