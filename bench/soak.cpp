// A virtual day of joins, leaves and map changes. It prints the heap that is held after each hour, with
// nobody on the server, and fails if the last is more than 0.5% over the second.
#include <cstdio>

#include "support/churn.hpp"
#include "support/heap_count.hpp"

int main() try {
    using namespace shrapnel;
    test::Arena arena{{.link = test::good_link, .variables = {{"sv_bots", "2"}}}};
    Rng rng{1};
    const Time start = arena.now();
    std::array<std::int64_t, 25> held{};
    for (std::size_t hour = 1; hour < held.size(); ++hour) {
        while (arena.now() < start + hour * 1h) test::churn(arena, rng);
        held[hour] = test::heap_count().bytes_held;
        fmt::print("hour {:>2}: {} KiB, {} frames\n", hour, held[hour] / 1024,
                   arena.server.counters().frames);
    }
    return held.back() > held[2] * 1005 / 1000 ? 1 : 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
