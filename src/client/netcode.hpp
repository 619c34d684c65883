// The client's half of a netcode model. A model turns the server's payloads and the player's controls into
// payloads for the server and scenes to draw. `Client` talks only to this interface.
//
//   snapshots (snapshot/)   predicts the own player, and interpolates everyone else in the past
//   rollback  (rollback/)   predicts the whole world, and replays it when a guessed input was wrong
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "client/input_latch.hpp"
#include "client/play_stats.hpp"
#include "client/scene.hpp"
#include "engine/io/log.hpp"
#include "game/modes/mode_table.hpp"
#include "game/world.hpp"
#include "net/connection/connection.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::client {

struct LoadBotState;

// One object lasts from the first world state of a match to the end of that match.
class ClientNetcode {
public:
    // After this long without a payload, the scene is marked as interrupted.
    static constexpr Duration interrupted_after = 500ms;
    // The longest that a client with a screen waits between updates.
    static constexpr Duration poll_interval = 4ms;

    ClientNetcode() = default;
    ClientNetcode(const ClientNetcode&) = delete;
    ClientNetcode& operator=(const ClientNetcode&) = delete;
    virtual ~ClientNetcode() = default;

    // Decodes and applies a payload from the server. One that cannot be used is counted in `stats.refused`.
    virtual void receive(Time now, ByteView payload, PlayStats& stats) = 0;
    // Predicts the ticks that are due. Returns true if a packet should go out now.
    virtual bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) = 0;
    // The next payload for the server: acknowledgements, and the input that the server may not have yet.
    virtual net::Packet payload(protocol::MatchId match) = 0;
    // Asks for the own input to take effect this many ticks late. A model that gains nothing by it ignores
    // it.
    virtual void set_input_delay(int /*ticks*/) {}

    // The newest tick whose controls have been sampled.
    virtual Tick sampled_tick() const = 0;
    // When the next tick's controls will be sampled.
    virtual Time next_tick() const = 0;
    // The latest time at which `update` should be called again.
    virtual Time next_update(Time now) const {
        const Time poll = now + poll_interval;
        return next_tick() > now ? std::min(next_tick(), poll) : poll;
    }

    // `aim` is where the player points at this instant, which may be newer than the last sampled tick.
    virtual Scene scene(Time now, Angle aim) const = 0;
    virtual Effects take_effects() = 0;
    // The model's own figures, as lines of text for the net graph.
    virtual std::vector<std::string> net_graph_lines(const PlayStats& stats) const = 0;
    // What a load bot would press in the next tick, given only what this client knows.
    virtual game::Controls load_bot_controls(LoadBotState& bot) const = 0;

    // For a swarm, whose clients do not all fit the CPU's cache. These start to load what an update will
    // read: first the object's fields, and then its lists.
    virtual void prefetch() const {}
    virtual void prefetch_lists() const {}
};

// What a model needs to begin a match, besides the first payload.
struct NetcodeSetup {
    game::Rules rules;
    game::ActorId own_id{};
    Tick recent_tick;  // Payloads carry only the low bits of a tick. This supplies the rest.
    Duration round_trip{};
    bool headless = false;
    Log* log = nullptr;  // May be null.
};

// The part of a model that is needed before its ClientNetcode exists.
struct NetcodeFactory {
    // The payload that tells the server that the map is loaded, and so asks for the first world state.
    net::Packet (*ready_payload)(protocol::MatchId match) = nullptr;
    // Returns null unless `payload` holds a world state to start from. The caller must then pass the same
    // payload to `receive`.
    std::unique_ptr<ClientNetcode> (*start)(Time now, ByteView payload, const NetcodeSetup& setup) = nullptr;
    // A demo is sampled as often as the model has new state from the server.
    int ticks_per_demo_sample = 1;
};

const NetcodeFactory& netcode_factory(game::ModeId mode);

}  // namespace shrapnel::client
