// Compresses bytes against an earlier version of them, which both ends have.
#pragma once

#include <optional>

#include "engine/bytes.hpp"

namespace shrapnel::protocol {

// `base` may be empty.
Bytes pack_delta(ByteView bytes, ByteView base);
// Returns nothing if `delta` is damaged, or holds more than `max_bytes`.
std::optional<Bytes> unpack_delta(ByteView delta, ByteView base, std::size_t max_bytes);

}  // namespace shrapnel::protocol
