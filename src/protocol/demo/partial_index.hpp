// Reads as much of a demo's index as is intact, to describe a file that cannot be played.
#pragma once

#include "protocol/demo/container.hpp"

namespace shrapnel::protocol::demo {

// Like `read_index`, but after a failure `index` keeps the blocks that came before it. It may then have no
// chunk, and its header's offset is 0 if it has no header.
Result<> read_blocks(ByteView file, Index& index);

}  // namespace shrapnel::protocol::demo
