// The target for a MatchState from a stranger: whatever passes `check_state` must be safe to run.
//
// Damage to packed bits seldom decodes, and seldom passes the check if it does. So an input has two forms:
//
//   8 bits    0 for a whole state, or 1 plus the number of a sample that the game has played
//   8 bits    the seed of what the people do
//   ...       the encoded state, or edits to the sample
//
// An edit that fails the check is undone, so one input piles up many changes that the check lets through.
#include "fuzz/known_matches.hpp"
#include "fuzz/targets.hpp"
#include "server/connections/frame_sender.hpp"
#include "server/match/rounds.hpp"
#include "server/match/state_check.hpp"
#include "support/arena.hpp"

namespace shrapnel::fuzz {
namespace {

using protocol::Phase;
using server::MatchState;

const server::MatchConfig& config_for(game::ModeId mode) {
    return known_match(mode, "yard");
}

Result<> check_on_its_map(const MatchState& state) {
    return check_state(state, *config_for(state.mode).level);
}

// The parts of a server that read the match, with a session for each person and no handshakes.
class MatchHost {
public:
    MatchHost(MatchState state, std::uint64_t seed, Milestones& reached)
        : reached_{reached},
          rng_{seed},
          level_{config_for(state.mode).level},
          match_{std::move(state), level_} {
        constexpr std::size_t max_people = 8;
        for (const auto& [id, player] : match_.roster().players()) {
            if (player.role != protocol::PlayerRole::bot && sessions_.size() < max_people)
                connect(match_.roster().at(id), key_of(id));
        }
    }

    server::Match& match() { return match_; }

    void join(const net::Key& key) {
        if (match_.roster().full()) return;
        protocol::PlayerInfo& player =
            match_.roster().add(context_.now, "Ann", 0, protocol::PlayerRole::guest);
        reached_.note("player returned", match_.saved_players().restore(key, player));
        connect(player, key);
    }

    // Returns the key that the person had.
    net::Key leave() {
        if (sessions_.empty()) return {};
        server::Session& session = *sessions_.all()[rng_.next() % sessions_.size()];
        const net::Key key = session.key();
        const game::ActorId id = session.id();
        statistics_.record(session);
        match_.save_player(context_.now, key, id);
        sessions_.remove(session);
        match_.remove_player(context_.now, id);
        roster_replicator_.remove(id);
        return key;
    }

    void toggle_watching() {
        if (sessions_.empty()) return;
        bool& watches = sessions_.all()[rng_.next() % sessions_.size()]->player().wants_to_watch;
        watches = !watches;
    }

    void end_round() {
        match_.edit_state().world.round.ends = match_.world().tick;
        run_frames(1);
    }

    void begin_round(Phase phase, const server::MatchConfig& config) { rounds_.begin(phase, config); }

    void run_frames(int frames) {
        for (int frame = 0; frame < frames; ++frame) run_frame();
    }

    static net::Key key_of(game::ActorId id) { return {static_cast<std::uint8_t>(game::index_of(id))}; }

private:
    void connect(protocol::PlayerInfo& player, const net::Key& key) {
        const auto id = static_cast<net::ConnectionId>(peers_.size());
        const auto end_of = [&](net::Role role) {
            return net::Connection{context_.now, role, id, {.peer = key}, test::address(2), net::Entropy{{}}};
        };
        peers_.push_back(end_of(net::Role::initiator));
        broadcaster_.send_current_state(
            sessions_.add(context_.now, end_of(net::Role::responder), player, match_.score_of(player.id)));
    }

    server::FrameClock clock() const { return {match_.world().tick, context_.now}; }

    // It has no usercmds. It puts the session into the match, and acknowledges the last frame.
    void receive_input(server::Session& session) {
        const std::uint16_t tick = wrap(match_.world().tick);
        const Bytes payload =
            row_of(match_.state().mode).netcode == game::NetcodeModel::rollback
                ? net::encode(protocol::RollbackInput{.match = match_.id(), .wants_state = rng_.one_in(2)})
                : net::encode(protocol::Input{.match = match_.id(), .acks = protocol::SnapshotAcks{tick}});
        net::Outbox sent;
        peers_[session.connection().id()].send(context_.now, payload, net::max_datagram_bytes, sent);
        server::Worker worker = workers_.own();
        require(session.receive(worker, sent.back(), match_, clock()));
    }

    game::Usercmd random_usercmd() {
        const auto axis = [&] { return static_cast<std::int8_t>(rng_.between(-1, 1)); };
        const game::Presses presses{rng_.one_in(8), rng_.one_in(8), rng_.one_in(2),
                                    static_cast<std::uint8_t>(rng_.between(0, 3))};
        const std::int64_t seen = match_.world().tick.count - rng_.between(3, 60);
        return {{axis(), axis(), Angle::of(rng_.between(0, Angle::turn)), !rng_.one_in(4), presses},
                game::ViewTime::at(seen * game::ViewTime::steps_per_tick)};
    }

    // In the order of Server::run_frame. A person keeps the usercmd that the state gave them for a while.
    void run_frame() {
        context_.now += frame_duration;
        std::vector<const protocol::PlayerInfo*> people;
        for (server::Session* session : sessions_.all()) {
            receive_input(*session);
            if (session->in_match()) people.push_back(&session->player());
        }
        match_.place_players(people);
        for (const protocol::PlayerInfo* person : people) {
            if (rng_.one_in(4)) match_.set_usercmd(person->id, random_usercmd());
        }
        do match_.step(context_.timer);
        while (!match_.world().tick.ends_frame());

        match_.record_frame(1);
        roster_replicator_.update();
        kill_feed_.update(match_.world());
        rounds_.after_ticks();
        statistics_.record_some();
        sender_.send_frame(clock(), {}, nullptr);
        ++context_.counters.frames;
        context_.outbox.clear();

        reached_.note("payload sent", context_.counters.snapshots > 0);
        reached_.note("bullets", match_.world().entities.count<game::Bullet>() > 0);
        reached_.note("enemies", match_.world().entities.count<game::EnemyAi>() > 0);
        reached_.note("results", match_.phase() == Phase::results);
    }

    Milestones& reached_;
    Rng rng_;
    test::MemoryLog log_;
    server::Context context_{.log = log_, .now = Time{1000s}};
    server::Workers workers_{context_, InlineExecutor::make, 1};
    content::LevelPtr level_;
    server::Match match_;
    std::vector<net::Connection> peers_;  // By connection id.
    server::SessionTable sessions_;
    server::MapUploads uploads_;
    server::Mutes mutes_;
    server::ShownScores scores_{match_};
    server::Broadcaster broadcaster_{context_, sessions_, match_, scores_};
    server::RosterReplicator roster_replicator_{
        {context_, sessions_, uploads_, match_, scores_, mutes_, broadcaster_}};
    server::KillFeed kill_feed_{context_, broadcaster_, roster_replicator_};
    server::Statistics statistics_{context_, sessions_, match_};
    server::Rounds rounds_{
        {context_, sessions_, uploads_, match_, scores_, broadcaster_, roster_replicator_, statistics_}};
    server::FrameSender sender_{{context_, workers_, sessions_, match_, roster_replicator_, kill_feed_}};
};

constexpr net::Key key_of_the_absent{200};

void exercise(MatchState state, std::uint64_t seed, Milestones& reached) {
    MatchHost host{std::move(state), seed, reached};
    reached.note("restored");
    if (seed % 2 == 1 && host.match().world().tick.ends_frame()) host.match().begin_countdown(500ms);
    host.run_frames(6);
    host.toggle_watching();
    const net::Key left = host.leave();
    host.run_frames(2);
    host.join(left);
    host.join(key_of_the_absent);
    host.toggle_watching();
    host.run_frames(8);
    host.end_round();
    require(net::decode<MatchState>(net::encode(host.match().state())).has_value());

    host.begin_round(Phase::playing, host.match().config());
    host.run_frames(2);
    // Nothing that a stranger made up may spoil the round after.
    require(check_state(host.match().state(), *host.match().level()).has_value());
    reached.note("next round");
}

// In the thick of a round: bots and people, of whom one watches, one is away and one is coming back.
std::vector<MatchState> play_samples(game::ModeId mode) {
    Milestones unused;
    server::Match first{Tick{3000}, 1};
    first.begin(Phase::room, config_for(mode), {});
    for (int bot = 0; bot < 3; ++bot) first.roster().add_bot({});
    MatchHost host{first.state(), 1, unused};
    for (std::uint8_t person = 1; person <= 5; ++person) host.join({person});
    host.run_frames(1);
    const MatchState room = host.match().state();

    host.begin_round(Phase::playing, config_for(mode));
    host.run_frames(140);
    host.toggle_watching();
    const auto& entities = host.match().world().entities;
    const auto is_eventful = [&] {
        return entities.count<game::Bullet>() > 2 && entities.count<game::Expires>() > 0;
    };
    host.run_frames(1);
    for (int frame = 0; frame < 400 && !is_eventful(); ++frame) host.run_frames(1);
    server::Match& match = host.match();
    match.save_player({}, key_of_the_absent, match.roster().players().begin()->first);
    host.join(host.leave());
    const MatchState playing = match.state();

    // Without bullets, more edits to the tuning pass the check. Without hitboxes, more fall on the rest.
    MatchState thinned = playing;
    thinned.world.entities.each<game::Bullet>(
        [&](EntityId bullet, const game::Bullet&) { thinned.world.entities.destroy(bullet); });
    thinned.world.lag_compensation.clear();
    thinned.world.events = {};
    MatchState unrewound = playing;
    unrewound.world.lag_compensation.clear();

    match.edit_state().world.round.over = true;
    host.run_frames(1);
    return {playing, thinned, unrewound, match.state(), room};
}

constexpr std::array sample_names{"edited", "thinned", "unrewound", "results", "room"};

// For each mode in turn, one for each of `sample_names`.
const std::vector<MatchState>& state_samples() {
    static const std::vector<MatchState> samples = [] {
        std::vector<MatchState> all;
        for (const game::ModeId mode : game::all_modes) {
            for (MatchState& state : play_samples(mode)) all.push_back(std::move(state));
        }
        return all;
    }();
    return samples;
}

struct CodedField {
    std::uint64_t value = 0;
    std::uint64_t max = 0;
};

// Takes a state apart into the numbers that its encoding consists of.
class FieldRecorder : public net::Stream<FieldRecorder> {
public:
    static constexpr bool fills = false;

    FieldRecorder() = default;

    void fixed_width(std::uint64_t value, std::uint64_t max) { fields.push_back({value, max}); }
    void variable_width(std::uint64_t value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

    std::vector<CodedField> fields;
};

// Puts a state together from such numbers. As a reader does, it gives each field a value in its range.
class FieldReplayer : public net::Stream<FieldReplayer> {
public:
    static constexpr bool fills = true;

    explicit FieldReplayer(std::span<const CodedField> fields) : fields_{fields} {}

    bool ok() const { return next_ <= fields_.size(); }
    void fixed_width(std::uint64_t& value, std::uint64_t max) {
        value = next_ < fields_.size() ? std::min(fields_[next_].value, max) : 0;
        ++next_;
    }
    void variable_width(std::uint64_t& value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

private:
    std::span<const CodedField> fields_;
    std::size_t next_ = 0;
};

struct StateEdit {
    static constexpr std::size_t bytes = 5;
    enum class Kind : std::uint8_t { low, high, nudge, scale, share, copy, toggle_component, count };

    Kind kind{};
    std::size_t place = 0;
    std::uint16_t operand = 0;

    static StateEdit of(ByteView coded) {
        return {.kind = static_cast<Kind>(coded[0] % game::index_of(Kind::count)),
                .place = static_cast<std::size_t>(coded[1] | coded[2] << 8),
                .operand = static_cast<std::uint16_t>(coded[3] | coded[4] << 8)};
    }
};

// The replayer brings the result back into the field's range.
std::uint64_t edited_value(const StateEdit& edit, std::span<const CodedField> fields) {
    const auto [value, max] = fields[edit.place % fields.size()];
    switch (edit.kind) {
        case StateEdit::Kind::low: return edit.operand % 4;
        case StateEdit::Kind::high: return max - edit.operand % 2;
        case StateEdit::Kind::nudge: return value + edit.operand % 256 - 128;
        case StateEdit::Kind::scale: return (std::uint64_t{1} << edit.operand % 40) - edit.operand / 40 % 3;
        case StateEdit::Kind::share: return max * edit.operand / UINT16_MAX;
        default: return fields[edit.operand % fields.size()].value;
    }
}

// Changing one number cannot add or remove a component, because all that follows it would shift.
template <typename... Components>
void toggle_component(Registry<Components...>& entities, EntityId entity, std::size_t which) {
    const auto toggle = [&]<typename Component>(const Component& blank) {
        if (entities.template find<Component>(entity)) {
            entities.template remove<Component>(entity);
        } else if (entities.alive(entity)) {
            entities.put(entity, blank);
        }
    };
    std::size_t index = 0;
    ((index++ == which % sizeof...(Components) ? toggle(Components{}) : void()), ...);
}

MatchState with_edit(MatchState state, const StateEdit& edit) {
    if (edit.kind == StateEdit::Kind::toggle_component) {
        std::vector<EntityId> actors{EntityId{}};
        state.world.entities.each<game::Actor>([&](EntityId actor, game::Actor) { actors.push_back(actor); });
        toggle_component(state.world.entities, actors[edit.place % actors.size()], edit.operand);
        return state;
    }
    FieldRecorder recorder;
    state.serialize(recorder);
    recorder.fields[edit.place % recorder.fields.size()].value = edited_value(edit, recorder.fields);
    FieldReplayer replayer{recorder.fields};
    state.serialize(replayer);
    return state;
}

constexpr std::size_t max_state_edits = 24;

MatchState with_passing_edits(MatchState state, ByteView edits, Milestones& reached) {
    for (std::size_t edit = 0; edit < std::min(edits.size() / StateEdit::bytes, max_state_edits); ++edit) {
        MatchState edited = with_edit(state, StateEdit::of(edits.subspan(edit * StateEdit::bytes)));
        const bool passes = check_on_its_map(edited).has_value();
        reached.note(passes ? "edit kept" : "edit undone");
        if (passes) state = std::move(edited);
    }
    return state;
}

void run_match_state(ByteView input, Milestones& reached) {
    if (input.size() < 2) return;
    const ByteView rest = input.subspan(2);
    const std::vector<MatchState>& samples = state_samples();
    std::optional<MatchState> state =
        input[0] == 0 ? net::decode<MatchState>(rest)
                      : with_passing_edits(samples[(input[0] - 1U) % samples.size()], rest, reached);
    if (state && check_on_its_map(*state)) {
        exercise(std::move(*state), input[1], reached);
    } else {
        reached.note("refused");
    }
}

Seeds match_state_seeds() {
    Seeds seeds;
    Rng rng{1};
    const std::vector<MatchState>& samples = state_samples();
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const std::string mode = row_of(samples[sample].mode).name;
        const std::string name = sample_names[sample % sample_names.size()];
        Bytes& edited = seeds[fmt::format("{}-{}", mode, name)];
        edited = {static_cast<std::uint8_t>(sample + 1), 0};
        for (std::size_t byte = 0; byte < max_state_edits * StateEdit::bytes; ++byte)
            edited.push_back(static_cast<std::uint8_t>(rng.next()));
        // With its hitboxes, a whole state can be larger than an input may be.
        if (name != "unrewound") continue;
        seeds[mode] = {0, 0};
        append(seeds[mode], net::encode(samples[sample]));
    }
    return seeds;
}

}  // namespace

Targets state_targets() {
    return {{"match_state", {run_match_state, match_state_seeds}}};
}

}  // namespace shrapnel::fuzz
