// The course of play on a server: the room, a round, its results, the next round.
#pragma once

#include "content/map_library.hpp"
#include "game/modes/mode.hpp"
#include "protocol/messages.hpp"
#include "server/ball_match.hpp"
#include "server/replication/frames.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

// What a round is played on and with.
struct MatchConfig {
    content::LevelPtr level;
    game::Tuning tuning;
    game::ModeId mode = game::ModeId::dm;

    // Why the mode cannot be played on the map, if it cannot.
    Result<> check() const;
};

class Match {
public:
    Match(Tick tick, std::uint64_t seed);

    protocol::MatchId id() const { return id_; }
    protocol::Phase phase() const { return phase_; }
    std::int64_t ticks_played() const { return world_.tick - began_; }
    const MatchConfig& stage() const { return stage_; }
    const game::Mode& mode() const { return *rules_.mode; }
    const game::Rules& rules() const { return rules_; }
    const game::World& world() const { return world_; }
    // For setting up a situation that play would take long to reach.
    game::World& world() { return world_; }
    const Frames& frames() const { return frames_; }
    // Null unless ball is being played. The world above then holds only the players, the scores and the
    // round.
    const BallMatch* ball() const { return ball_.get(); }
    BallMatch* ball() { return ball_.get(); }
    protocol::MatchInfo info(const Settings& settings) const;

    // A new world with nobody in it, in the room or in play, on a stage that passes its check. The tick goes
    // on counting.
    void begin(protocol::Phase phase, MatchConfig stage, const Settings& settings);
    // Limits count from the start of the round, whenever they are set.
    void configure(const Settings& settings);

    bool has(game::ActorId id) const { return world_.entities.alive(world_.entity_of(id)); }
    // Brings a player in with `score` if they are not in yet, and puts them on the side that the roster has.
    void seat(const protocol::PlayerInfo& player, game::Score score);
    void leave(game::ActorId id);
    // Whether moving them to another side would take them out of a fight.
    bool is_busy(game::ActorId id) const;
    std::optional<game::Score> score(game::ActorId id) const;

    void control(game::ActorId id, const game::Usercmd& usercmd) {
        world_.entities.put(world_.entity_of(id), usercmd);
    }
    void step(FrameTimer& timer);
    // After a frame's steps. True if that ended the round.
    bool end_frame(const Settings& settings);
    bool next_round_due() const;

private:
    protocol::MatchId id_ = 0;
    protocol::Phase phase_ = protocol::Phase::room;
    MatchConfig stage_;
    game::Rules rules_;
    game::World world_;
    std::unique_ptr<BallMatch> ball_;
    game::Skill bot_skill_{};
    Frames frames_;
    Rng seeds_;
    Tick began_;
    Tick results_end_;
};

}  // namespace shrapnel::server
