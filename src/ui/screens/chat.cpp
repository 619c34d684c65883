#include "ui/screens/chat.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

std::string speaker_of(const client::ChatLine& line) {
    return line.from ? (line.to_team ? "(team) " : "") + line.from->name + ":" : "";
}

// A long name would leave too little of the line for the text, which then starts below it.
bool text_goes_beside(Widgets& widgets, const client::ChatLine& line, float width) {
    return widgets.measure(speaker_of(line), Font::regular).x < width * 0.6F;
}

float height_of(Widgets& widgets, const client::ChatLine& line, float width) {
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const bool beside = text_goes_beside(widgets, line, width);
    const float indent = line.from && beside ? widgets.measure(speaker_of(line), Font::regular).x +
                                                   ImGui::GetStyle().ItemSpacing.x
                                             : 0;
    return ImGui::CalcTextSize(line.text.c_str(), nullptr, false, width - indent).y + spacing +
           (beside ? 0 : ImGui::GetTextLineHeight() + spacing);
}

void draw_line(Widgets& widgets, const client::ChatLine& line, float opacity) {
    if (line.from) {
        const bool beside = text_goes_beside(widgets, line, ImGui::GetContentRegionAvail().x);
        widgets.paragraph(speaker_of(line), faded(name_color(line.from->color), opacity));
        if (beside) ImGui::SameLine();
    }
    widgets.paragraph(line.text, faded(line.from ? colors::text : colors::dim, opacity));
}

}  // namespace

void Chat::open(bool to_team) {
    to_team_ = to_team;
    open_ = true;
    focus_tries_ = 2;
}

bool Chat::draw_input(Widgets& widgets, const char* hint) {
    if (focus_tries_ > 0) ImGui::SetKeyboardFocusHere();
    focus_tries_ = std::max(focus_tries_ - 1, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
    // The field stops taking characters where the message would be cut.
    const std::size_t spare =
        client::max_chat_characters - std::min(code_points(draft_).size(), client::max_chat_characters);
    const bool entered = widgets.field("chat", hint, draft_, draft_.size() + (spare > 3 ? spare : 3 * spare));
    if (ImGui::IsItemActive()) focus_tries_ = 0;
    if (entered && !trim(draft_).empty())
        widgets.run({to_team_ ? "say_team" : "say", std::exchange(draft_, {})});
    return entered;
}

void Chat::draw_pane(Widgets& widgets, const client::LobbyState& lobby) {
    Widgets::begin_area("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    for (const client::ChatLine& line : lobby.chat) draw_line(widgets, line, 1);
    if (scrolled_to_ != lobby.chat_count || ImGui::IsWindowAppearing()) ImGui::SetScrollHereY(1);
    scrolled_to_ = lobby.chat_count;
    ImGui::EndChild();
    if (draw_input(widgets, to_team_ ? "Say something to your team" : "Say something")) open(false);
    open_ = false;
}

void Chat::draw_overlay(Widgets& widgets, const client::LobbyState& lobby) {
    constexpr Duration shown_for = 9s;
    const auto opacity = [&](const client::ChatLine& line) {
        return open_ ? 1.0F
                     : std::min(static_cast<float>(seconds_in(line.time + shown_for - widgets.model.now)),
                                1.0F);
    };
    auto first = lobby.chat.end() - std::min<std::ptrdiff_t>(std::ssize(lobby.chat), open_ ? 10 : 5);
    while (first != lobby.chat.end() && opacity(*first) <= 0) ++first;
    if (first != lobby.chat.end()) {
        constexpr float width = 420;
        // The chat moves up while upgrades are on offer, so that it does not cover them.
        float bottom = open_ ? 150 : 86;
        if (widgets.model.scene && widgets.model.scene->perks.may_choose) bottom = 200;
        ImGui::SetNextWindowBgAlpha(0.5F * opacity(lobby.chat.back()));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, widgets.px({10, 8}));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, widgets.px({6, 2}));
        // It cannot scroll, so the oldest lines are left out if they do not fit.
        float room = widgets.px(widgets.room().y - bottom - 48);
        auto oldest = lobby.chat.end();
        for (; oldest != first; --oldest) {
            room -= height_of(widgets, *(oldest - 1), widgets.px(width - 20));
            if (room < 0) break;
        }
        const Panel panel =
            widgets.panel("chat lines", {{0, 1}, {16, -bottom}}, {width, 0}, PanelStyle::overlay);
        std::for_each(oldest, lobby.chat.end(),
                      [&](const client::ChatLine& line) { draw_line(widgets, line, opacity(line)); });
        ImGui::PopStyleVar(3);
    }
    if (!open_) return;
    const Panel panel = widgets.panel("chat input", {{0, 1}, {16, -86}}, {420, 60}, PanelStyle::on_top);
    if (draw_input(widgets, to_team_ ? "To your team" : "Enter sends, Esc cancels") ||
        (focus_tries_ == 0 && ImGui::IsItemDeactivated()))
        close();
}

}  // namespace shrapnel::ui
