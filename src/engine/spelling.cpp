#include "engine/spelling.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "engine/text.hpp"

namespace shrapnel::inline engine {

std::string case_folded(std::string_view text) {
    std::u32string points = code_points(composed(text));
    for (char32_t& point : points)
        point =
            static_cast<char32_t>(utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(point))));
    return utf8(points);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& edits = table[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            edits = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                              table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits = std::min(edits, table[i - 2][j - 2] + 1);
        }
    }
    return table.back().back();
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
    constexpr std::size_t min_part_letters = 4;
    const std::string typed = lower_ascii(word.substr(0, 64));
    std::vector<std::string> close;
    std::ranges::copy_if(candidates, std::back_inserter(close), [&](const std::string& candidate) {
        return edit_distance(typed, candidate) <= std::max<std::size_t>(candidate.size() / 3, 1) ||
               (typed.size() >= min_part_letters && candidate.find(typed) != std::string::npos);
    });
    return close.empty() ? "" : fmt::format(R"(; did you mean "{}"?)", nearest(typed, close));
}

}  // namespace shrapnel::inline engine
