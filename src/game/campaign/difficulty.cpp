#include "game/campaign/difficulty.hpp"

#include "game/campaign/areas.hpp"

namespace shrapnel::game {
namespace {

std::int64_t loop_percent(const Tuning& tuning, const Run& run) {
    return std::min(100 + loop_of(run.level) * tuning.campaign.percent_per_loop, max_loop_percent);
}

std::int64_t party_percent(const Run& run, std::int32_t per_player) {
    return 100 + (run.party - 1) * per_player;
}

const DifficultyTuning& difficulty_of(const Tuning& tuning, const Run& run) {
    return tuning.difficulties[index_of(run.difficulty)];
}

}  // namespace

std::int32_t enemy_damage_percent(const Tuning& tuning, const Run& run) {
    return static_cast<std::int32_t>(difficulty_of(tuning, run).damage_percent *
                                     party_percent(run, tuning.campaign.damage_per_player) *
                                     loop_percent(tuning, run) / 10'000);
}

// A party meets more enemies, but only one boss. So the boss takes that share as health too.
std::int32_t enemy_health_percent(const Tuning& tuning, const Run& run, Kind kind) {
    const CampaignTuning& campaign = tuning.campaign;
    const std::int64_t depth = 100 + std::min(run.level, levels_per_loop) * campaign.health_per_level;
    const std::int64_t party =
        party_percent(run, campaign.health_per_player + (is_boss(kind) ? campaign.percent_per_player : 0));
    return static_cast<std::int32_t>(difficulty_of(tuning, run).health_percent * depth * party *
                                     loop_percent(tuning, run) / 1'000'000);
}

std::int32_t enemy_budget(const Tuning& tuning, const Run& run) {
    const CampaignTuning& campaign = tuning.campaign;
    const std::int64_t base =
        campaign.first_budget + std::min(run.level, levels_per_loop) * campaign.budget_growth;
    const std::int64_t budget = base * party_percent(run, campaign.percent_per_player) *
                                difficulty_of(tuning, run).budget_percent / 10'000;
    return static_cast<std::int32_t>(has_boss(run.level) ? budget / 2 : budget);
}

}  // namespace shrapnel::game
