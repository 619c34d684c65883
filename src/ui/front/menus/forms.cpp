#include "ui/front/menus/forms.hpp"

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

void address_row(Kit& kit, const ShareAddress& share, std::uint16_t port) {
    const std::string text = share.text(port);
    ImGui::PushID(text.c_str());
    if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    kit.text(share.label(), ink::accent);
    ImGui::SameLine(ImGui::GetCursorPosX() + kit.px(142));
    kit.text(text);
}

}  // namespace

void match_form(Kit& kit) {
    const auto mode = static_cast<game::ModeId>(std::ranges::find(game::mode_names, kit.value("sv_mode")) -
                                                game::mode_names.begin());
    const bool ball = mode == game::ModeId::ball;
    const std::string usual_map = game::usual_maps[index_of(mode)];
    const std::string map = kit.value("sv_map").empty() ? usual_map : kit.value("sv_map");
    kit.label("Mode");
    if (const auto title =
            kit.combo("##mode", mode_titles[index_of(mode)], {mode_titles.begin(), mode_titles.end()})) {
        // Whoever has kept the usual map gets the new mode's, and few maps serve both ball and the rest.
        const std::string name =
            game::mode_names[std::ranges::find(mode_titles, *title) - mode_titles.begin()];
        kit.run({"map", map == usual_map || ball != (name == "ball") ? "" : map, name});
    }
    kit.label("Map");
    if (const auto picked = kit.combo("##map", map, kit.model.maps)) kit.run({"map", *picked});

    const float half = (ImGui::GetContentRegionAvail().x - kit.px(108)) / 2;
    kit.label("Limits");
    ImGui::BeginDisabled(mode == game::ModeId::coop || ball);
    ImGui::SetNextItemWidth(half);
    kit.slider_setting("sv_frag_limit", 0, 60, "%d frags", "any frags");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    kit.slider_setting("sv_time_limit", 0, 30, "%d min", "any time");
    ImGui::EndDisabled();
    kit.label("Bots");
    ImGui::SetNextItemWidth(half);
    kit.slider_setting("sv_bots", 0, 15, "%d", "none");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto skill = kit.combo("##skill", kit.value("sv_bot_skill"),
                                     kit.model.console.variable("sv_bot_skill")->choices())) {
        kit.run({"set", "sv_bot_skill", *skill});
    }
    kit.label("Fill");
    ImGui::SetNextItemWidth(half);
    kit.slider_setting("sv_bot_fill", 0, 16, "bots up to %d", "no filling");
    ImGui::SameLine();
    ImGui::BeginDisabled(mode == game::ModeId::dm || ball);
    kit.check_setting("Friendly fire", "sv_friendly_fire");
    ImGui::EndDisabled();
}

void invitation(Kit& kit) {
    const auto port = kit.model.hosting_port.value_or(
        static_cast<std::uint16_t>(parse_integer(kit.value("sv_port")).value_or(0)));
    if (port == 0) {
        kit.paragraph("A free port is picked when you host; the room shows the addresses.", ink::dim);
        return;
    }
    for (const ShareAddress& share : kit.model.addresses) address_row(kit, share, port);
    kit.paragraph(
        fmt::format("Friends outside your LAN or VPN need your router to forward UDP port {} to this "
                    "machine, and then join your router's public address.",
                    port),
        ink::dim);
}

bool side_buttons(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own) return false;
    bool pressed = false;
    const auto offer = [&](const char* label, const char* side) {
        if (!kit.button(label, -1)) return;
        kit.run({"team", side});
        pressed = true;
    };
    if (is_red_against_blue(match.mode) && own->info.team == game::Team::red) offer("Switch to blue", "blue");
    if (is_red_against_blue(match.mode) && own->info.team == game::Team::blue) offer("Switch to red", "red");
    offer(own->info.wants_to_watch ? "Play" : "Spectate", own->info.wants_to_watch ? "play" : "spectate");
    return pressed;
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
