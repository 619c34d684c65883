#include "ui/screens/menus/server_list.hpp"

#include "ui/mode_traits.hpp"

namespace shrapnel::ui {
namespace {

constexpr float row_height = 40;

// Draws text that is clipped to `width`, and aligned to the right if `to_the_right` is set.
void cell(Widgets& widgets, ImVec2 row, Vec2f place, float width, const std::string& text, Color color,
          Font font, bool to_the_right = false) {
    const ImVec2 corner{row.x + widgets.px(place.x), row.y + widgets.px(place.y)};
    const float spare = to_the_right ? std::max(widgets.px(width) - widgets.measure(text, font).x, 0.0F) : 0;
    ImGui::PushClipRect(corner, {corner.x + widgets.px(width), corner.y + widgets.px(row_height)}, true);
    ImGui::SetCursorScreenPos({corner.x + spare, corner.y});
    widgets.text(text, color, font);
    ImGui::PopClipRect();
}

void draw_lock(Widgets& widgets, ImVec2 row, Vec2f place) {
    const auto at = [&](float x, float y) {
        return ImVec2{row.x + widgets.px(place.x + x), row.y + widgets.px(place.y + y)};
    };
    ImGui::GetWindowDrawList()->AddRect(at(2, 0), at(10, 10), packed(colors::accent), widgets.px(4), 0,
                                        widgets.px(1.6F));
    ImGui::GetWindowDrawList()->AddRectFilled(at(0, 6), at(12, 14), packed(colors::accent), widgets.px(1));
}

std::string title_of(const std::string& mode) {
    const game::ModeRow* row = find_mode(&game::ModeRow::name, mode);
    return row ? row->title : mode;
}

void draw_server_details(Widgets& widgets, ImVec2 row, float width, const client::Listing& server) {
    const auto& status = server.status;
    const std::string address = server.address();
    cell(widgets, row, {30, 2}, width - 186, server.name.empty() ? address : server.name,
         status ? colors::text : colors::dim, Font::regular);
    if (!status) {
        cell(widgets, row, {width - 150, 2}, 146, "no answer", colors::dim, Font::regular, true);
        if (!server.name.empty()) cell(widgets, row, {30, 22}, width - 34, address, colors::dim, Font::small);
        return;
    }
    if (status->locked) draw_lock(widgets, row, {width - 152, 3});
    const std::int64_t ping = milliseconds_in(server.ping);
    cell(widgets, row, {width - 138, 2}, 70, fmt::format("{}/{}", status->players, status->max_players),
         status->players < status->max_players ? colors::text : colors::bad, Font::regular, true);
    cell(widgets, row, {width - 66, 2}, 62, fmt::format("{} ms", ping),
         ping < 100 ? colors::good : colors::accent, Font::regular, true);
    cell(widgets, row, {30, 22}, width - 150,
         fmt::format("{}{} on {}", server.on_lan ? "LAN  •  " : "", title_of(status->mode), status->map),
         colors::dim, Font::small);
    cell(widgets, row, {width - 118, 22}, 114, (server.same_protocol() ? "v" : "needs v") + status->release,
         server.same_protocol() ? colors::dim : colors::bad, Font::small, true);
}

// Returns true if the row was clicked.
bool draw_server_row(Widgets& widgets, const client::Listing& server, bool selected) {
    const ImVec2 row = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x / widgets.px(1);
    const bool starred = ImGui::Selectable("##star", false, 0, widgets.px({20, row_height}));
    if (starred) widgets.run({server.favourite ? "unfavourite" : "favourite", server.address()});
    ImGui::SameLine();
    const bool pressed = ImGui::Selectable("##server", selected, 0, widgets.px({0, row_height}));
    // ImGui is not told of a double click's second half.
    const InputState& input = widgets.model.input;
    const bool clicked =
        pressed || (ImGui::IsItemHovered() && input.pressed.has(Key::mouse_left) && input.repeated_click);
    const ImVec2 next = ImGui::GetCursorScreenPos();
    cell(widgets, row, {3, 10}, 22, server.favourite ? "★" : "☆",
         server.favourite ? colors::accent : colors::dim, Font::regular);
    draw_server_details(widgets, row, width, server);
    ImGui::SetCursorScreenPos(next);
    return clicked;
}

}  // namespace

bool draw_server_list(Widgets& widgets, std::string& address) {
    if (widgets.model.servers.empty()) {
        widgets.heading("GAMES NEARBY");
        widgets.paragraph(
            widgets.value("net_lan_discovery") == "1"
                ? "Looking for games on your LAN. Servers that you have joined are listed here too."
                : "The LAN is not searched, since net_lan_discovery is off.",
            colors::dim);
    }
    bool again = false;
    for (const client::Listing& server : widgets.model.servers) {
        const std::string own = server.address();
        ImGui::PushID(own.c_str());
        const bool selected = address == own;
        if (draw_server_row(widgets, server, selected)) {
            again = selected;
            address = own;
        }
        ImGui::PopID();
    }
    return again;
}

}  // namespace shrapnel::ui
