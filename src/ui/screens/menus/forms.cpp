#include "ui/screens/menus/forms.hpp"

#include "engine/text.hpp"
#include "ui/mode_traits.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/touch_controls.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {

const game::ModeRow* mode_picker(Widgets& widgets, const char* shown) {
    constexpr auto titles = column(game::mode_table, &game::ModeRow::title);
    const auto title = widgets.combo("##mode", shown, {titles.begin(), titles.end()});
    return title ? find_mode(&game::ModeRow::title, *title) : nullptr;
}

void match_form(Widgets& widgets) {
    const game::ModeRow& mode = *find_mode(&game::ModeRow::name, widgets.value("sv_mode"));
    const std::string usual_map = mode.usual_map;
    const std::string map = widgets.value("sv_map").empty() ? usual_map : widgets.value("sv_map");
    constexpr Vec2f thumbnail{104, 65};
    const Preview* preview = widgets.model.preview_of(map);
    ImGui::BeginGroup();
    widgets.label("Mode");
    ImGui::SetNextItemWidth(-widgets.px(thumbnail.x + 8));
    if (const game::ModeRow* chosen = mode_picker(widgets, mode.title)) {
        // The host's own choice of map is kept if it is likely to suit the new mode. Otherwise that mode's
        // usual map is used.
        const bool suits = chosen->id == mode.id || (!mode.has_own_maps && !chosen->has_own_maps);
        widgets.run({"map", map != usual_map && suits ? map : "", chosen->name});
    }
    widgets.label("Map");
    ImGui::SetNextItemWidth(-widgets.px(thumbnail.x + 8));
    map_picker(widgets, map);
    ImGui::EndGroup();
    ImGui::SameLine();
    draw_preview(widgets, preview, thumbnail);
    if (preview && ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        draw_preview(widgets, preview, Vec2f::of(Preview::max_size));
        if (!preview->problem.empty()) widgets.paragraph(without_controls(preview->problem), colors::bad);
        ImGui::EndTooltip();
    }

    const float half = (ImGui::GetContentRegionAvail().x - widgets.px(108)) / 2;
    widgets.label("Limits");
    ImGui::BeginDisabled(!counts_frags(mode.id));
    ImGui::SetNextItemWidth(half);
    widgets.slider_setting("sv_frag_limit", 0, 60,
                           [](int frags) { return frags == 0 ? "no frag limit" : counted(frags, "frag"); });
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.slider_setting("sv_time_limit", 0, 30, [](int minutes) {
        return minutes == 0 ? "no time limit" : counted(minutes, "minute");
    });
    ImGui::EndDisabled();
    widgets.label("Bots");
    ImGui::SetNextItemWidth(half);
    widgets.slider_setting("sv_bots", 0, 15,
                           [](int bots) { return bots == 0 ? "no bots" : counted(bots, "bot"); });
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto skill = widgets.combo("##skill", widgets.value("sv_bot_skill"),
                                         widgets.model.console.variable("sv_bot_skill")->choices())) {
        widgets.run({"set", "sv_bot_skill", *skill});
    }
    widgets.label("Bot fill");
    ImGui::SetNextItemWidth(half);
    widgets.slider_setting("sv_bot_fill", 0, 16, [](int players) {
        return players == 0 ? "off" : "to " + counted(players, "player");
    });
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_friendly_fire(mode.id));
    widgets.check_setting("Friendly fire", "sv_friendly_fire");
    ImGui::EndDisabled();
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
