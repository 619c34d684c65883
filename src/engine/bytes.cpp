#include "engine/bytes.hpp"

#include <fmt/core.h>

#include <charconv>

namespace shrapnel::inline engine {

std::string to_hex(ByteView bytes) {
    std::string text;
    for (const std::uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
    return text;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> out) {
    if (text.size() != out.size() * 2) return false;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const char* digits = &text[i * 2];
        if (std::from_chars(digits, digits + 2, out[i], 16).ptr != digits + 2) return false;
    }
    return true;
}

}  // namespace shrapnel::inline engine
