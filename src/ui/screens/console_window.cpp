#include "ui/screens/console_window.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_lines = 500;

}  // namespace

void ConsoleWindow::print(LogLevel level, std::string text) {
    if (level == LogLevel::debug) return;
    constexpr std::array colors{colors::dim, colors::dim, colors::bad,
                                colors::bad, colors::dim, colors::text};
    add({std::move(text), colors[static_cast<std::size_t>(level)]});
}

void ConsoleWindow::add(Line line) {
    lines_.push_back(std::move(line));
    if (lines_.size() > max_lines) {
        lines_.pop_front();
        ++dropped_;
    }
    scroll_down_ = true;
}

std::optional<std::string> ConsoleWindow::draw(Widgets& widgets) {
    if (!open_) return std::nullopt;
    ImGui::SetNextWindowBgAlpha(0.98F);
    const Panel panel = widgets.panel("console", {{0.5F, 0}}, {widgets.room().x, 380}, PanelStyle::on_top);
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, widgets.px({0, 2}));
    if (dropped_ > 0) {
        widgets.paragraph(
            fmt::format("({} left out; the console keeps the last {}, and the terminal has them all)",
                        counted(dropped_, "earlier line"), max_lines),
            colors::accent, Font::mono);
    }
    for (const Line& line : lines_) widgets.paragraph(line.text, line.color, Font::mono);
    ImGui::PopStyleVar();
    if (scroll_down_) ImGui::SetScrollHereY(1);
    scroll_down_ = false;
    ImGui::EndChild();

    auto edit = [&](ImGuiInputTextCallbackData& data) {
        const auto [line, choices] = data.EventFlag == ImGuiInputTextFlags_CallbackHistory
                                         ? Completion{history_.recall(data.EventKey == ImGuiKey_UpArrow)}
                                         : Completion::of(data.Buf, widgets.model.console);
        if (!choices.empty()) add({choices, colors::dim});
        data.DeleteChars(0, data.BufTextLen);
        data.InsertChars(0, line.c_str());
    };
    const auto on_key = [](ImGuiInputTextCallbackData* data) {
        (*static_cast<decltype(edit)*>(data->UserData))(*data);
        return 0;
    };
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !widgets.model.input.pressed.has(Key::enter))
        ImGui::SetKeyboardFocusHere();
    widgets.push_font(Font::mono);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = widgets.field(
        "command", "help lists the commands; Tab completes, Up recalls", draft_, 4096,
        ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory, on_key, &edit);
    ImGui::PopFont();
    if (!entered || trim(draft_).empty()) return std::nullopt;
    add({"> " + widgets.model.console.without_secrets(draft_), colors::accent});
    history_.remember(draft_, widgets.model.console);
    return std::exchange(draft_, {});
}

}  // namespace shrapnel::ui
