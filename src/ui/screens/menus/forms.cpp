#include "ui/screens/menus/forms.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "ui/mode_traits.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

void address_row(Widgets& widgets, const char* label, const std::string& text) {
    ImGui::PushID(text.c_str());
    if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    widgets.text(label, colors::accent);
    ImGui::SameLine(0, std::max(widgets.px(76) - widgets.measure(label, Font::regular).x, widgets.px(8)));
    widgets.paragraph(text);
}

void router_rows(Widgets& widgets, std::uint16_t port) {
    using enum PortMappingStatus::State;
    widgets.check_setting("Open my router's port", "net_upnp");
    const PortMappingStatus& status = widgets.model.router;
    if (status.state == open) address_row(widgets, "Internet", status.text);
    if (status.state == asking) widgets.text("Asking the router...", colors::dim);
    if (status.state == failed) widgets.paragraph(status.text, colors::bad, Font::small);
    if (status.state != off) return;
    widgets.paragraph(widgets.value("net_upnp") == "1"
                          ? "The router is asked when you host."
                          : fmt::format("Friends outside your LAN or VPN need this, or {} forwarded by hand.",
                                        port == 0 ? "the UDP port" : fmt::format("UDP port {}", port)),
                      colors::dim, Font::small);
}

}  // namespace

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

void draw_share_addresses(Widgets& widgets) {
    if (widgets.model.hosting && !widgets.model.hosting_port) {
        widgets.paragraph("This game is private. To play with friends, leave it and choose Host.",
                          colors::dim);
        return;
    }
    widgets.text("FOR YOUR FRIENDS", colors::dim, Font::small);
    const auto port = widgets.model.hosting_port.value_or(
        static_cast<std::uint16_t>(parse_integer(widgets.value("sv_port")).value_or(0)));
    if (port == 0) {
        widgets.paragraph("A free port is picked when you host.", colors::dim);
    } else {
        for (const ShareAddress& share : widgets.model.addresses)
            address_row(widgets, share.label(), share.text(port));
    }
    if (!widgets.model.server_key.empty()) address_row(widgets, "Key", widgets.model.server_key);
    router_rows(widgets, port);
}

bool team_buttons(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own) return false;
    bool pressed = false;
    const auto offer = [&](const char* label, const char* team) {
        if (!widgets.button(label, -1)) return;
        widgets.run({"team", team});
        pressed = true;
    };
    if (is_red_against_blue(match.mode) && own->info.team == game::Team::red) offer("Switch to blue", "blue");
    if (is_red_against_blue(match.mode) && own->info.team == game::Team::blue) offer("Switch to red", "red");
    offer(own->info.wants_to_watch ? "Play" : "Spectate", own->info.wants_to_watch ? "play" : "spectate");
    return pressed;
}

void leave_button(Widgets& widgets) {
    if (widgets.button(widgets.model.hosting_port ? "Stop hosting" : "Leave", -1))
        widgets.run({"disconnect"});
}

std::string key_for(const Widgets& widgets, Action action) {
    const Model& model = widgets.model;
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
