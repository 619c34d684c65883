#include "ui/screens/menus/match_menu.hpp"

#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/share_panel.hpp"

namespace shrapnel::ui {
namespace {

MenuChoice draw_player_buttons(Widgets& widgets, const client::LobbyState& lobby,
                               const client::MatchView& match) {
    const Model& model = widgets.model;
    MenuChoice choice = MenuChoice::stay;
    if (widgets.main_button("Back to the fight")) choice = MenuChoice::close;
    if (team_buttons(widgets, lobby, match)) choice = MenuChoice::close;
    if (model.console.has_command("record") &&
        widgets.button(model.recording ? "Stop recording" : "Record a demo", -1))
        widgets.run({model.recording ? "stop" : "record"});
    if (widgets.button(model.hosting ? "Players, votes and bans" : "Players and votes", -1))
        choice = MenuChoice::players;
    if (widgets.button("Options", -1)) choice = MenuChoice::options;
    ImGui::Dummy(widgets.px({0, 6}));
    leave_button(widgets);
    if (model.console.has_command("quit") && widgets.button("Quit", -1)) widgets.run({"quit"});
    return choice;
}

// Returns true if the button was pressed. A host who is alone needs none, since the menu pauses their game.
bool draw_pause_button(Widgets& widgets, const client::PauseView& pause) {
    if (pause.cause == client::PauseCause::menu) return false;
    const bool paused = pause.cause == client::PauseCause::command;
    if (!widgets.button(paused ? "End the pause" : "Pause for everybody", -1)) return false;
    widgets.run({paused ? "unpause" : "pause"});
    return true;
}

void draw_host_buttons(Widgets& widgets) {
    if (widgets.button("Restart the round", -1)) widgets.run({"start"});
    if (widgets.button("Reload the map from its files", -1)) widgets.run({"map_reload"});
    if (widgets.button("Bring everyone back to the room", -1)) widgets.run({"room"});
    ImGui::Spacing();
    draw_share_addresses(widgets);
}

}  // namespace

MenuChoice draw_match_menu(Widgets& widgets, const client::LobbyState& lobby,
                           const client::MatchView& match) {
    const bool hosting = widgets.model.hosting;
    const Panel panel = widgets.panel("menu", {middle}, {hosting ? 760.0F : 400.0F, 0}, PanelStyle::on_top);
    widgets.heading(lobby.pause.is_deliberate() ? "MENU  •  PAUSED" : "MENU");
    if (!hosting) return draw_player_buttons(widgets, lobby, match);
    if (!ImGui::BeginTable("columns", 2)) return MenuChoice::stay;
    ImGui::TableSetupColumn("player", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("host", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableNextColumn();
    MenuChoice choice = draw_player_buttons(widgets, lobby, match);
    ImGui::TableNextColumn();
    if (draw_pause_button(widgets, lobby.pause)) choice = MenuChoice::close;
    draw_host_buttons(widgets);
    ImGui::EndTable();
    return choice;
}

}  // namespace shrapnel::ui
