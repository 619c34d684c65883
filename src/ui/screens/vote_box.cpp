#include "ui/screens/vote_box.hpp"

#include "ui/rebinding.hpp"

namespace shrapnel::ui {
namespace {

void answer_button(Widgets& widgets, const char* title, const char* answer, Key key, Color color,
                   float width) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    const std::string hint =
        widgets.model.input.touch ? "" : fmt::format(" ({})", widgets.model.key_label(key));
    const std::string label = fmt::format("{}{}###{}", title, hint, answer);
    if (widgets.button(label.c_str(), width)) widgets.run({"vote", answer});
    ImGui::PopStyleColor();
    widgets.add_hud_target({.low = ImGui::GetItemRectMin(), .high = ImGui::GetItemRectMax(), .click = {}});
}

}  // namespace

void draw_vote(Widgets& widgets, const client::VoteView& vote, bool over_fight) {
    if (vote.text.empty()) return;
    const bool gamepad = widgets.model.input.gamepad;
    ImGui::SetNextWindowBgAlpha(over_fight ? 0.7F : 1);
    const float top = widgets.is_narrow() ? 100 : 64;
    const Panel panel = widgets.panel("vote", {{0, 0}, {12, top}}, {260, 0}, PanelStyle::aside);
    widgets.text(fmt::format("VOTE  •  {} s left", vote.seconds_left), colors::accent, Font::small);
    widgets.paragraph(fmt::format("Shall we {}?", vote.text));
    widgets.text(fmt::format("{} yes, {} no  •  {} needed", vote.yes, vote.no, vote.needed), colors::dim,
                 Font::small);
    answer_button(widgets, "Yes", "yes", gamepad ? vote_yes_button : Key::f5, colors::good, 110);
    ImGui::SameLine();
    answer_button(widgets, "No", "no", gamepad ? vote_no_button : Key::f6, Color::rgb(0xffa094), -1);
}

void handle_vote_keys(Widgets& widgets, const client::VoteView& vote) {
    const KeySet& pressed = widgets.model.input.pressed;
    const bool under_way = !vote.text.empty();
    if (pressed.has(Key::f5) || (under_way && pressed.has(vote_yes_button))) {
        widgets.run({"vote", "yes"});
    } else if (pressed.has(Key::f6) || (under_way && pressed.has(vote_no_button))) {
        widgets.run({"vote", "no"});
    }
}

}  // namespace shrapnel::ui
