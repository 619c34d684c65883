#include "engine/console/variable.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

tl::unexpected<std::string> refuse(const Variable& variable, std::string_view text) {
    return fail("{} must be {}, not \"{}\"", variable.about().name, variable.range(),
                clean_line(text, 40, 160));
}

}  // namespace

Result<> IntVariable::set(std::string_view text) {
    const auto number = parse_integer(trim(text));
    if (!number || *number < min_ || *number > max_) return refuse(*this, text);
    store(static_cast<int>(*number));
    return {};
}

std::string IntVariable::text() const {
    return std::to_string(**this);
}

std::string IntVariable::range() const {
    return min_ == max_ ? std::to_string(min_) : fmt::format("a whole number from {} to {}", min_, max_);
}

Result<> BoolVariable::set(std::string_view text) {
    const std::string word = lower_ascii(trim(text));
    const bool on = word == "1" || word == "true" || word == "on" || word == "yes";
    if (!on && word != "0" && word != "false" && word != "off" && word != "no") return refuse(*this, text);
    store(on);
    return {};
}

Result<> TextVariable::set(std::string_view text) {
    std::string line = without_controls(text);
    // The text is left out of the message: it may be a password.
    if (line.size() > max_bytes_) return fail("{} must be {}", about().name, range());
    store(std::move(line));
    return {};
}

std::string TextVariable::range() const {
    return fmt::format("text of up to {} bytes", max_bytes_);
}

Result<> ChoiceVariable::set(std::string_view text) {
    const auto choice = std::ranges::find(choices_, lower_ascii(trim(text)));
    if (choice == choices_.end()) return refuse(*this, text);
    store(*choice);
    return {};
}

std::string ChoiceVariable::range() const {
    return (choices_.size() > 1 ? "one of " : "") + join(choices_, ", ");
}

std::size_t ChoiceVariable::index() const {
    return static_cast<std::size_t>(std::ranges::find(choices_, **this) - choices_.begin());
}

}  // namespace shrapnel::inline engine
