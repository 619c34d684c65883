// The scores that players may be shown. While the host has a successor, those are the scores in the newest
// checkpoint that the successor holds, so a crash never takes back a score that somebody has seen. Otherwise
// they are the match's own.
#pragma once

#include <map>

#include "server/match/match.hpp"

namespace shrapnel::server {

struct Scores {
    protocol::MatchId match = 0;
    std::map<game::ActorId, game::Score> players{};
    std::array<std::int32_t, 2> team_frags{};
    bool round_over = false;

    bool operator==(const Scores&) const = default;

    static Scores of(const Match& match) {
        const game::Round& round = match.world().round;
        Scores scores{.match = match.id(), .team_frags = round.progress.team_frags, .round_over = round.over};
        for (const auto& [id, player] : match.roster().players()) scores.players[id] = match.score_of(id);
        return scores;
    }
};

class ShownScores {
public:
    explicit ShownScores(const Match& match) : match_{match} {}

    // With nothing, the match's own scores are shown again.
    void limit_to(std::optional<Scores> scores) { limit_ = std::move(scores); }

    game::Score of(game::ActorId id) const {
        if (!limit_) return match_.score_of(id);
        const auto found = limit_->players.find(id);
        return is_current(*limit_) && found != limit_->players.end() ? found->second : game::Score{};
    }

    game::Progress progress() const {
        game::Progress progress = match_.world().round.progress;
        if (limit_) progress.team_frags = is_current(*limit_) ? limit_->team_frags : Scores{}.team_frags;
        return progress;
    }

    bool round_over() const {
        return limit_ ? is_current(*limit_) && limit_->round_over : match_.world().round.over;
    }

private:
    bool is_current(const Scores& scores) const { return scores.match == match_.id(); }

    const Match& match_;
    std::optional<Scores> limit_;
};

}  // namespace shrapnel::server
