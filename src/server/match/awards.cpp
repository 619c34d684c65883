#include "server/match/awards.hpp"

#include <algorithm>

namespace shrapnel::server {
namespace {

using protocol::Award;

// Nothing if the contender does not qualify.
std::optional<std::int32_t> award_value(Award::Kind kind, const Contender& contender, game::ModeId mode) {
    constexpr std::int32_t min_shots = 10;
    const game::Stats& stats = contender.stats;
    const bool counts_goals = row_of(mode).scoring == game::Scoring::goals;
    const auto if_any = [](std::int32_t count) { return count > 0 ? std::optional{count} : std::nullopt; };
    switch (kind) {
        case Award::Kind::captures: return if_any(stats.captures);
        case Award::Kind::goals: return if_any(counts_goals ? contender.score.frags : 0);
        case Award::Kind::revives: return if_any(stats.revives);
        case Award::Kind::accuracy:
            return if_any(stats.shots >= min_shots ? protocol::accuracy_of(stats) : 0);
        case Award::Kind::damage: return if_any(stats.damage);
        case Award::Kind::returns: return if_any(stats.returns);
        case Award::Kind::fewest_deaths:
            if (!counts_goals && contender.score.frags > 0) return contender.score.deaths;
            break;
        case Award::Kind::count: break;
    }
    return std::nullopt;
}

std::optional<Award> best_at(Award::Kind kind, std::span<const Contender> contenders, game::ModeId mode) {
    std::optional<Award> best;
    for (const Contender& contender : contenders) {
        const auto value = award_value(kind, contender, mode);
        if (!value) continue;
        if (!best || (kind == Award::Kind::fewest_deaths ? *value < best->value : *value > best->value))
            best = Award{.kind = kind, .player = contender.id, .value = *value};
    }
    // Where everybody fell equally often, nobody has stood out.
    const auto fell_more = [&](const Contender& other) { return best && other.score.deaths > best->value; };
    if (kind == Award::Kind::fewest_deaths && std::ranges::none_of(contenders, fell_more))
        return std::nullopt;
    return best;
}

}  // namespace

protocol::Awards choose_awards(std::span<const Contender> contenders, game::ModeId mode) {
    if (contenders.size() < 2) return {};
    std::vector<Award> awards;
    std::vector<Award> repeats;
    for (std::size_t kind = 0; kind < game::index_of(Award::Kind::count); ++kind) {
        const auto award = best_at(static_cast<Award::Kind>(kind), contenders, mode);
        if (!award) continue;
        const bool is_first = std::ranges::count(awards, award->player, &Award::player) == 0;
        (is_first ? awards : repeats).push_back(*award);
    }
    awards.insert(awards.end(), repeats.begin(), repeats.end());
    awards.resize(std::min(awards.size(), protocol::Awards::max_awards));
    return {std::move(awards)};
}

}  // namespace shrapnel::server
