#include "ui/screens/menus/lobby.hpp"

#include "engine/text.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/server_list.hpp"
#include "ui/screens/menus/share_panel.hpp"

namespace shrapnel::ui {

using client::DisconnectReason;

bool Lobby::draw(Widgets& widgets) {
    widgets.logo({middle, {0, -284}}, 2);
    if (const auto notice = notice_) {
        draw_notice(widgets, *notice);
        return false;
    }
    if (demos_.is_open()) {
        demos_.draw(widgets);
        return false;
    }
    widgets.outlined_text(controls_hint(widgets.model.settings, widgets.model.key_label),
                          widgets.place({middle, {0, 336}}), middle, colors::dim, Font::small);
    const Panel screen = widgets.screen("lobby");
    draw_player(widgets);
    draw_host(widgets);
    return draw_join(widgets);
}

void Lobby::draw_player(Widgets& widgets) {
    const Panel panel = widgets.panel("player", {middle, {-244, -130}}, {472, 156});
    if (widgets.main_button("Play against bots")) widgets.run({"play"});
    ImGui::Spacing();
    profile_.draw(widgets, nullptr);
}

void Lobby::draw_host(Widgets& widgets) {
    const Panel panel = widgets.panel("host", {middle, {244, 52}}, {472, 520});
    widgets.heading("HOST A GAME");
    match_form(widgets);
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
        widgets.run({"host"});
    }
    ImGui::Spacing();
    Widgets::begin_area("addresses");
    draw_share_addresses(widgets);
    ImGui::EndChild();
}

// A half-typed number is not the port that is meant, so the variable is set only when the field loses focus.
void Lobby::draw_port(Widgets& widgets) {
    if (!editing_port_) port_ = widgets.value("sv_port");
    ImGui::SetNextItemWidth(-FLT_MIN);
    widgets.field("port", "", port_, 5, ImGuiInputTextFlags_CharsDecimal);
    editing_port_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) widgets.run({"set", "sv_port", port_});
}

bool Lobby::draw_join(Widgets& widgets) {
    constexpr std::size_t max_address_bytes = 4096;  // The longest invite has a little over half of this.
    const Panel panel = widgets.panel("join", {middle, {-244, 138}}, {472, 348});
    widgets.heading("JOIN A FRIEND");
    ImGui::SetNextItemWidth(-widgets.px(98));
    const bool entered =
        widgets.field("address", "Address, such as 192.168.1.20, or a link", address_, max_address_bytes);
    if (ImGui::IsItemEdited()) address_error_.clear();
    ImGui::SameLine();
    if (widgets.main_button("Join", -1, Font::regular) || entered) join(widgets);
    if (!address_error_.empty()) widgets.paragraph(address_error_, colors::bad);

    Widgets::begin_area("servers", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (draw_server_list(widgets, address_)) join(widgets);
    ImGui::EndChild();
    const bool options = widgets.button("Options", 110);
    ImGui::SameLine();
    if (widgets.button("Demos", 110)) demos_.open();
    ImGui::SameLine();
    if (widgets.button("Quit", 110)) widgets.run({"quit"});
    return options;
}

void Lobby::join(Widgets& widgets) {
    const auto valid = client::check_address(address_);
    address_error_ = valid ? "" : "Cannot join: " + valid.error() + ".";
    if (valid) widgets.run({"connect", address_});
}

void Lobby::draw_connecting(Widgets& widgets) {
    widgets.logo({middle, {0, -284}}, 2);
    const Panel panel = widgets.panel("connecting", {middle}, {460, 0}, PanelStyle::on_top);
    if (widgets.model.retrying.empty()) {
        widgets.heading(widgets.model.looking_up ? "LOOKING UP" : "CONNECTING");
    } else {
        widgets.heading("RECONNECTING");
        widgets.paragraph(widgets.model.retrying, colors::dim);
    }
    widgets.paragraph(widgets.model.server +
                      std::string(static_cast<std::size_t>(ImGui::GetTime() * 3) % 4, '.'));
    ImGui::Spacing();
    if (widgets.button("Cancel", -1)) widgets.run({"disconnect"});
}

void Lobby::notify(DisconnectReason notice, bool can_retry) {
    notice_ = std::move(notice);
    can_retry_ = can_retry;
    notice_age_ = 0;
    password_.clear();
}

void Lobby::draw_notice(Widgets& widgets, const DisconnectReason& notice) {
    const Panel panel = widgets.panel("notice", {middle}, {520, 0}, PanelStyle::on_top);
    const bool locked = notice.kind == DisconnectReason::Kind::needs_password;
    const bool changed_key = notice.kind == DisconnectReason::Kind::changed_key;
    const char* title = can_retry_ ? "DISCONNECTED" : "THAT DID NOT WORK";
    if (changed_key) title = "THE SERVER'S KEY HAS CHANGED";
    widgets.heading(locked ? "PASSWORD" : title);
    widgets.paragraph(notice.message);
    if (changed_key)
        widgets.paragraph("The host can read you the server's key from their room or their menu.",
                          colors::dim);
    ImGui::Spacing();
    if (locked && draw_password_prompt(widgets)) {
        widgets.run({"set", "cl_password", password_});
        widgets.run({"reconnect"});
    } else if (changed_key && widgets.danger_button("I have checked with the host: trust the new key", -1)) {
        widgets.run({"trust"});
    } else if (!locked && !changed_key && can_retry_ && widgets.main_button("Reconnect")) {
        widgets.run({"reconnect"});
    }
    if (widgets.button("Back to the lobby", -1)) dismiss();
    ++notice_age_;
}

bool Lobby::draw_password_prompt(Widgets& widgets) {
    // A window that fits its content is hidden for its first frame, and cannot take the focus then.
    if (notice_age_ < 2) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = widgets.field("password", "Password", password_, client::max_password_bytes,
                                       ImGuiInputTextFlags_Password);
    return widgets.main_button("Join") || entered;
}

}  // namespace shrapnel::ui
