#include "server/match/match.hpp"

#include "content/generated.hpp"
#include "engine/text.hpp"

namespace shrapnel::server {

using protocol::Phase;

Match::Match(Tick first_tick, std::uint64_t seed) : state_{.seeds = Rng{seed}} {
    state_.world.tick = Tick::of_frame(first_tick.frame());
}

Match::Match(MatchState state, content::LevelPtr level) : state_{std::move(state)} {
    load(std::move(level));
}

void Match::restore(MatchState state, content::LevelPtr level) {
    state_ = std::move(state);
    load(std::move(level));
}

void Match::begin_countdown(Duration length) {
    const auto ticks = static_cast<std::int32_t>(ticks_in(length));
    const std::int64_t added = ticks - std::max<std::int64_t>(state_.countdown_end - world().tick, 0);
    netcode_->begin_countdown(ticks);
    state_.world.entities.each<game::Usercmd>([](EntityId, game::Usercmd& usercmd) {
        usercmd = {.controls = usercmd.controls.released(), .view = {}};
    });
    state_.began = state_.began + added;
    if (phase() == Phase::results) state_.results_end = state_.results_end + added;
    state_.countdown_end = world().tick + ticks;
    state_.countdown_opens_round = false;
}

// A mode sets itself up in its first tick, so one frame is run first. No person is in the world yet.
void Match::open_with_countdown(Duration length, FrameTimer& timer) {
    if (length == Duration{} || row_of(state_.mode).scoring == game::Scoring::goals) return;
    for (int tick = 0; tick < ticks_per_frame; ++tick) netcode_->step(timer);
    state_.began = world().tick;
    if (auto& ends = state_.world.round.ends) *ends = *ends + ticks_per_frame;
    begin_countdown(length);
    state_.countdown_opens_round = true;
}

// Makes all that is derived from the state.
void Match::load(content::LevelPtr level) {
    level_ = std::move(level);
    rules_ = {.map = level_->map,
              .tuning = state_.tuning,
              .friendly_fire = state_.friendly_fire,
              .mode = &mode_of(state_.mode)};
    netcode_ = make_netcode(state_, rules_, caches_);
}

protocol::MatchInfo Match::info(const Settings& settings) const {
    const auto title = [](std::string_view text) {
        return clean_line(text, protocol::max_title_characters, protocol::max_title_bytes);
    };
    return {.match = id(),
            .phase = phase(),
            .server_name = title(*settings.name),
            .map_name = title(level_->name),
            .map_hash = state_.map,
            .map_bytes = static_cast<std::uint32_t>(level_->bundle.size()),
            .tuning = state_.tuning,
            .mode = state_.mode,
            .friendly_fire = phase() == Phase::room ? *settings.friendly_fire : state_.friendly_fire,
            .max_players = *settings.max_players,
            .frag_limit = settings.score_limit(state_.mode),
            .time_limit_minutes = *settings.time_limit,
            .now = world().tick,
            .phase_ends = phase() == Phase::results ? state_.results_end : world().round.ends,
            .winner = world().round.winner,
            .winning_team = world().round.winning_team};
}

MatchConfig Match::config() const {
    MatchConfig config{.level = level_,
                       .tuning = state_.tuning,
                       .mode = state_.mode,
                       .best_runs = best_runs_,
                       .overrides = overrides_};
    if (const auto& run = world().round.progress.run) {
        std::int32_t& best = config.best_runs[index_of(run->difficulty)];
        best = std::max({best, run->best, run->level});
    }
    return config;
}

// A client of protocol 2 takes a map's flags for goals, which matters only in a mode of goals.
std::uint16_t Match::oldest_protocol() const {
    const bool too_many_goals =
        row_of(state_.mode).scoring == game::Scoring::goals && !level_->map->flags.empty();
    return too_many_goals ? 3 : row_of(state_.mode).oldest_protocol;
}

game::Run Match::first_level_of(const MatchConfig& config, const Settings& settings) {
    game::Run run{.seed = *settings.run_seed,
                  .difficulty = static_cast<game::Skill>(settings.difficulty.index())};
    if (config.saved_run) {
        run = config.saved_run->run;
    } else if (run.seed == 0) {
        run.seed = state_.seeds.between(1, game::Run::max_seed);
    }
    run.best = config.best_runs[index_of(run.difficulty)];
    const auto willing = std::ranges::count_if(
        roster().players(), [](const auto& entry) { return !entry.second.wants_to_watch; });
    run.party = std::clamp(static_cast<std::int32_t>(willing), 1, game::Run::max_party);
    return run;
}

void Match::begin(Phase phase, MatchConfig config, const Settings& settings) {
    std::optional<game::Run> run;
    if (is_campaign(config.mode)) {
        run = first_level_of(config, settings);
        config.level = std::make_shared<const content::Level>(
            generate_campaign_level(run->seed, run->level, tilesets_of(*config.level)));
    } else if (config.level->generated) {
        const auto seed = static_cast<std::uint32_t>(state_.seeds.between(1, 999'999));
        config.level =
            std::make_shared<const content::Level>(generate_level(seed, tilesets_of(*config.level)));
    }
    best_runs_ = config.best_runs;
    overrides_ = std::move(config.overrides);
    // Those who were moved in the room were moved for the round that follows it.
    if (state_.phase != Phase::room) pinned_.clear();
    if (state_.phase != Phase::room && !*settings.lock_teams)
        rotate_players(state_.roster, mode_of(state_.mode), balancing_of(settings));
    ++state_.id;
    state_.phase = phase;
    state_.mode = config.mode;
    state_.map = config.level->hash;
    state_.tuning = config.tuning;
    state_.friendly_fire = *settings.friendly_fire;
    state_.began = world().tick;
    state_.countdown_end = {};
    state_.pause = {};
    state_.ballot = {};
    state_.saved_players = {};
    state_.rollback = {};
    state_.world = {};
    state_.world.tick = state_.began;
    state_.world.rng = Rng{state_.seeds.next()};
    state_.world.round.progress.run = run;

    load(std::move(config.level));
    netcode_->start();
    configure(settings);
}

void Match::configure(const Settings& settings) {
    balancing_ = balancing_of(settings);
    state_.bot_skill = static_cast<game::Skill>(settings.bot_skill.index());
    state_.world.entities.each<game::BotAi>(
        [&](EntityId, game::BotAi& bot) { bot.skill = state_.bot_skill; });
    if (phase() != Phase::playing || mode().has_own_limits()) return;
    game::Round& round = state_.world.round;
    round.frag_limit = settings.score_limit(state_.mode);
    round.ends.reset();
    if (*settings.time_limit > 0) round.ends = state_.began + ticks_in(*settings.time_limit * 1min);
}

void Match::place_players(std::span<const protocol::PlayerInfo* const> people) {
    arrange_teams(state_.roster, mode(), balancing_, [this](game::ActorId id) {
        return !awaits_followers() && !netcode_->is_in_action(id) && !pinned_.contains(id);
    });
    if (phase() == Phase::room) return;
    // In most frames nobody needs a spawn point, so the index is built only when somebody does.
    std::optional<game::WorldIndex> index;
    for (const auto& [id, player] : state_.roster.players()) {
        if (player.role == protocol::PlayerRole::bot) place(player, index);
    }
    for (const protocol::PlayerInfo* person : people) place(*person, index);
}

void Match::place(const protocol::PlayerInfo& player, std::optional<game::WorldIndex>& index) {
    game::World& world = state_.world;
    const bool is_new = !in_world(player.id);
    const EntityId entity = is_new ? add_player(world, player.id) : world.entity_of(player.id);
    if (is_new) {
        if (const SavedPlayer* saved = state_.saved_players.held(player.id)) {
            world.entities.put(entity, saved->score);
            world.entities.put(entity, saved->perks);
            world.entities.put(entity, saved->stats);
            if (saved->life) world.entities.put(entity, *saved->life);
            state_.saved_players.release(player.id);
        }
        if (player.role == protocol::PlayerRole::bot)
            world.entities.put(entity, game::BotAi{state_.bot_skill});
    }
    const auto& actor = world.entities.get<game::Actor>(entity);
    const auto team_in_world = actor.kind == game::Kind::player ? std::optional{actor.team} : std::nullopt;
    if (is_new || team_in_world != player.team) {
        if (!index) index.emplace(world, caches_);
        set_team(world, rules_, *index, entity, player.team);
    }
    netcode_->set_team(player.id, player.team);
}

void Match::save_player(Time now, const net::Key& key, game::ActorId id) {
    const std::optional<game::Team> team = state_.roster.at(id).team;
    if (const auto saved = saved_of(id)) {
        state_.saved_players.save(now, key, *saved, team);
    } else if (mode().teams().size() > 1) {
        state_.saved_players.save(now, key, {}, team);
    }
}

void Match::remove_player(Time now, game::ActorId id) {
    game::remove_player(state_.world, id);
    netcode_->set_team(id, std::nullopt);
    state_.saved_players.release(id);
    state_.ballot.picks.erase(id);
    pinned_.erase(id);
    state_.roster.remove(now, id);
}

game::Score Match::score_of(game::ActorId id) const {
    if (const SavedPlayer* held = state_.saved_players.held(id)) return held->score;
    const auto* score = world().find<game::Score>(id);
    return score ? *score : game::Score{};
}

game::Stats Match::stats_of(game::ActorId id) const {
    return saved_of(id).value_or(SavedPlayer{}).stats;
}

std::optional<SavedPlayer> Match::saved_of(game::ActorId id) const {
    if (const SavedPlayer* held = state_.saved_players.held(id)) return *held;
    if (!in_world(id)) return std::nullopt;
    return SavedPlayer{.score = score_of(id),
                       .perks = *world().find<game::Perks>(id),
                       .life = life_of(world(), world().entity_of(id)),
                       .stats = *world().find<game::Stats>(id)};
}

void Match::step(FrameTimer& timer) {
    timer.begin(FramePhase::simulate);
    netcode_->step(timer);
}

bool Match::show_results_if_over(const Settings& settings) {
    if (phase() != Phase::playing || !world().round.over) return false;
    state_.phase = Phase::results;
    state_.results_end = world().tick + std::int64_t{*settings.results_seconds} * ticks_per_second;
    return true;
}

bool Match::has_won(const protocol::PlayerInfo& player) const {
    const game::Round& round = world().round;
    return round.winner == player.id ||
           (round.winning_team != game::Team::none && player.team == round.winning_team);
}

// The results may be shown a moment after the round has ended, and the winner may have left by then.
std::optional<std::string> Match::winner_name() const {
    const std::optional<game::ActorId> winner = world().round.winner;
    if (!winner) return std::nullopt;
    return roster().players().contains(*winner) ? roster().at(*winner).name : "A player who left";
}

bool Match::next_round_due() const {
    return phase() == Phase::results ? world().tick >= state_.results_end : netcode_->abandoned();
}

}  // namespace shrapnel::server
