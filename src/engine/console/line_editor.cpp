#include "engine/console/line_editor.hpp"

#include <algorithm>
#include <bit>

#include "engine/text.hpp"

namespace shrapnel::inline engine {

std::size_t LineEditor::next_key_size() const {
    constexpr std::size_t longest_sequence = 16;
    if (pending_.empty()) return 0;
    auto size =
        static_cast<std::size_t>(std::clamp(std::countl_one(static_cast<std::uint8_t>(pending_[0])), 1, 4));
    if (pending_[0] == '\x1b') {
        size = pending_.size() > 1 && (pending_[1] == '[' || pending_[1] == 'O') ? 3 : 2;
        while (size >= 3 && size <= pending_.size() && size < longest_sequence && pending_[size - 1] < '@')
            ++size;
    }
    return size <= pending_.size() ? size : 0;
}

Words LineEditor::feed(std::string_view bytes) {
    pending_ += bytes;
    Words lines;
    for (std::size_t size = next_key_size(); size > 0; size = next_key_size()) {
        if (pending_[0] == '\n' || pending_[0] == '\r') {
            history_.remember(lines.emplace_back(utf8(line_)), console_);
            replace("");
        } else {
            press(std::string_view{pending_}.substr(0, size));
        }
        pending_.erase(0, size);
    }
    return lines;
}

void LineEditor::replace(const std::string& line) {
    line_ = code_points(line);
    cursor_ = line_.size();
}

void LineEditor::erase(std::size_t from, std::size_t to) {
    line_.erase(from, to - from);
    cursor_ = from;
}

void LineEditor::press(std::string_view key) {
    const auto is = [&](auto... names) { return ((key == names) || ...); };
    const std::size_t left = cursor_ - std::min<std::size_t>(cursor_, 1);
    const std::size_t right = std::min(cursor_ + 1, line_.size());
    if (is("\x1b[D", "\x1bOD", "\x02")) cursor_ = left;
    if (is("\x1b[C", "\x1bOC", "\x06")) cursor_ = right;
    if (is("\x1b[H", "\x1bOH", "\x1b[1~", "\x01")) cursor_ = 0;
    if (is("\x1b[F", "\x1bOF", "\x1b[4~", "\x05")) cursor_ = line_.size();
    if (is("\x1b[A", "\x1bOA", "\x10")) replace(history_.recall(true));
    if (is("\x1b[B", "\x1bOB", "\x0e")) replace(history_.recall(false));
    if (is("\x7f", "\b")) erase(left, cursor_);
    if (is("\x1b[3~", "\x04")) erase(cursor_, right);
    if (is("\x15")) erase(0, cursor_);
    if (is("\x0b")) erase(cursor_, line_.size());
    if (is("\x17") && cursor_ > 0) erase(line_.rfind(U' ', line_.find_last_not_of(U' ', left)) + 1, cursor_);
    if (is("\t")) {
        const Completion completion = Completion::of(utf8(line_), console_);
        if (!completion.choices.empty()) log_.answer("{}", completion.choices);
        replace(completion.line);
    }
    if (without_controls(key) == key && line_.size() < max_characters)
        line_.insert(cursor_++, code_points(key));
}

std::string LineEditor::drawing(std::size_t columns) const {
    std::u32string shown = line_;
    if (console_.is_secret(utf8(line_))) {
        std::size_t name_end = 1;
        while (!console_.is_secret(utf8(line_.substr(0, name_end)))) ++name_end;
        name_end = std::min(line_.find_first_of(U" =:;\"", name_end), line_.size());
        std::fill(shown.begin() + static_cast<std::ptrdiff_t>(std::min(name_end + 1, shown.size())),
                  shown.end(), U'*');
    }
    // A long line scrolls. A character may be two cells wide.
    const bool plain = std::ranges::all_of(shown, [](char32_t point) { return point < 0x1100; });
    const std::size_t visible = (std::max<std::size_t>(columns, 8) - 3) / (plain ? 1 : 2);
    const std::size_t first = cursor_ - std::min(cursor_, visible);
    return fmt::format("> {}\r> {}", utf8(shown.substr(first, visible)),
                       utf8(shown.substr(first, cursor_ - first)));
}

}  // namespace shrapnel::inline engine
