// The server's half of a netcode model. The rest of the server talks only to these two interfaces.
//
//   snapshots (snapshot/)   steps a frame at a time, and sends each client the state that is near it
//   rollback  (rollback/)   steps each tick on time, and sends each client the inputs of everyone
#pragma once

#include <memory>
#include <span>

#include "game/world_index.hpp"
#include "server/connections/client_link.hpp"
#include "server/frame_schedule.hpp"
#include "server/workers.hpp"

namespace shrapnel::server {

struct MatchState;

// One client's part in one match: it takes that client's input, and writes that client's payloads.
// The replicators of different clients may run at the same time, on different workers.
class Replicator {
public:
    // Which of the players in view to list.
    enum class Players : std::uint8_t { all, newly_seen };

    Replicator() = default;
    Replicator(const Replicator&) = delete;
    Replicator& operator=(const Replicator&) = delete;
    virtual ~Replicator() = default;

    // Returns false if the payload cannot be decoded. `clock` is at the last tick that was stepped.
    virtual bool receive(Time now, const FrameClock& clock, ByteView payload) = 0;
    // Fills `usercmds` with the client's for the next ticks, which must all belong to one frame.
    virtual void take_usercmds(const Worker& worker, const net::LinkStats& link,
                               std::span<game::Usercmd> usercmds) = 0;
    // How long the client's usercmds have waited for their ticks, on average.
    virtual Duration mean_input_wait() const = 0;

    // Works out what the client can see in this frame, and returns the centre of its view. Call it in every
    // frame, even one that is not sent. An overloaded server passes `overloaded`, to have less selected.
    virtual Point observe(const Worker& /*worker*/, bool /*overloaded*/) { return {}; }
    // The other players that `observe` found. The list is valid until the worker's next call.
    virtual std::span<const game::ActorId> players_in_view(const Worker& /*worker*/, Players /*which*/) {
        return {};
    }
    // Sends the payload for a frame. Returns false if the link has no capacity for one.
    virtual bool send_frame(Worker& worker, const FrameClock& clock, ClientLink& link) = 0;
    // Sends the payload for a tick between frames, if the model has one.
    virtual void send_tick(Worker& /*worker*/, const FrameClock& /*clock*/, ClientLink& /*link*/) {}

    // These start to load into the CPU's cache what `receive` and `take_usercmds` will read, what `observe`
    // and `send_frame` will, and then the lists that those two keep on the heap.
    virtual void prefetch_input() const {}
    virtual void prefetch_output() const {}
    virtual void prefetch_lists() const {}
};

// It lasts for one match, and works on that match's state. All that decides a result is in that state, so a
// ServerNetcode can be made afresh for a match that has been restored.
class ServerNetcode {
public:
    ServerNetcode() = default;
    ServerNetcode(const ServerNetcode&) = delete;
    ServerNetcode& operator=(const ServerNetcode&) = delete;
    virtual ~ServerNetcode() = default;

    // Sets up the empty world of a new match.
    virtual void start() = 0;
    // Advances one tick, using each player's Usercmd component.
    virtual void step(FrameTimer& timer) = 0;
    // Makes the next `ticks` ticks a countdown, in which nothing moves. No client may be in the match yet.
    virtual void begin_countdown(std::int32_t ticks) = 0;
    // Records what all replicators will send, on so many workers. Call it after the last tick of each frame.
    virtual void record_frame(std::size_t /*workers*/) {}
    // If true, each tick is stepped and sent when it is due. Otherwise a frame's ticks are stepped together.
    virtual bool steps_between_frames() const = 0;

    // The Replicator must not outlive this object.
    virtual std::unique_ptr<Replicator> make_replicator(game::ActorId client) = 0;

    // Call when a player may have changed teams. A spectator, or a player who has left, has no team.
    virtual void set_team(game::ActorId /*player*/, std::optional<game::Team> /*team*/) {}
    // Whether moving the player to another team would take them out of the action.
    virtual bool is_in_action(game::ActorId player) const = 0;
    // Whether so many players have left that the round cannot go on.
    virtual bool abandoned() const { return false; }
    // For a model whose world has a clock of its own, and whose round is not ended by game::Round::ends.
    virtual std::optional<std::int32_t> ticks_left() const { return std::nullopt; }
    // The player must be in the world.
    virtual Point position_of(game::ActorId player) const = 0;
    // Clients with the same number have work in common, and are served faster one after the other.
    virtual std::uint32_t group_of(game::ActorId /*client*/) const { return 0; }
};

// Returns the model that the mode's row names. It keeps the three references.
std::unique_ptr<ServerNetcode> make_netcode(MatchState& state, const game::Rules& rules,
                                            game::StepCaches& caches);

}  // namespace shrapnel::server
