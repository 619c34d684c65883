// The rollback model on the server.
//
// The server never rolls back and never waits. It steps each tick when it is due, with the inputs that have
// arrived, and repeats the last input of a client that is late. What it used is final. It sends those inputs
// to every client, and a client that had guessed otherwise replays.
#pragma once

#include "server/rollback/rollback_replicator.hpp"

namespace shrapnel::server {

// Play happens in MatchState::rollback. MatchState::world holds only the usercmds, the scores and the round.
class RollbackServer final : public ServerNetcode {
public:
    RollbackServer(MatchState& state, const game::Rules& rules);

    void start() override;
    void step(FrameTimer& timer) override;
    void begin_countdown(std::int32_t ticks) override;
    bool steps_between_frames() const override { return true; }

    std::unique_ptr<Replicator> make_replicator(game::ActorId client) override {
        return std::make_unique<RollbackReplicator>(source_, client);
    }

    // A player for whom the team has no free seat gets none.
    void set_team(game::ActorId player, std::optional<game::Team> team) override;
    bool is_in_action(game::ActorId player) const override;
    bool abandoned() const override;
    std::optional<std::int32_t> ticks_left() const override;
    Point position_of(game::ActorId player) const override;

private:
    game::ball::Inputs gather_inputs();
    void update_round(const std::array<std::int32_t, 2>& score_before);

    MatchState& state_;
    game::ball::Pitch pitch_;
    RollbackSource source_;
};

}  // namespace shrapnel::server
