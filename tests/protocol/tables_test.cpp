// A row's position in the table of modes or of weapons is its number on the wire and in demos.
#include <gmock/gmock.h>

#include <span>

#include "game/modes/mode_table.hpp"
#include "game/weapon_table.hpp"

namespace shrapnel::protocol {
namespace {

using testing::ElementsAreArray;

std::vector<std::string> first_names(std::span<const char* const> names, std::size_t count) {
    return {names.begin(), names.begin() + static_cast<std::ptrdiff_t>(count)};
}

TEST(Tables, TheReleasedModesAndWeaponsKeepTheirNumbers) {
    const std::vector<std::string> modes{"dm", "tdm", "coop", "ball", "campaign", "ctf"};
    EXPECT_THAT(first_names(game::mode_names, modes.size()), ElementsAreArray(modes));
    const std::vector<std::string> weapons{
        "pistol",  "smg",   "shotgun", "rail",   "launcher", "blade",    "bite",      "burst",   "bolt",
        "ring",    "bomb",  "spiral",  "fan",    "fuel",     "ricochet", "rifle",     "minigun", "crossbow",
        "flamer",  "disc",  "rocket",  "hammer", "flak",     "sidearm",  "shockwave", "shard",   "thorn",
        "scatter", "shell", "nip",     "spit",   "spores",   "stream",   "darts",     "zap",     "laser",
        "ram",     "junk",  "magnet",  "bloom",  "venom",    "lasers",   "vortex",    "volley"};
    EXPECT_THAT(first_names(game::weapon_names, weapons.size()), ElementsAreArray(weapons));
}

}  // namespace
}  // namespace shrapnel::protocol
