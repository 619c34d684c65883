#include "server/match.hpp"

#include "content/generated.hpp"
#include "engine/text.hpp"
#include "game/map_objects.hpp"

namespace shrapnel::server {

using protocol::Phase;

Result<> MatchConfig::check() const {
    if (mode != game::ModeId::ball) return {};
    const auto pitch = game::ball::Pitch::of(level->map, tuning.ball);
    if (!pitch)
        return fail("{}, which the map {} does not have; try the map pitch", pitch.error(), level->name);
    return {};
}

Match::Match(Tick tick, std::uint64_t seed) : seeds_{seed} {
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
            static_cast<std::uint32_t>(stage_.level->bundle.size()),
            stage_.tuning,
            stage_.mode,
            phase_ == Phase::room ? *settings.friendly_fire : rules_.friendly_fire,
            *settings.max_players,
            *settings.frag_limit,
            *settings.time_limit,
            world_.tick,
            phase_ == Phase::results ? results_end_ : world_.round.ends,
            world_.round.winner,
            world_.round.winning_team};
}

void Match::begin(Phase phase, MatchConfig stage, const Settings& settings) {
    ++id_;
    phase_ = phase;
    stage_ = std::move(stage);
    if (stage_.level->generated) {
        const auto& images = stage_.level->visuals.images;
        stage_.level = std::make_shared<const content::Level>(
            content::generate_level(static_cast<std::uint32_t>(seeds_.between(1, 999'999)),
                                    images.empty() ? "" : images.front().file));
    }
    rules_ = {stage_.level->map, stage_.tuning, *settings.friendly_fire, &mode_of(stage_.mode)};
    began_ = world_.tick;
    world_ = {};
    world_.tick = began_;
    world_.rng = Rng{seeds_.next()};
    ball_.reset();
    if (stage_.mode != game::ModeId::ball) {
        spawn_map_objects(world_, rules_);
    } else if (phase != Phase::room) {
        ball_ = std::make_unique<BallMatch>(game::ball::Pitch::of(rules_.map, rules_.tuning.ball).value(),
                                            began_, seeds_.next());
    }
    configure(settings);
}

void Match::configure(const Settings& settings) {
    bot_skill_ = static_cast<game::Skill>(settings.bot_skill.index());
    world_.entities.each<game::BotAi>([&](EntityId, game::BotAi& brain) { brain.skill = bot_skill_; });
    if (phase_ != Phase::playing || ball_) return;
    world_.round.frag_limit = *settings.frag_limit;
    world_.round.ends.reset();
    if (*settings.time_limit > 0)
        world_.round.ends = began_ + ticks_in(std::chrono::minutes{*settings.time_limit});
}

void Match::seat(const protocol::PlayerInfo& player, game::Score score) {
    const bool is_new = !has(player.id);
    const EntityId entity = is_new ? add_player(world_, player.id) : world_.entity_of(player.id);
    if (is_new) world_.entities.put(entity, score);
    if (is_new && player.role == protocol::PlayerRole::bot)
        world_.entities.put(entity, game::BotAi{bot_skill_});
    const auto& actor = world_.entities.get<game::Actor>(entity);
    const auto side = actor.kind == game::Kind::player ? std::optional{actor.team} : std::nullopt;
    if (is_new || side != player.team) set_team(world_, rules_, entity, player.team);
    if (ball_) ball_->seat(player.id, player.team);
}

void Match::leave(game::ActorId id) {
    remove_player(world_, id);
    if (ball_) ball_->seat(id, std::nullopt);
}

bool Match::is_busy(game::ActorId id) const {
    if (ball_) return ball_->is_seated(id) && ball_->world().stage != game::ball::Stage::waiting;
    return has(id) && world_.find<game::Health>(id)->alive();
}

void Match::step(FrameTimer& timer) {
    timer.begin(FramePhase::simulate);
    if (ball_) {
        ball_->step(world_);
    } else {
        game::step(world_, rules_, &timer);
    }
}

bool Match::next_round_due() const {
    return phase_ == Phase::results ? world_.tick >= results_end_ : ball_ && ball_->abandoned();
}

std::optional<game::Score> Match::score(game::ActorId id) const {
    const auto* score = world_.find<game::Score>(id);
    return score ? std::optional{*score} : std::nullopt;
}

bool Match::end_frame(const Settings& settings) {
    if (!ball_) frames_.record(world_, rules_);
    if (phase_ != Phase::playing || !world_.round.over) return false;
    phase_ = Phase::results;
    results_end_ = world_.tick + std::int64_t{*settings.results_seconds} * ticks_per_second;
    return true;
}

}  // namespace shrapnel::server
