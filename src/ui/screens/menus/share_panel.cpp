#include "ui/screens/menus/share_panel.hpp"

#include <algorithm>
#include <cmath>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

// A scanner needs this many white modules around a code.
constexpr int qr_margin = 4;

// Every module gets the same whole number of pixels, so the code may be a little smaller than `size`.
void draw_qr_code(Widgets& widgets, const Bitmap& code, float size) {
    const auto modules = static_cast<float>(code.size.x + 2 * qr_margin);
    const float module = std::max(std::floor(widgets.px(size) / modules), 1.0F);
    const ImVec2 corner{std::round(ImGui::GetCursorScreenPos().x), std::round(ImGui::GetCursorScreenPos().y)};
    const auto place = [&](int x, int y) {
        return ImVec2{corner.x + module * static_cast<float>(x + qr_margin),
                      corner.y + module * static_cast<float>(y + qr_margin)};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, place(code.size.x + qr_margin, code.size.y + qr_margin), IM_COL32_WHITE);
    for (int y = 0; y < code.size.y; ++y) {
        for (int x = 0; x < code.size.x; ++x) {
            if (code.pixels[y * code.size.x + x] != Color{})
                list.AddRectFilled(place(x, y), place(x + 1, y + 1), IM_COL32_BLACK);
        }
    }
    ImGui::Dummy({module * modules, module * modules});
}

void show_large_qr_code_on_hover(Widgets& widgets, const BrowserLink& link) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    draw_qr_code(widgets, link.qr_code, 260);
    widgets.text(link.url, colors::text, Font::small);
    ImGui::EndTooltip();
}

void begin_row(Widgets& widgets, const char* label, const std::string& text) {
    ImGui::PushID(text.c_str());
    if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    widgets.text(label, colors::accent);
    ImGui::SameLine(0, std::max(widgets.px(68) - widgets.measure(label, Font::regular).x, widgets.px(6)));
}

void address_rows(Widgets& widgets, const char* label, const std::string& text,
                  const BrowserLink& link = {}) {
    begin_row(widgets, label, text);
    widgets.paragraph(text);
    if (link.url.empty()) return;
    begin_row(widgets, "Browser", link.url);
    widgets.paragraph(link.url, colors::text, Font::small);
    show_large_qr_code_on_hover(widgets, link);
}

void router_checkbox(Widgets& widgets) {
    widgets.check_setting("Open my router's port", "net_upnp");
}

void router_rows(Widgets& widgets, std::uint16_t port) {
    using enum PortMappingStatus::State;
    const PortMappingStatus& status = widgets.model.router;
    if (status.state == open) address_rows(widgets, "Internet", status.text, status.browser);
    if (status.state == failed) widgets.paragraph(status.text, colors::bad, Font::small);
    if (status.state != off || widgets.model.hosting) return;
    widgets.paragraph(widgets.value("net_upnp") == "1"
                          ? "The router is asked when you host."
                          : fmt::format("Friends outside your LAN or VPN need this, or {} forwarded by hand, "
                                        "for UDP and TCP.",
                                        port == 0 ? "the port" : fmt::format("port {}", port)),
                      colors::dim, Font::small);
}

void invite_button(Widgets& widgets) {
    constexpr float seconds_confirmed = 3;
    ImGuiStorage& state = *ImGui::GetStateStorage();
    const ImGuiID confirmed_until = ImGui::GetID("invite copied");
    const auto now = static_cast<float>(ImGui::GetTime());
    const bool copied = now < state.GetFloat(confirmed_until);
    if (!widgets.main_button(copied ? "Invite copied###invite" : "Copy invite###invite", 190, Font::regular))
        return;
    ImGui::SetClipboardText(widgets.model.invite().c_str());
    state.SetFloat(confirmed_until, now + seconds_confirmed);
}

// An IPv6 address alone does not count as a way in: many friends have none, and most routers block it.
void warn_if_unreachable(Widgets& widgets, std::uint16_t port) {
    using State = PortMappingStatus::State;
    const Model& model = widgets.model;
    if (model.router.state == State::open || model.router.state == State::asking) return;
    bool has_ipv6 = false;
    for (const ShareAddress& share : model.addresses) {
        const bool on_internet = share.network == ShareAddress::Network::internet;
        if (share.network == ShareAddress::Network::configured || (on_internet && !share.is_ipv6())) return;
        has_ipv6 = has_ipv6 || on_internet;
    }
    widgets.paragraph(
        fmt::format("Friends outside your network cannot reach you{}, unless you forward port {} by hand.",
                    has_ipv6 ? " except perhaps by IPv6" : "", port),
        colors::bad, Font::small);
    widgets.paragraph(fmt::format("{} another friend host, share a VPN, play on a dedicated server, or use a "
                                  "tunnel and set sv_public_address.",
                                  model.router.state == State::off ? "Tick the box, or let"
                                                                   : "Your router did not open it. Let"),
                      colors::dim, Font::small);
}

void own_address_rows(Widgets& widgets, std::uint16_t port) {
    if (port == 0) {
        widgets.paragraph("A free port is picked when you host.", colors::dim);
        return;
    }
    for (const ShareAddress& share : widgets.model.addresses)
        address_rows(widgets, share.label(), share.text(port), share.browser);
    if (!widgets.model.why_no_browsers.empty()) {
        widgets.paragraph(fmt::format("Browsers cannot join: {}.", widgets.model.why_no_browsers),
                          colors::dim, Font::small);
    }
}

}  // namespace

// The QR code is that of the first address, which is on the nearest network. Pointing at a link shows its
// own.
void draw_share_addresses(Widgets& widgets) {
    constexpr float qr_size = 100;
    const Model& model = widgets.model;
    if (model.hosting && !model.hosting_port) {
        widgets.paragraph("This game is private. To play with friends, leave it and choose Host.",
                          colors::dim);
        return;
    }
    const auto port = model.hosting_port.value_or(
        static_cast<std::uint16_t>(parse_integer(widgets.value("sv_port")).value_or(0)));
    const bool has_link =
        port != 0 && !model.addresses.empty() && !model.addresses.front().browser.url.empty();
    if (model.invite) {
        invite_button(widgets);
        ImGui::SameLine();
        router_checkbox(widgets);
        if (model.router.state == PortMappingStatus::State::asking)
            widgets.paragraph("Asking the router... Copy the invite once it has answered.", colors::dim,
                              Font::small);
    }
    if (!model.firewall_notice.empty()) widgets.paragraph(model.firewall_notice, colors::dim, Font::small);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{widgets.px(4), 0});
    if (ImGui::BeginTable("share", has_link ? 2 : 1)) {
        ImGui::TableSetupColumn("rows", ImGuiTableColumnFlags_WidthStretch);
        if (has_link) ImGui::TableSetupColumn("code", ImGuiTableColumnFlags_WidthFixed, widgets.px(qr_size));
        ImGui::TableNextColumn();
        if (model.invite) warn_if_unreachable(widgets, port);
        widgets.text("FOR YOUR FRIENDS", colors::dim, Font::small);
        own_address_rows(widgets, port);
        if (!model.invite) router_checkbox(widgets);
        if (has_link) {
            ImGui::TableNextColumn();
            draw_qr_code(widgets, model.addresses.front().browser.qr_code, qr_size);
            show_large_qr_code_on_hover(widgets, model.addresses.front().browser);
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    router_rows(widgets, port);
    if (!model.server_key.empty()) address_rows(widgets, "Key", model.server_key);
}

}  // namespace shrapnel::ui
