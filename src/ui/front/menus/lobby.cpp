#include "ui/front/menus/lobby.hpp"

#include "engine/text.hpp"
#include "ui/front/menus/demo_list.hpp"
#include "ui/front/menus/forms.hpp"
#include "ui/front/menus/server_list.hpp"

namespace shrapnel::ui {
namespace {

using client::Ending;

void draw_swatches(Kit& kit, int chosen) {
    for (int color = 0; color < protocol::colors; ++color) {
        ImGui::PushID(color);
        if (color > 0) ImGui::SameLine(0, kit.px(4));
        if (ImGui::ColorButton("##suit", ImGui::ColorConvertU32ToFloat4(packed(suit_colors[color])),
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               kit.px({22, 22}))) {
            kit.run({"set", "color", std::to_string(color)});
        }
        if (color == chosen) {
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                packed(ink::text), kit.px(3), 0, kit.px(3));
        }
        ImGui::PopID();
    }
}

void draw_player_panel(Kit& kit) {
    const Panel panel = kit.panel("player", {middle, {-244, -130}}, {472, 156});
    const auto color = static_cast<int>(parse_integer(kit.value("color")).value_or(0));
    if (kit.main_button("Play against bots")) kit.run({"play"});
    ImGui::Spacing();
    kit.trooper(color, 64);
    ImGui::SameLine(kit.px(100));
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(-FLT_MIN);
    kit.text_setting("name", "Your name");
    draw_swatches(kit, color);
    ImGui::EndGroup();
}

}  // namespace

bool Lobby::draw(Kit& kit) {
    kit.logo({middle, {0, -284}}, 2);
    if (const auto notice = notice_) {
        draw_notice(kit, *notice);
        return false;
    }
    if (demos_open_) {
        demos_open_ = draw_demo_list(kit);
        return false;
    }
    kit.stamp(controls_hint(kit.model.settings, kit.model.key_label), kit.place({middle, {0, 336}}), middle,
              ink::dim, Font::small);
    const Panel screen = kit.screen("lobby");
    draw_player_panel(kit);
    draw_host(kit);
    return draw_join(kit);
}

void Lobby::draw_host(Kit& kit) {
    const Panel panel = kit.panel("host", {middle, {244, 52}}, {472, 520});
    kit.heading("HOST A GAME");
    match_form(kit);
    kit.label("Password");
    ImGui::SetNextItemWidth(kit.px(190));
    kit.text_setting("sv_password", "none", ImGuiInputTextFlags_Password);
    ImGui::SameLine(0, kit.px(18));
    kit.text("Port", ink::dim);
    ImGui::SameLine();
    draw_port(kit);
    ImGui::Spacing();
    if (kit.main_button("Host")) {
        if (port_ != kit.value("sv_port")) kit.run({"set", "sv_port", port_});
        kit.run({"host"});
    }
    ImGui::Spacing();
    kit.text("ADDRESSES FOR YOUR FRIENDS", ink::dim, Font::small);
    Kit::begin_area("addresses");
    invitation(kit);
    ImGui::EndChild();
}

// Half a number is no port, so the variable is set only when the field is left.
void Lobby::draw_port(Kit& kit) {
    if (!editing_port_) port_ = kit.value("sv_port");
    ImGui::SetNextItemWidth(-FLT_MIN);
    kit.field("port", "", port_, 5, ImGuiInputTextFlags_CharsDecimal);
    editing_port_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) kit.run({"set", "sv_port", port_});
}

bool Lobby::draw_join(Kit& kit) {
    const Panel panel = kit.panel("join", {middle, {-244, 138}}, {472, 348});
    kit.heading("JOIN A FRIEND");
    ImGui::SetNextItemWidth(-kit.px(98));
    const bool entered = kit.field("address", "Address, such as 192.168.1.20, or a link", address_, 300);
    if (ImGui::IsItemEdited()) address_error_.clear();
    ImGui::SameLine();
    if (kit.main_button("Join", -1, Font::regular) || entered) join(kit);
    if (!address_error_.empty()) kit.paragraph(address_error_, ink::bad);

    Kit::begin_area("servers", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (draw_server_list(kit, address_)) join(kit);
    ImGui::EndChild();
    const bool options = kit.button("Options", 110);
    ImGui::SameLine();
    if (kit.button("Demos", 110)) demos_open_ = true;
    ImGui::SameLine();
    if (kit.button("Quit", 110)) kit.run({"quit"});
    return options;
}

void Lobby::join(Kit& kit) {
    const auto endpoint = net::parse_endpoint(address_);
    address_error_ = endpoint ? "" : "Cannot join: " + endpoint.error() + ".";
    if (endpoint) kit.run({"connect", address_});
}

void Lobby::draw_connecting(Kit& kit) {
    kit.logo({middle, {0, -284}}, 2);
    const Panel panel = kit.panel("connecting", {middle}, {460, 0}, PanelStyle::on_top);
    kit.heading(kit.model.looking_up ? "LOOKING UP" : "CONNECTING");
    kit.paragraph(kit.model.server + std::string(static_cast<std::size_t>(ImGui::GetTime() * 3) % 4, '.'));
    ImGui::Spacing();
    if (kit.button("Cancel", -1)) kit.run({"disconnect"});
}

void Lobby::notify(Ending notice, bool can_retry) {
    notice_ = std::move(notice);
    can_retry_ = can_retry;
    notice_age_ = 0;
    password_.clear();
}

void Lobby::draw_notice(Kit& kit, const Ending& notice) {
    const Panel panel = kit.panel("notice", {middle}, {520, 0}, PanelStyle::on_top);
    const bool locked = notice.kind == Ending::Kind::needs_password;
    const bool changed_key = notice.kind == Ending::Kind::changed_key;
    const char* title = can_retry_ ? "DISCONNECTED" : "THAT DID NOT WORK";
    if (changed_key) title = "THE SERVER'S KEY HAS CHANGED";
    kit.heading(locked ? "PASSWORD" : title);
    kit.paragraph(notice.message);
    ImGui::Spacing();
    if (locked && draw_password_prompt(kit)) {
        kit.run({"set", "cl_password", password_});
        kit.run({"reconnect"});
    } else if (changed_key && kit.button("I have checked with the host: trust the new key", -1)) {
        kit.run({"trust"});
    } else if (!locked && !changed_key && can_retry_ && kit.main_button("Reconnect")) {
        kit.run({"reconnect"});
    }
    if (kit.button("Back to the lobby", -1)) dismiss();
    ++notice_age_;
}

bool Lobby::draw_password_prompt(Kit& kit) {
    // A window that fits its content is hidden for its first picture, and cannot take the focus then.
    if (notice_age_ < 2) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = kit.field("password", "Password", password_, protocol::max_password_bytes,
                                   ImGuiInputTextFlags_Password);
    return kit.main_button("Join") || entered;
}

}  // namespace shrapnel::ui
