#include "ui/screens/menus/mode_page.hpp"

#include "engine/text.hpp"
#include "ui/screens/menus/campaign_form.hpp"
#include "ui/screens/menus/match_form.hpp"
#include "ui/screens/menus/mode_cards.hpp"
#include "ui/screens/menus/share_panel.hpp"

namespace shrapnel::ui {
namespace {

bool asks_for_bots(const Widgets& widgets) {
    return widgets.value("sv_bots") != "0" || parse_integer(widgets.value("sv_bot_fill")).value_or(0) > 1;
}

std::string play_label(const Widgets& widgets, game::ModeId mode) {
    if (!is_against_the_horde(mode)) return "Play against bots";
    if (!is_campaign(mode)) return "Play with bots";
    if (const game::Run* run = chosen_run(widgets))
        return fmt::format("Continue at level {}", run->level + 1);
    return asks_for_bots(widgets) ? "Play with bots" : "Play alone";
}

// `play` and `host` fall back to the default mode if the saved one does not load. So a saved run is first
// loaded by `continue`, which says what is wrong with it.
void start_server(Widgets& widgets, const char* command) {
    if (is_campaign(chosen_mode(widgets).id)) {
        forget_missing_run(widgets);
        if (const game::Run* run = chosen_run(widgets)) widgets.run({"continue", content::name_of(*run)});
    }
    widgets.run({command});
}

// Returns false if Back was pressed.
bool draw_mode_banner(Widgets& widgets) {
    const game::ModeRow& mode = chosen_mode(widgets);
    draw_mode_picture(widgets, mode.id, widgets.place({middle, {-480, -240}}), {312, 176});
    const Panel panel = widgets.panel("banner", {middle, {162, -152}}, {636, 176});
    widgets.text(mode.title, colors::text, Font::title);
    widgets.text(tagline_of(mode.id), colors::dim);
    ImGui::Dummy(widgets.px({0, 8}));
    // The button keeps its id, and so the focus, when its label changes.
    if (widgets.main_button((play_label(widgets, mode.id) + "###play").c_str(), 470))
        start_server(widgets, "play");
    ImGui::SameLine();
    widgets.push_font(Font::heading);
    const bool back = widgets.button("Back", -1);
    ImGui::PopFont();
    const bool adds_bots = !is_campaign(mode.id) && !asks_for_bots(widgets);
    widgets.text(
        adds_bots ? "Starts at once, in private. Bots fill the empty places." : "Starts at once, in private.",
        colors::dim, Font::small);
    return !back;
}

void draw_match_settings(Widgets& widgets) {
    const Panel panel = widgets.panel("settings", {middle, {-243, 138}}, {474, 388});
    widgets.heading(is_campaign(chosen_mode(widgets).id) ? "YOUR RUN" : "THE MATCH");
    lobby_match_form(widgets);
}

}  // namespace

bool ModePage::draw(Widgets& widgets) {
    const bool stays = draw_mode_banner(widgets);
    draw_match_settings(widgets);
    draw_host(widgets);
    editing_ = ImGui::IsAnyItemActive();
    return stays;
}

void ModePage::draw_host(Widgets& widgets) {
    const Panel panel = widgets.panel("host", {middle, {243, 138}}, {474, 388});
    widgets.heading("PLAY WITH FRIENDS");
    widgets.label("Password");
    ImGui::SetNextItemWidth(widgets.px(190));
    widgets.text_setting("sv_password", "none", ImGuiInputTextFlags_Password);
    ImGui::SameLine(0, widgets.px(18));
    widgets.text("Port", colors::dim);
    ImGui::SameLine();
    draw_port(widgets);
    ImGui::Spacing();
    if (widgets.main_button("Host")) {
        if (port_ != widgets.value("sv_port")) widgets.run({"set", "sv_port", port_});
        start_server(widgets, "host");
    }
    ImGui::Spacing();
    Widgets::begin_area("addresses");
    draw_share_addresses(widgets);
    ImGui::EndChild();
}

// A half-typed number is not the port that is meant, so the variable is set only when the field loses focus.
void ModePage::draw_port(Widgets& widgets) {
    if (!editing_port_) port_ = widgets.value("sv_port");
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.field("port", "", port_, 5, ImGuiInputTextFlags_CharsDecimal);
    editing_port_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) widgets.run({"set", "sv_port", port_});
}

}  // namespace shrapnel::ui
