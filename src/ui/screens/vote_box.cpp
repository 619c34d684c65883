#include "ui/screens/vote_box.hpp"

#include "ui/screens/answer_buttons.hpp"

namespace shrapnel::ui {

void draw_vote(Widgets& widgets, const client::VoteView& vote, bool over_fight) {
    if (vote.text.empty()) return;
    ImGui::SetNextWindowBgAlpha(over_fight ? 0.7F : 1);
    const float top = widgets.is_narrow() ? 100 : 64;
    const Panel panel = widgets.panel("vote", {{0, 0}, {12, top}}, {260, 0}, PanelStyle::aside);
    widgets.text(fmt::format("VOTE  •  {} s left", vote.seconds_left), colors::accent, Font::small);
    widgets.paragraph(fmt::format("Shall we {}?", vote.text));
    widgets.text(fmt::format("{} yes, {} no  •  {} needed", vote.yes, vote.no, vote.needed), colors::dim,
                 Font::small);
    if (answer_button(widgets, Answer::yes, "Yes", 110)) widgets.run({"vote", "yes"});
    ImGui::SameLine();
    if (answer_button(widgets, Answer::no, "No", -1)) widgets.run({"vote", "no"});
}

void handle_vote_keys(Widgets& widgets, const client::VoteView& vote) {
    const auto answer = vote.text.empty() ? std::nullopt : pressed_answer(widgets.model.input);
    if (answer) widgets.run({"vote", answer == Answer::yes ? "yes" : "no"});
}

}  // namespace shrapnel::ui
