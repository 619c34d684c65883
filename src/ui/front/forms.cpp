#include "ui/front/forms.hpp"

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

void address_row(Kit& kit, const ShareAddress& share, std::uint16_t port) {
    constexpr std::array labels{"This PC", "Link", "LAN", "VPN", "Internet"};
    const std::string text = net::Endpoint{share.address.ip_text(), port}.text();
    ImGui::PushID(text.c_str());
    if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    kit.text(labels[static_cast<std::size_t>(share.reach)], ink::accent);
    ImGui::SameLine(ImGui::GetCursorPosX() + kit.px(142));
    kit.text(text);
}

}  // namespace

void match_form(Kit& kit) {
    kit.label("Map");
    if (const auto map = kit.combo("##map", kit.value("sv_map"), kit.model.maps)) kit.run({"map", *map});
    kit.label("Mode");
    if (kit.combo("##mode", "Deathmatch", {"Deathmatch"})) kit.run({"set", "sv_mode", "dm"});
    kit.label("Frag limit");
    kit.slider_setting("sv_frag_limit", 0, 60, "%d frags", "none");
    kit.label("Time limit");
    kit.slider_setting("sv_time_limit", 0, 30, "%d min", "none");
    kit.label("Bots");
    kit.slider_setting("sv_bots", 0, 15, "%d", "none");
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

void options_form(Kit& kit) {
    kit.label("Volume");
    kit.slider_setting("snd_volume", 0, 100, "%d%%", "off");
    const float second_column = kit.px(200);
    kit.check_setting("Crosshair", "cl_crosshair");
    ImGui::SameLine(second_column);
    kit.check_setting("Aim line", "cl_aim_line");
    kit.check_setting("Fullscreen", "vid_fullscreen");
    ImGui::SameLine(second_column);
    kit.check_setting("Net graph", "cl_net_graph");
}

std::string controls_hint(const KeyLabel& label) {
    return fmt::format(
        "{} {} {} {} move  •  Mouse aims and fires  •  Tab scores  •  Enter chat  •  Esc menu  •  F1 console",
        label(Key::w), label(Key::a), label(Key::s), label(Key::d));
}

}  // namespace shrapnel::ui
