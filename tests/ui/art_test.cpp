#include "ui/world/art.hpp"

#include <gmock/gmock.h>

#include <set>

#include "game/enemy_table.hpp"

namespace shrapnel::ui {
namespace {

class SpriteSheets : public testing::Test {
protected:
    // Expects every frame to lie inside its sheet, in a cell that nothing before it has claimed.
    void claim(const Strip& strip) {
        const Point sheet = sheet_sizes[game::index_of(strip.sheet)];
        for (int frame = 0; frame < strip.frames; ++frame) {
            const Rect cell = strip.cell(frame);
            EXPECT_GE(std::min(cell.corner.x, cell.corner.y), 0);
            EXPECT_LE(cell.corner.x + cell.size.x, sheet.x);
            EXPECT_LE(cell.corner.y + cell.size.y, sheet.y);
            EXPECT_TRUE(claimed.emplace(strip.sheet, cell.corner.x, cell.corner.y).second);
        }
    }

    std::set<std::tuple<Sheet, int, int>> claimed;
};

TEST_F(SpriteSheets, EveryEnemyHasEachPoseAndItsSilhouette) {
    for (const game::EnemyRow& enemy : game::enemy_table) {
        SCOPED_TRACE(enemy.title);
        for (const Point columns : {pose::walk, pose::wind_up, pose::flinch, pose::wreck}) {
            for (const bool flash : {false, true}) claim(pose::of_enemy(enemy.kind, columns, flash));
        }
    }
}

TEST_F(SpriteSheets, EveryCarriedWeaponHasItsOwnSprite) {
    for (const game::Weapon weapon : game::carried_weapons) {
        SCOPED_TRACE(row_of(weapon).name);
        claim(art_of(weapon).sprite);
    }
}

TEST_F(SpriteSheets, EveryPerkHasItsOwnIcon) {
    for (const game::PerkRow& perk : game::perk_table) {
        SCOPED_TRACE(perk.name);
        claim(sprite::of_perk(perk.id));
    }
}

}  // namespace
}  // namespace shrapnel::ui
