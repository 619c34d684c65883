// Prints the hash that a seeded match of each mode ends with. scripts/determinism compares compilers by it.
#include <cstdio>

#include "support/memory_files.hpp"
#include "support/seeded_match.hpp"
#include "support/state_hash.hpp"

int main() try {
    using namespace shrapnel;
    for (std::size_t mode = 0; mode < game::mode_names.size(); ++mode) {
        const std::uint64_t hash = test::with_seeded_match(
            test::MemoryFiles::assets(), static_cast<game::ModeId>(mode), 7, [](auto match) {
                auto world = match.start();
                for (int tick = 0; tick < 90 * ticks_per_second; ++tick)
                    match.step(world, match.next_input(world));
                return test::hash_of(world);
            });
        fmt::print("{} {:016x}\n", game::mode_names[mode], hash);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
