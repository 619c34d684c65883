#include "ui/key_variable.hpp"

#include "engine/spelling.hpp"
#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

constexpr int first_key = 4;
constexpr int last_key = static_cast<int>(Key::wheel_down);
constexpr int first_button = static_cast<int>(Key::pad_a);
constexpr int last_button = static_cast<int>(Key::pad_right_trigger);

// Each entry is the USB usage number of a key, and the names of that key and of those with the next numbers.
constexpr std::array<std::pair<int, std::string_view>, 6> runs{{
    {4,
     "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter escape backspace tab "
     "space "
     "minus equals leftbracket rightbracket backslash hash semicolon quote grave comma period slash capslock "
     "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {73, "insert home pageup delete end pagedown right left down up"},
    {89, "kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp0"},
    {224, "lctrl lshift lalt lsuper rctrl rshift ralt rsuper"},
    {512, "mouse1 mouse3 mouse2 mouse4 mouse5 wheelup wheeldown"},
    {first_button,
     "pad_a pad_b pad_x pad_y pad_back pad_guide pad_start pad_ls pad_rs pad_lb pad_rb pad_up pad_down "
     "pad_left pad_right pad_lt pad_rt"},
}};

}  // namespace

std::string key_name(Key key) {
    const int number = static_cast<int>(key);
    for (const auto& [first, words] : runs) {
        const auto names = split(words, ' ');
        if (number >= first && number - first < std::ssize(names)) return std::string{names[number - first]};
    }
    return fmt::format("key{}", number);
}

Result<> KeyVariable::set(std::string_view text) {
    const std::string wanted = lower_ascii(trim(text));
    const bool gamepad = is_gamepad_button(**this);
    for (int number = gamepad ? first_button : first_key; number <= (gamepad ? last_button : last_key);
         ++number) {
        if (key_name(static_cast<Key>(number)) != wanted) continue;
        store(static_cast<Key>(number));
        return {};
    }
    return fail("{} must be {}{}", about().name, range(), did_you_mean(wanted, choices()));
}

std::string KeyVariable::range() const {
    return is_gamepad_button(**this)
               ? "a gamepad's button, such as pad_a, pad_lb or pad_rt"
               : "a key as a US keyboard names its place, mouse1 to mouse5, wheelup or wheeldown";
}

std::vector<std::string> KeyVariable::choices() const {
    std::vector<std::string> all;
    for (const auto& [first, words] : runs) {
        if (is_gamepad_button(static_cast<Key>(first)) != is_gamepad_button(**this)) continue;
        for (const std::string_view name : split(words, ' ')) all.emplace_back(name);
    }
    return all;
}

}  // namespace shrapnel::ui
