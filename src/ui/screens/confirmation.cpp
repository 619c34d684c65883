#include "ui/screens/confirmation.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

using Question = Confirmation::Question;

std::string name_with_id(const client::LobbyState& lobby, const std::string& id) {
    const client::Player* player = lobby.find(static_cast<game::ActorId>(parse_integer(id).value_or(0)));
    return player ? player->info.name : "this player";
}

std::string ban_length_text(const std::string& minutes_text) {
    constexpr std::int64_t hour = 60;
    constexpr std::int64_t day = 24 * hour;
    const std::int64_t minutes = parse_integer(minutes_text).value_or(0);
    if (minutes == 0) return "until the ban is lifted";
    if (minutes % day == 0) return "for " + counted(minutes / day, "day");
    return "for " + (minutes % hour == 0 ? counted(minutes / hour, "hour") : counted(minutes, "minute"));
}

std::optional<Question> question_about_player(const Words& command, const client::LobbyState& lobby) {
    if (command[0] == "kick" && command.size() > 1)
        return Question{fmt::format("Kick {}?", name_with_id(lobby, command[1])),
                        "They are removed from the game, and can join again.", "Yes, kick"};
    if (command[0].starts_with("ban") && command.size() > 2)
        return Question{fmt::format("Ban {}?", name_with_id(lobby, command[1])),
                        fmt::format("They{} are removed from the game, and cannot join {}.",
                                    command[0] == "ban" ? "" : ", and others at their address,",
                                    ban_length_text(command[2])),
                        "Yes, ban"};
    if (command[0] == "vote" && command.size() > 2 && command[1] == "kick")
        return Question{fmt::format("Call a vote to kick {}?", name_with_id(lobby, command[2])),
                        "If it passes, they are removed from the game.", "Yes, call the vote"};
    return std::nullopt;
}

std::optional<Question> question_for_host(const std::string& name, const client::LobbyState& lobby,
                                          const client::MigrationView& migration) {
    const auto guests = std::ranges::count_if(
        lobby.players, [](const auto& entry) { return entry.second.info.role == client::PlayerRole::guest; });
    if (guests == 0) return std::nullopt;
    // In a crowd the list is partial, so the total is the better count.
    const std::string others = lobby.player_count() > lobby.players.size() ? "everyone on your server"
                                                                           : counted(guests, "other player");
    const client::Player* successor = migration.successor ? lobby.find(*migration.successor) : nullptr;
    if (successor && migration.successor_is_ready && (name == "quit" || name == "disconnect")) {
        return Question{.title = name == "quit" ? "Quit?" : "Leave?",
                        .text = fmt::format("{} takes over, and the game goes on.", successor->info.name),
                        .agree = "Hand over",
                        .hands_over = true};
    }
    const std::string ends_game = fmt::format("This ends the game for {}.", others);
    if (name == "quit") return Question{"Quit?", ends_game, "Yes, quit"};
    if (name == "disconnect") return Question{"Stop hosting?", ends_game, "Yes, stop hosting"};

    if (!lobby.match || lobby.match->phase != client::Phase::playing) return std::nullopt;
    const std::string ends_round = fmt::format("This ends the round for {}.", others);
    if (name == "start") return Question{"Restart the round?", ends_round, "Yes, restart"};
    if (name == "room") return Question{"Go back to the room?", ends_round, "Yes, go back"};
    if (name == "map") return Question{"Change the map?", ends_round, "Yes, change it"};
    if (name == "map_reload") return Question{"Reload the map?", ends_round, "Yes, reload"};
    return std::nullopt;
}

std::optional<Question> question_before(const Words& command, const Model& model) {
    if (command[0] == "demo_delete" && command.size() > 1) {
        return Question{.title = "Delete this demo?",
                        .text = fmt::format("\"{}\" will be deleted for good.", without_controls(command[1])),
                        .agree = "Yes, delete",
                        .needs_server = false};
    }
    if (!model.client) return std::nullopt;
    const client::LobbyState& lobby = model.client->lobby();
    if (command[0] == "rcon" && command.size() > 1) {
        if (command[1] == "map")
            return Question{"Change the map?", "This ends the round for everyone.", "Yes, change it"};
        return question_about_player({command.begin() + 1, command.end()}, lobby);
    }
    if (auto question = question_about_player(command, lobby)) return question;
    return model.hosting ? question_for_host(command[0], lobby, model.migration) : std::nullopt;
}

}  // namespace

void Confirmation::hold_back(std::vector<Words>& commands, const Model& model) {
    for (auto command = commands.begin(); command != commands.end(); ++command) {
        auto question = question_before(*command, model);
        if (!question) continue;
        question_ = std::move(question);
        held_.assign(command, commands.end());
        commands.erase(command, commands.end());
        return;
    }
}

std::vector<Words> Confirmation::draw(Widgets& widgets) {
    constexpr const char* id = "question";
    constexpr float width = 460;
    if (question_ && question_->needs_server && !widgets.model.client) cancel();
    if (question_ && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(widgets.place({middle}), ImGuiCond_Always, {middle.x, middle.y});
    ImGui::SetNextWindowSize(widgets.px({width, 0}));
    if (!ImGui::BeginPopupModal(
            id, nullptr,
            ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize))
        return {};
    std::vector<Words> agreed;
    if (const auto question = question_) {
        widgets.heading(question->title);
        widgets.paragraph(question->text);
        ImGui::Spacing();
        // Cancel comes first, so that it has a gamepad's focus.
        if (widgets.button("Cancel", 210)) cancel();
        ImGui::SameLine();
        if (question->hands_over ? widgets.button(question->agree, -1)
                                 : widgets.danger_button(question->agree))
            agreed = held_;
        if (question->hands_over && widgets.danger_button("End the game for everybody")) {
            agreed = held_;
            agreed.insert(agreed.begin(), {"end_game"});
        }
        if (!agreed.empty()) cancel();
    }
    if (!question_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return agreed;
}

}  // namespace shrapnel::ui
