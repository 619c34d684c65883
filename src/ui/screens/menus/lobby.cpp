#include "ui/screens/menus/lobby.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/text.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/match_form.hpp"
#include "ui/screens/menus/mode_cards.hpp"
#include "ui/screens/menus/server_list.hpp"

namespace shrapnel::ui {
namespace {

// The panel has no spare row, so an error takes the heading's place. The field below stays where it is.
void draw_join_heading(Widgets& widgets, const std::string& error) {
    const float field_top = ImGui::GetCursorPosY() + std::round(widgets.px(43));
    if (error.empty()) {
        widgets.heading("JOIN A FRIEND");
    } else {
        widgets.paragraph(error, colors::bad);
    }
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), field_top));
}

}  // namespace

using client::DisconnectReason;

bool Lobby::draw(Widgets& widgets) {
    // The map behind is dimmed, so that it does not compete with the pictures.
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, ImGui::GetIO().DisplaySize,
                                                  packed(faded(colors::night, 0.5F)));
    if (notice_ || demos_.is_open()) widgets.logo({middle, {0, -284}}, 2);
    if (const auto notice = notice_) {
        draw_notice(widgets, *notice);
        return false;
    }
    if (demos_.is_open()) {
        demos_.draw(widgets);
        return false;
    }
    widgets.outlined_text(controls_hint(widgets.model.settings, widgets.model.key_label),
                          widgets.place({middle, {0, 346}}), middle, colors::dim, Font::small);
    follow_choices(widgets);
    const Panel screen = widgets.screen(page_open_ ? "mode" : "lobby");
    bool options = false;
    if (page_open_) {
        page_open_ = page_.draw(widgets);
    } else {
        draw_cards(widgets);
        options = draw_join(widgets);
        draw_servers(widgets);
    }
    // It comes last, so that the focus does not start in it.
    draw_header(widgets);
    return options;
}

// A card opens the page only if its change of mode has worked. A map that is dropped on the window opens it
// too, since the first screen shows no map.
void Lobby::follow_choices(const Widgets& widgets) {
    const std::string map = widgets.value("sv_map");
    if (known_map_ && known_map_ != map) page_open_ = true;
    known_map_ = map;
    if (page_asked_) page_open_ = chosen_mode(widgets).id == picked_;
    page_asked_ = false;
}

void Lobby::dismiss() {
    known_map_.reset();
    notice_.reset();
    page_open_ = false;
}

void Lobby::back() {
    if (notice_) {
        notice_.reset();
    } else if (demos_.is_open()) {
        demos_.back();
    } else if (!page_.is_editing()) {
        page_open_ = false;
    }
}

void Lobby::draw_header(Widgets& widgets) {
    // The logo's zoom is a whole number of pixels. Rounded up, it would reach under the panels.
    const float pixel = widgets.px(1) * ImGui::GetIO().DisplayFramebufferScale.x;
    const float zoom = std::max(std::floor(2 * pixel), 1.0F) / pixel;
    const float half_width = Vec2f::of(sheet_sizes[game::index_of(Sheet::logo)]).x * zoom / 2;
    widgets.logo({middle, {half_width - 480, -299}}, zoom);
    const Panel panel = widgets.panel("player", {middle, {264, -298}}, {432, 96});
    profile_.draw(widgets, nullptr);
}

void Lobby::draw_cards(Widgets& widgets) {
    const game::ModeRow* mode = draw_mode_cards(widgets, -240, picked_);
    if (!mode) return;
    // The campaign's card offers the newest saved run.
    const std::span<const game::Run> runs = widgets.model.saved_runs;
    choose_mode(widgets, *mode);
    if (is_campaign(mode->id) && !runs.empty())
        widgets.run({"set", "sv_run", content::name_of(runs.front())});
    picked_ = mode->id;
    page_asked_ = true;
}

bool Lobby::draw_join(Widgets& widgets) {
    constexpr std::size_t max_address_bytes = 4096;  // The longest invite has a little over half of this.
    constexpr float button_width = 142;
    const Panel panel = widgets.panel("join", {middle, {-243, 258}}, {474, 148});
    draw_join_heading(widgets, address_error_);
    ImGui::SetNextItemWidth(-widgets.px(98));
    const bool entered =
        widgets.field("address", "Address, such as 192.168.1.20, or a link", address_, max_address_bytes);
    if (ImGui::IsItemEdited()) address_error_.clear();
    ImGui::SameLine();
    if (widgets.main_button("Join", -1, Font::regular) || entered) join(widgets);

    ImGui::Spacing();
    const bool options = widgets.button("Options", button_width);
    ImGui::SameLine();
    if (widgets.button("Demos", button_width)) demos_.open();
    ImGui::SameLine();
    if (widgets.button("Quit", -1)) widgets.run({"quit"});
    return options;
}

void Lobby::draw_servers(Widgets& widgets) {
    const Panel panel = widgets.panel("servers", {middle, {243, 258}}, {474, 148});
    if (draw_server_list(widgets, address_)) join(widgets);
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
    if (widgets.button("Back to the lobby", -1)) notice_.reset();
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
