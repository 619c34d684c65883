#pragma once

#include <string>

namespace shrapnel::test {

// `text` with the first `old_part` in it replaced. It throws if there is none.
inline std::string replaced(std::string text, const std::string& old_part, const std::string& new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

}  // namespace shrapnel::test
