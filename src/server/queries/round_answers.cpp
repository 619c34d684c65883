#include "server/queries/round_answers.hpp"

#include "engine/text.hpp"
#include "server/match/rotation.hpp"

namespace shrapnel::server {
namespace {

std::string minutes_and_seconds(std::int64_t ticks) {
    const std::int64_t seconds = (std::max<std::int64_t>(ticks, 0) + ticks_per_second - 1) / ticks_per_second;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace

std::optional<std::string> RoundAnswers::answer(std::string_view question) const {
    question = trim(question);
    if (question.starts_with('!') || question.starts_with('/')) question.remove_prefix(1);
    const std::string word = lower_ascii(question);
    if (word == "nextmap") return next_map();
    if (word == "timeleft") return time_left();
    return std::nullopt;
}

std::string RoundAnswers::next_map() const {
    const std::vector<MapChoice> rotation = rotation_of(context_.own_settings);
    MapChoice next{.map = map_name_of(match_.config()), .mode = match_.state().mode};
    if (const Ballot& ballot = match_.state().ballot; !ballot.maps.empty()) {
        next = {.map = ballot.maps[ballot.winner()], .mode = ballot.mode};
    } else if (const auto& config = rounds_.next()) {
        next = {.map = map_name_of(*config), .mode = config->mode};
    } else if (!rotation.empty() && match_.phase() != protocol::Phase::room) {
        next = rotation[rounds_.rotation_position() % rotation.size()];
    }
    const bool is_open = *context_.settings.votes && match_.phase() != protocol::Phase::room;
    return fmt::format("The next map is {} ({}){}.", MapListEntry{.map = next.map_or_usual()}.name(),
                       row_of(next.mode).name, is_open ? ", unless the players vote for another" : "");
}

std::string RoundAnswers::time_left() const {
    const game::World& world = match_.world();
    if (match_.phase() == protocol::Phase::room) return "The round has not started.";
    if (match_.phase() == protocol::Phase::results)
        return fmt::format("The next round is in {}.",
                           minutes_and_seconds(match_.state().results_end - world.tick));
    std::optional<std::int64_t> ticks = match_.netcode().ticks_left();
    if (world.round.ends) ticks = *world.round.ends - world.tick;
    if (!ticks) return "This round has no time limit.";
    return fmt::format("This round has {} left.", minutes_and_seconds(*ticks));
}

}  // namespace shrapnel::server
