// The start of a demo: the match, its map with the images, and its tuning.
#pragma once

#include "client/views.hpp"
#include "content/level.hpp"

namespace shrapnel::client::demo {

struct Header {
    MatchView match;
    content::LevelPtr level;
};

Bytes encode_header(const Header& header);
Result<Header> decode_header(ByteView bytes);

}  // namespace shrapnel::client::demo
