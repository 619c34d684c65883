#include "ui/front/menus/server_list.hpp"

#include "ui/front/menus/forms.hpp"

namespace shrapnel::ui {
namespace {

constexpr float row_height = 40;

// Cut off at `width`, with its right end there if `to_the_right`.
void cell(Kit& kit, ImVec2 row, Vec2f place, float width, const std::string& text, Color color, Font font,
          bool to_the_right = false) {
    const ImVec2 corner{row.x + kit.px(place.x), row.y + kit.px(place.y)};
    const float spare = to_the_right ? std::max(kit.px(width) - kit.measure(text, font).x, 0.0F) : 0;
    ImGui::PushClipRect(corner, {corner.x + kit.px(width), corner.y + kit.px(row_height)}, true);
    ImGui::SetCursorScreenPos({corner.x + spare, corner.y});
    kit.text(text, color, font);
    ImGui::PopClipRect();
}

void draw_lock(Kit& kit, ImVec2 row, Vec2f place) {
    const auto at = [&](float x, float y) {
        return ImVec2{row.x + kit.px(place.x + x), row.y + kit.px(place.y + y)};
    };
    ImGui::GetWindowDrawList()->AddRect(at(2, 0), at(10, 10), packed(ink::accent), kit.px(4), 0,
                                        kit.px(1.6F));
    ImGui::GetWindowDrawList()->AddRectFilled(at(0, 6), at(12, 14), packed(ink::accent), kit.px(1));
}

std::string title_of(const std::string& mode) {
    const auto* const name = std::ranges::find(game::mode_names, mode);
    return name == game::mode_names.end() ? mode : mode_titles[name - game::mode_names.begin()];
}

void draw_facts(Kit& kit, ImVec2 row, float width, const client::Listing& server) {
    const auto& status = server.status;
    const std::string address = server.endpoint.text();
    cell(kit, row, {30, 2}, width - 186, server.name.empty() ? address : server.name,
         status ? ink::text : ink::dim, Font::regular);
    if (!status) {
        cell(kit, row, {width - 150, 2}, 146, "no answer", ink::dim, Font::regular, true);
        if (!server.name.empty()) cell(kit, row, {30, 22}, width - 34, address, ink::dim, Font::small);
        return;
    }
    if (status->locked) draw_lock(kit, row, {width - 152, 3});
    const std::int64_t ping = milliseconds_in(server.ping);
    cell(kit, row, {width - 138, 2}, 70, fmt::format("{}/{}", status->players, status->max_players),
         status->players < status->max_players ? ink::text : ink::bad, Font::regular, true);
    cell(kit, row, {width - 66, 2}, 62, fmt::format("{} ms", ping), ping < 100 ? ink::good : ink::accent,
         Font::regular, true);
    cell(kit, row, {30, 22}, width - 150,
         fmt::format("{}{} on {}", server.on_lan ? "LAN  •  " : "", title_of(status->mode), status->map),
         ink::dim, Font::small);
    cell(kit, row, {width - 118, 22}, 114, (server.same_protocol() ? "v" : "needs v") + status->release,
         server.same_protocol() ? ink::dim : ink::bad, Font::small, true);
}

// True if it was clicked.
bool draw_server_row(Kit& kit, const client::Listing& server, bool selected) {
    const ImVec2 row = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x / kit.px(1);
    const bool starred = ImGui::Selectable("##star", false, 0, kit.px({20, row_height}));
    if (starred) kit.run({server.favourite ? "unfavourite" : "favourite", server.endpoint.text()});
    ImGui::SameLine();
    const bool clicked = ImGui::Selectable("##server", selected, 0, kit.px({0, row_height}));
    const ImVec2 next = ImGui::GetCursorScreenPos();
    cell(kit, row, {3, 10}, 22, server.favourite ? "★" : "☆", server.favourite ? ink::accent : ink::dim,
         Font::regular);
    draw_facts(kit, row, width, server);
    ImGui::SetCursorScreenPos(next);
    return clicked;
}

}  // namespace

bool draw_server_list(Kit& kit, std::string& address) {
    if (kit.model.servers.empty()) {
        kit.paragraph(kit.value("net_lan_discovery") == "1"
                          ? "Looking for games on your LAN. Servers that you have joined are listed here too."
                          : "The LAN is not searched, since net_lan_discovery is off.",
                      ink::dim);
    }
    bool again = false;
    for (const client::Listing& server : kit.model.servers) {
        const std::string own = server.endpoint.text();
        ImGui::PushID(own.c_str());
        if (draw_server_row(kit, server, address == own)) again = std::exchange(address, own) == own;
        ImGui::PopID();
    }
    return again;
}

}  // namespace shrapnel::ui
