// What a demo says once: the match, its map with the images, and its tuning.
#pragma once

#include "content/library.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client::demo {

struct Header {
    protocol::MatchInfo match;
    content::LevelPtr level;
};

// It reads the tilesets' images. One that cannot be read is left out.
Bytes encode_header(const Header& header, const Files& files);
Result<Header> decode_header(ByteView bytes);

}  // namespace shrapnel::client::demo
