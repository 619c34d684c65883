// Byte buffers, and their conversions to and from text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shrapnel::inline engine {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline void append(Bytes& bytes, ByteView more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

std::string to_hex(ByteView bytes);
// Fills `out`. Returns false unless `text` is exactly that many bytes in hexadecimal.
bool from_hex(std::string_view text, std::span<std::uint8_t> out);

}  // namespace shrapnel::inline engine
