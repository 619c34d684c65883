// Prints the bytes of heap that a server holds for a match of scripted clients, in virtual time. Memory that
// is reserved and not yet used counts too.
//
// Usage: crowd_memory MAP_FILE PLAYERS
#include "platform/disk.hpp"
#include "support/crowd.hpp"
#include "support/heap_count.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): a bad argument may end a benchmark.
int main(int count, char** arguments) {
    using namespace shrapnel;
    if (count != 3) {
        fmt::print(stderr, "usage: crowd_memory MAP_FILE PLAYERS\n");
        return 2;
    }
    const platform::Disk disk;
    content::MapLibrary library{disk, {"assets/maps"}};
    server::MatchConfig config = test::match_config("yard");
    config.level = library.open(arguments[1]).value();

    std::int64_t held = -test::heap_count().bytes_held;
    test::Arena arena{{.variables = {{"sv_max_players", "4096"}, {"sv_max_per_ip", "0"}}}};
    arena.server.rounds().change_map(config);
    held += test::heap_count().bytes_held;
    arena.around_server = [&held](const std::function<void()>& work) {
        held -= test::heap_count().bytes_held;
        work();
        held += test::heap_count().bytes_held;
    };
    test::join_crowd(arena, std::stoi(arguments[2]), {&library});
    fmt::print("{} bytes for {} players\n", held, arena.server.sessions().size());
}
