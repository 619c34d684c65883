#include "ui/screens/menus/forms.hpp"

#include "ui/mode_traits.hpp"
#include "ui/touch_controls.hpp"

namespace shrapnel::ui {

const game::ModeRow* mode_picker(Widgets& widgets, const char* shown) {
    constexpr auto titles = column(game::mode_table, &game::ModeRow::title);
    const auto title = widgets.combo("##mode", shown, {titles.begin(), titles.end()});
    return title ? find_mode(&game::ModeRow::title, *title) : nullptr;
}

bool team_buttons(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                  float switch_width) {
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own) return false;
    bool pressed = false;
    const auto offer = [&](const char* label, const char* team, float width) {
        if (!widgets.button(label, width)) return;
        widgets.run({"team", team});
        pressed = true;
    };
    const bool is_red = own->info.team == game::Team::red;
    if (is_red_against_blue(match.mode) && (is_red || own->info.team == game::Team::blue)) {
        offer(is_red ? "Switch to blue" : "Switch to red", is_red ? "blue" : "red", switch_width);
        if (switch_width > 0) ImGui::SameLine();
    }
    offer(own->info.wants_to_watch ? "Play" : "Spectate", own->info.wants_to_watch ? "play" : "spectate", -1);
    return pressed;
}

void leave_button(Widgets& widgets) {
    if (widgets.button(widgets.model.hosting_port ? "Stop hosting" : "Leave", -1))
        widgets.run({"disconnect"});
}

std::string key_for(const Widgets& widgets, Action action) {
    const Model& model = widgets.model;
    if (model.input.touch) return TouchControls::label_of(action);
    return model.key_label(*model.settings.binding(action, model.input.gamepad));
}

std::string controls_hint(const Settings& settings, const KeyLabel& label) {
    using enum Action;
    const auto key = [&](Action action) { return label(settings.key(action)); };
    return fmt::format(
        "{} {} {} {} move  •  {} fire  •  {} roll  •  {} swap  •  {} take  •  {} scores  •  {} chat  •  Esc "
        "menu  •  F1 console",
        key(up), key(left), key(down), key(right), key(fire), key(roll), key(swap), key(use), key(scores),
        key(chat));
}

}  // namespace shrapnel::ui
