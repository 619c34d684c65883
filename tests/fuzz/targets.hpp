// The fuzz targets, one for each thing that reads bytes from outside, and the seeds that they start from.
#pragma once

#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "engine/bytes.hpp"

namespace shrapnel::fuzz {

// What an input achieved, such as "moved". A test checks with these that the seeds get deep into the program.
class Milestones {
public:
    void note(std::string_view milestone, bool reached = true) {
        if (reached) reached_.insert(milestone);
    }
    const std::set<std::string_view>& all() const { return reached_; }

private:
    std::set<std::string_view> reached_;
};

// By name. They are made by the game's own code, so they follow every change to a format.
using Seeds = std::map<std::string, Bytes>;

struct Target {
    // It keeps no state from one input to the next, so that a finding can be replayed.
    void (*run)(ByteView input, Milestones& reached);
    Seeds (*seeds)();
};

using Targets = std::map<std::string, Target>;

Targets transport_targets();
Targets match_targets();
Targets file_targets();
Targets state_targets();
Targets checkpoint_targets();

inline Targets all_targets() {
    Targets all = transport_targets();
    all.merge(match_targets());
    all.merge(file_targets());
    all.merge(state_targets());
    all.merge(checkpoint_targets());
    return all;
}

inline void require(bool holds) {
    if (!holds) std::abort();
}

inline Bytes copy_of(ByteView bytes) {
    return {bytes.begin(), bytes.end()};
}

inline Bytes copy_of(std::string_view text) {
    return copy_of(bytes_of(text));
}

}  // namespace shrapnel::fuzz
