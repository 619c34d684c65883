// The fields of Valve's protocols: little-endian numbers, and text that ends with a zero.
#pragma once

#include <algorithm>

#include "engine/bytes.hpp"

namespace shrapnel::protocol {

inline void put_number(Bytes& bytes, std::uint32_t value, int size = 4) {
    for (int at = 0; at < size; ++at) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * at)));
}

inline void put_text(Bytes& bytes, std::string_view text) {
    append(bytes, bytes_of(text.substr(0, text.find('\0'))));
    bytes.push_back(0);
}

// Reads a number from the first four bytes.
inline std::uint32_t number_at(ByteView bytes) {
    return std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 |
           std::uint32_t{bytes[3]} << 24;
}

}  // namespace shrapnel::protocol
