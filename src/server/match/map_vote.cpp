#include "server/match/map_vote.hpp"

#include "content/generated.hpp"
#include "engine/text.hpp"

namespace shrapnel::server {

std::string map_name_of(const MatchConfig& config) {
    return config.level->generated ? std::string{content::generated_name} : config.level->name;
}

MapsWanted MapVote::maps_wanted(const std::optional<MatchConfig>& planned) const {
    const MatchConfig present = match_.config();
    return {.mode = planned.value_or(present).mode,
            .playing = map_name_of(present),
            .planned = map_name_of(planned.value_or(present)),
            .preferred = match_.state().ballot.maps,
            .seed = Rng{match_.state().seeds}.next()};
}

void MapVote::open(const std::optional<MatchConfig>& planned, std::vector<MatchConfig> others,
                   bool moves_on) {
    const MatchConfig usual = planned.value_or(match_.config());
    std::erase_if(others, [&](const MatchConfig& other) {
        return other.mode != usual.mode || map_name_of(other) == map_name_of(usual);
    });
    if (others.empty()) {
        close();
        return;
    }
    others.resize(std::min(others.size(), protocol::max_map_choices - 1));
    others.insert(moves_on && !planned ? others.end() : others.begin(), usual);
    configs_ = std::move(others);

    Ballot ballot{.mode = usual.mode};
    for (MatchConfig& config : configs_) {
        config.rotation_position = usual.rotation_position;
        ballot.maps.push_back(
            clean_line(map_name_of(config), protocol::max_title_characters, protocol::max_title_bytes));
    }
    const Ballot& before = match_.state().ballot;
    for (const auto& [voter, choice] : before.picks) {
        const auto same = std::ranges::find(ballot.maps, before.maps[choice]);
        if (same != ballot.maps.end())
            ballot.picks[voter] = static_cast<std::uint8_t>(same - ballot.maps.begin());
    }
    match_.ballot() = std::move(ballot);
}

void MapVote::cast(game::ActorId voter, const protocol::MapPick& pick) {
    Ballot& ballot = match_.ballot();
    if (pick.match == match_.id() && pick.choice < ballot.maps.size()) ballot.picks[voter] = pick.choice;
}

std::optional<MatchConfig> MapVote::winner() const {
    if (configs_.empty()) return std::nullopt;
    return configs_[match_.state().ballot.winner()];
}

void MapVote::close() {
    configs_.clear();
    match_.ballot() = {};
}

}  // namespace shrapnel::server
