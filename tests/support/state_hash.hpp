// Hashes of a world's serialized fields, on which neither padding nor the compiler has any effect.
#pragma once

#include "net/bit_stream.hpp"
#include "protocol/rollback.hpp"
#include "protocol/world_state.hpp"

namespace shrapnel::test {

// A stream that mixes each field into a hash, in place of writing it.
class HashingStream : public net::Stream<HashingStream> {
public:
    static constexpr bool fills = false;

    HashingStream() = default;

    void fixed_width(std::uint64_t value, std::uint64_t /*max*/) { hash = Rng{hash ^ value}.next(); }
    void variable_width(std::uint64_t value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

    std::uint64_t hash = 0;
};

// A stream that does not fill never changes what it is given.
inline std::uint64_t hash_of(const game::World& world) {
    HashingStream stream;
    protocol::world_state::serialize(stream, const_cast<game::World&>(world));
    return stream.hash;
}

template <typename State>
    requires requires(State state, HashingStream stream) { state.serialize(stream); }
std::uint64_t hash_of(const State& state) {
    HashingStream stream;
    const_cast<State&>(state).serialize(stream);
    return stream.hash;
}

inline std::uint64_t hash_of(const game::ball::World& world) {
    return hash_of(protocol::BallState{world});
}

}  // namespace shrapnel::test
