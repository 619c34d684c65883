#include "ui/screens/migration_notices.hpp"

#include "ui/mode_traits.hpp"

namespace shrapnel::ui {
namespace {

using client::PauseCause;

struct StopNotice {
    const char* title = "";
    std::string text;
    const char* button = nullptr;  // Set if the player is asked.
    const char* command = "";
};

std::string successor_name(const Model& model, const client::LobbyState& lobby) {
    const client::Player* successor =
        model.migration.successor ? lobby.find(*model.migration.successor) : nullptr;
    return successor ? successor->info.name : "another player";
}

std::optional<StopNotice> notice_of_lost_host(const Model& model, const client::LobbyState& lobby) {
    const client::MigrationView& migration = model.migration;
    const std::string name = successor_name(model, lobby);
    const bool own_turn = migration.successor == lobby.own_id;
    const char* title = migration.host_left ? "THE HOST HAS LEFT" : "THE HOST IS NOT ANSWERING";
    if (!migration.host_left && !(migration.host_silent && migration.successor)) return std::nullopt;
    if (migration.tied && own_turn) {
        return StopNotice{
            title,
            "Either the host is gone, or your own line is down. You can wait, or take the game over. "
            "If the host is still playing, there are then two games.",
            "Take over", "take_over"};
    }
    if (migration.tied)
        return StopNotice{title, fmt::format("{} is being asked whether to take over.", name)};
    if (!migration.reaches_successor)
        return StopNotice{title, fmt::format("The next host is {}, whom you cannot reach so far.", name)};
    if (migration.host_left)
        return StopNotice{title, own_turn ? "You are taking over." : fmt::format("Moving to {}.", name)};
    return StopNotice{title, own_turn
                                 ? "You take over if the others have lost the host too."
                                 : fmt::format("{} takes over if the others have lost the host too.", name)};
}

std::optional<StopNotice> stop_notice(const Model& model, const client::LobbyState& lobby) {
    if (auto notice = notice_of_lost_host(model, lobby)) return notice;
    switch (lobby.pause.cause) {
        case PauseCause::none:
        case PauseCause::new_round:
        case PauseCause::command:
        case PauseCause::resuming:
        case PauseCause::menu:
        case PauseCause::new_host: return std::nullopt;
        case PauseCause::lost_contact:
            return StopNotice{
                "WAITING FOR THE OTHERS",
                "Most players are out of reach, and may have a new host by now. The game goes on, here "
                "or there, as soon as they can be reached.",
                model.hosting ? "Play on without them" : nullptr, "play_on"};
        case PauseCause::map_download:
            return StopNotice{"PAUSED", fmt::format("The map is on its way to {}, the next host.",
                                                    successor_name(model, lobby))};
    }
    return StopNotice{"PAUSED", ""};
}

void draw_countdown(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const client::Scene* scene = widgets.model.scene;
    const client::Player* host = lobby.host();
    if (lobby.pause.cause != PauseCause::new_host || !scene || !host || widgets.model.migration.switching)
        return;
    const std::int64_t ticks = lobby.pause.ends - scene->tick;
    if (ticks <= 0 || match.phase != client::Phase::playing) return;
    const std::string text =
        host->info.id == lobby.own_id ? "You are now the host" : host->info.name + " is now the host";
    const ImVec2 place = widgets.place({{0.5F, 0.26F}, {0, 34}});
    const ImVec2 size = widgets.measure(text, Font::heading);
    widgets.text_background(place, {size.x + widgets.px(24), size.y}, top_centre);
    widgets.outlined_text(text, place, top_centre, colors::text, Font::heading);
    if (counts_goals(match.mode)) return;  // It has a countdown of its own, in the same place.
    widgets.outlined_text(std::to_string((ticks + ticks_per_second - 1) / ticks_per_second),
                          widgets.place({{0.5F, 0.26F}, {0, 28}}), {0.5F, 1}, colors::accent, Font::title);
}

}  // namespace

bool MigrationNotices::explains_stop(const Model& model, const client::LobbyState& lobby) {
    return stop_notice(model, lobby).has_value();
}

bool MigrationNotices::draw(Widgets& widgets, const client::LobbyState& lobby, bool takes_keys,
                            bool over_fight) {
    const auto pressed = takes_keys ? pressed_answer(widgets.model.input) : std::nullopt;
    if (lobby.match) draw_countdown(widgets, lobby, *lobby.match);
    const auto notice = stop_notice(widgets.model, lobby);
    if (!notice) return lobby.vote.text.empty() && draw_offer(widgets, pressed, over_fight);
    const Panel panel = widgets.panel("stopped", {top_centre, {0, 96}}, {460, 0}, PanelStyle::aside);
    widgets.heading(notice->title);
    widgets.paragraph(notice->text);
    if (!notice->button) return false;
    ImGui::Spacing();
    if (answer_button(widgets, Answer::yes, notice->button, -1) || pressed == Answer::yes)
        widgets.run({notice->command});
    return true;
}

// It is asked once. No answer counts as no.
bool MigrationNotices::draw_offer(Widgets& widgets, std::optional<Answer> pressed, bool over_fight) {
    constexpr Duration shown_for = 45s;
    const Model& model = widgets.model;
    const Variable* can_host = model.console.variable("cl_can_host");
    if (!can_host || can_host->text() != "ask" || !model.migration.takes_offers || model.hosting) {
        offer_shown_since_.reset();
        return false;
    }
    const Time since = offer_shown_since_.value_or(model.now);
    offer_shown_since_ = since;
    ImGui::SetNextWindowBgAlpha(over_fight ? 0.7F : 1);
    const Panel panel = widgets.panel("offer", {{0, 0}, {12, widgets.is_narrow() ? 100.0F : 64.0F}}, {260, 0},
                                      PanelStyle::aside);
    widgets.text("IF THE HOST LEAVES", colors::accent, Font::small);
    widgets.paragraph("Would you take over, so that the game goes on?");
    widgets.paragraph(
        "The other players then see your IP address, from now on. You can change this in Options.",
        colors::dim, Font::small);
    if (answer_button(widgets, Answer::yes, "Yes", 110)) pressed = Answer::yes;
    ImGui::SameLine();
    if (answer_button(widgets, Answer::no, "No", -1)) pressed = Answer::no;
    if (pressed || model.now - since > shown_for)
        widgets.run({"set", "cl_can_host", pressed == Answer::yes ? "1" : "0"});
    return true;
}

}  // namespace shrapnel::ui
