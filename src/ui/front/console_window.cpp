#include "ui/front/console_window.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_lines = 500;
constexpr std::size_t max_history = 100;

}  // namespace

void ConsoleWindow::print(LogLevel level, std::string text) {
    constexpr std::array colors{ink::text, ink::dim, ink::bad};
    add({std::move(text), colors[static_cast<std::size_t>(level)]});
}

void ConsoleWindow::add(Line line) {
    lines_.push_back(std::move(line));
    if (lines_.size() > max_lines) lines_.pop_front();
    scroll_down_ = true;
}

void ConsoleWindow::remember(const std::string& line, const Console& console) {
    recalled_ = -1;
    add({console.is_secret(line) ? "> (a line with a password)" : "> " + line, ink::accent});
    if (console.is_secret(line)) return;
    std::erase(history_, line);
    history_.push_front(line);
    if (history_.size() > max_history) history_.pop_back();
}

std::string ConsoleWindow::recall(bool older) {
    recalled_ = std::clamp(recalled_ + (older ? 1 : -1), -1, static_cast<int>(history_.size()) - 1);
    return recalled_ < 0 ? "" : history_[recalled_];
}

// As far as all candidates agree; if there are several, it lists them.
std::string ConsoleWindow::complete(const std::string& line, const Console& console) {
    Words candidates = console.complete(line);
    if (candidates.empty()) return line;
    if (candidates.size() == 1) return candidates[0] + " ";
    std::string common = candidates[0];
    for (std::string& candidate : candidates) {
        common.erase(std::ranges::mismatch(common, candidate).in1, common.end());
        candidate.erase(0, line.rfind(' ') + 1);
    }
    add({join(candidates, "  "), ink::dim});
    return common.size() >= line.size() ? common : line;
}

std::optional<std::string> ConsoleWindow::draw(Kit& kit) {
    if (!open_) return std::nullopt;
    ImGui::SetNextWindowBgAlpha(0.98F);
    const Panel panel = kit.panel("console", {{0.5F, 0}}, {ImGui::GetIO().DisplaySize.x / kit.px(1), 380},
                                  PanelStyle::on_top);
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, kit.px({0, 2}));
    for (const Line& line : lines_) kit.paragraph(line.text, line.color, Font::mono);
    ImGui::PopStyleVar();
    if (std::exchange(scroll_down_, false)) ImGui::SetScrollHereY(1);
    ImGui::EndChild();

    auto edit = [&](ImGuiInputTextCallbackData& data) {
        const std::string line = data.EventFlag == ImGuiInputTextFlags_CallbackHistory
                                     ? recall(data.EventKey == ImGuiKey_UpArrow)
                                     : complete(data.Buf, kit.model.console);
        data.DeleteChars(0, data.BufTextLen);
        data.InsertChars(0, line.c_str());
    };
    const auto on_key = [](ImGuiInputTextCallbackData* data) {
        (*static_cast<decltype(edit)*>(data->UserData))(*data);
        return 0;
    };
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !kit.model.input.pressed.has(Key::enter))
        ImGui::SetKeyboardFocusHere();
    kit.push_font(Font::mono);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = kit.field(
        "command", "help lists the commands; Tab completes, Up recalls", draft_, 1024,
        ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory, on_key, &edit);
    ImGui::PopFont();
    if (!entered || trim(draft_).empty()) return std::nullopt;
    remember(draft_, kit.model.console);
    return std::exchange(draft_, {});
}

}  // namespace shrapnel::ui
