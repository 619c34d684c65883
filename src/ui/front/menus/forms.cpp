#include "ui/front/menus/forms.hpp"

#include "engine/text.hpp"
#include "ui/front/menus/map_widgets.hpp"

namespace shrapnel::ui {
namespace {

void address_row(Kit& kit, const char* label, const std::string& text) {
    ImGui::PushID(text.c_str());
    if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    kit.text(label, ink::accent);
    ImGui::SameLine(ImGui::GetCursorPosX() + kit.px(142));
    kit.text(text);
}

void router_rows(Kit& kit, std::uint16_t port) {
    using enum RouterNews::State;
    kit.check_setting("Open my router's port", "net_upnp");
    const RouterNews& news = kit.model.router;
    if (news.state == open) address_row(kit, "Internet", news.text);
    if (news.state == asking) kit.text("Asking the router...", ink::dim);
    if (news.state == failed) kit.paragraph(news.text, ink::bad, Font::small);
    if (news.state != off) return;
    kit.paragraph(kit.value("net_upnp") == "1"
                      ? "The router is asked when you host."
                      : fmt::format("Friends outside your LAN or VPN need this, or {} forwarded by hand.",
                                    port == 0 ? "the UDP port" : fmt::format("UDP port {}", port)),
                  ink::dim, Font::small);
}

}  // namespace

void match_form(Kit& kit) {
    const auto mode = static_cast<game::ModeId>(std::ranges::find(game::mode_names, kit.value("sv_mode")) -
                                                game::mode_names.begin());
    const bool ball = mode == game::ModeId::ball;
    const std::string usual_map = game::usual_maps[index_of(mode)];
    const std::string map = kit.value("sv_map").empty() ? usual_map : kit.value("sv_map");
    constexpr Vec2f picture{104, 65};
    const Preview* preview = kit.model.preview_of(map);
    ImGui::BeginGroup();
    kit.label("Mode");
    ImGui::SetNextItemWidth(-kit.px(picture.x + 8));
    if (const auto title =
            kit.combo("##mode", mode_titles[index_of(mode)], {mode_titles.begin(), mode_titles.end()})) {
        // Whoever has kept the usual map gets the new mode's, and few maps serve both ball and the rest.
        const std::string name =
            game::mode_names[std::ranges::find(mode_titles, *title) - mode_titles.begin()];
        kit.run({"map", map == usual_map || ball != (name == "ball") ? "" : map, name});
    }
    kit.label("Map");
    ImGui::SetNextItemWidth(-kit.px(picture.x + 8));
    map_picker(kit, map);
    ImGui::EndGroup();
    ImGui::SameLine();
    draw_preview(kit, preview, picture);
    if (preview && ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        draw_preview(kit, preview, Vec2f::of(Preview::room));
        if (!preview->problem.empty()) kit.paragraph(without_controls(preview->problem), ink::bad);
        ImGui::EndTooltip();
    }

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
        kit.paragraph("A free port is picked when you host.", ink::dim);
    } else {
        for (const ShareAddress& share : kit.model.addresses)
            address_row(kit, share.label(), share.text(port));
    }
    router_rows(kit, port);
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
