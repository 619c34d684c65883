// Numbers as the screens put them into words.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace shrapnel::ui {

// For a noun whose plural ends in "s".
inline std::string noun_for(std::int64_t count, std::string_view noun) {
    return fmt::format("{}{}", noun, count == 1 ? "" : "s");
}

// Such as "1 frag" or "2 frags".
inline std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}", count, noun_for(count, noun));
}

}  // namespace shrapnel::ui
