// How many seeds a long sweep plays.
#pragma once

namespace shrapnel::test {

// Sanitizers slow a match several times over, and look for faults that the first few seeds reach as well as
// the rest. So a sanitized build plays a fifth of the seeds, and every other build plays them all. The rate
// of a rare event can be judged only where all are played.
#ifdef SHRAPNEL_SANITIZED
constexpr bool plays_every_seed = false;
#else
constexpr bool plays_every_seed = true;
#endif

constexpr int seed_count(int all) {
    return plays_every_seed ? all : all / 5;
}

}  // namespace shrapnel::test
