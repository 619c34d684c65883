#include "engine/console/prompt.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::inline engine {

void History::remember(const std::string& line, const Console& console) {
    constexpr std::size_t max_lines = 100;
    recalled_ = -1;
    if (trim(line).empty() || console.is_secret(line)) return;
    std::erase(lines_, line);
    lines_.push_front(line);
    if (lines_.size() > max_lines) lines_.pop_back();
}

std::string History::recall(bool older) {
    recalled_ = std::clamp(recalled_ + (older ? 1 : -1), -1, static_cast<int>(lines_.size()) - 1);
    return recalled_ < 0 ? "" : lines_[recalled_];
}

Completion Completion::of(const std::string& line, const Console& console) {
    Words candidates = console.complete(line);
    if (candidates.empty()) return {line};
    if (candidates.size() == 1) return {candidates[0] + " "};
    std::string common = candidates[0];
    for (std::string& candidate : candidates) {
        common.erase(std::ranges::mismatch(common, candidate).in1, common.end());
        candidate.erase(0, line.rfind(' ') + 1);
    }
    return {common.size() >= line.size() ? common : line, join(candidates, "  ")};
}

}  // namespace shrapnel::inline engine
