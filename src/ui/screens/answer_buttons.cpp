#include "ui/screens/answer_buttons.hpp"

#include "ui/rebinding.hpp"

namespace shrapnel::ui {

bool answer_button(Widgets& widgets, Answer answer, const char* title, float width) {
    const InputState& input = widgets.model.input;
    const bool yes = answer == Answer::yes;
    const Key on_keyboard = yes ? Key::f5 : Key::f6;
    const Key on_gamepad = yes ? vote_yes_button : vote_no_button;
    const std::string hint =
        input.touch ? ""
                    : fmt::format(" ({})", widgets.model.key_label(input.gamepad ? on_gamepad : on_keyboard));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(yes ? colors::good : Color::rgb(0xffa094)));
    const bool clicked =
        widgets.button(fmt::format("{}{}###{}", title, hint, yes ? "yes" : "no").c_str(), width);
    ImGui::PopStyleColor();
    widgets.add_hud_target({.low = ImGui::GetItemRectMin(), .high = ImGui::GetItemRectMax(), .click = {}});
    return clicked;
}

std::optional<Answer> pressed_answer(const InputState& input) {
    if (input.pressed.has(Key::f5) || input.pressed.has(vote_yes_button)) return Answer::yes;
    if (input.pressed.has(Key::f6) || input.pressed.has(vote_no_button)) return Answer::no;
    return std::nullopt;
}

}  // namespace shrapnel::ui
