#include "server/match.hpp"

#include "engine/text.hpp"
#include "game/deathmatch.hpp"

namespace shrapnel::server {

using protocol::Phase;

Match::Match(Stage stage, Tick tick, std::uint64_t seed)
    : stage_{std::move(stage)}, rules_{stage_.level->map, stage_.tuning}, seeds_{seed} {
    world_.tick = Tick::of_frame(tick.frame());
}

protocol::MatchInfo Match::info(const Settings& settings) const {
    const auto title = [](std::string_view text) {
        return clean_line(text, protocol::max_title_characters, protocol::max_title_bytes);
    };
    return {id_,
            phase_,
            title(*settings.name),
            title(stage_.level->name),
            stage_.level->hash,
            stage_.tuning,
            *settings.max_players,
            *settings.frag_limit,
            *settings.time_limit,
            world_.tick,
            phase_ == Phase::results ? results_end_ : world_.round.ends,
            world_.round.winner};
}

void Match::begin(Phase phase, Stage stage, const Settings& settings) {
    ++id_;
    phase_ = phase;
    stage_ = std::move(stage);
    rules_ = {stage_.level->map, stage_.tuning};
    began_ = world_.tick;
    world_ = {};
    world_.tick = began_;
    world_.rng = Rng{seeds_.next()};
    set_limits(settings);
}

void Match::set_limits(const Settings& settings) {
    if (phase_ != Phase::playing) return;
    world_.round.frag_limit = *settings.frag_limit;
    world_.round.ends.reset();
    if (*settings.time_limit > 0)
        world_.round.ends = began_ + ticks_in(std::chrono::minutes{*settings.time_limit});
}

void Match::enter(game::ActorId id, protocol::Standing standing, game::Score score) {
    const EntityId player = add_player(world_, id);
    world_.entities.put(player, score);
    if (standing == protocol::Standing::bot) world_.entities.put(player, game::Brain{});
    spawn(world_, rules_, player);
}

std::optional<game::Score> Match::score(game::ActorId id) const {
    if (!has(id)) return std::nullopt;
    return world_.entities.get<game::Score>(world_.entity_of(id));
}

bool Match::end_frame(const Settings& settings) {
    frames_.record(world_, rules_);
    if (phase_ != Phase::playing || !world_.round.over) return false;
    phase_ = Phase::results;
    results_end_ = world_.tick + std::int64_t{*settings.results_seconds} * ticks_per_second;
    return true;
}

}  // namespace shrapnel::server
