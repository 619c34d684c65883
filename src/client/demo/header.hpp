// What a demo says once: the match, its map with the images, and its tuning.
#pragma once

#include "content/level.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client::demo {

struct Header {
    protocol::MatchInfo match;
    content::LevelPtr level;
};

Bytes encode_header(const Header& header);
Result<Header> decode_header(ByteView bytes);

}  // namespace shrapnel::client::demo
