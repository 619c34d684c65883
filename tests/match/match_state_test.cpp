// The match is one value: saved and restored, it plays on exactly as it would have.
#include <gtest/gtest.h>

#include "support/arena.hpp"
#include "support/state_hash.hpp"

namespace shrapnel::test {
namespace {

// Nothing of the old match is carried over but its bytes and its map. All caches start empty.
std::unique_ptr<server::Match> save_and_restore(const server::Match& match) {
    auto state = net::decode<server::MatchState>(net::encode(match.state()));
    if (!state) throw std::runtime_error{"the saved match cannot be read"};
    return std::make_unique<server::Match>(std::move(*state), match.level());
}

// Stands in for a server. All that it does follows from the tick and the match, so two matches that are equal
// get the same treatment. A person presses random keys, leaves, and comes back.
class ScriptedDriver {
public:
    explicit ScriptedDriver(game::ModeId mode) : config_{match_config(row_of(mode).usual_map)} {
        config_.mode = mode;
        settings_.frag_limit.set("3");
        settings_.results_seconds.set("1");
    }

    std::unique_ptr<server::Match> start() const {
        auto match = std::make_unique<server::Match>(Tick{}, 7);
        match->begin(protocol::Phase::playing, config_, settings_);
        for (int bot = 0; bot < 3; ++bot) match->roster().add_bot({});
        return match;
    }

    void run_tick(server::Match& match) {
        if (match.world().tick.ends_frame()) begin_frame(match);
        if (const auto person = match.roster().find("Ann"); person && match.in_world(*person))
            match.set_usercmd(*person, usercmd_at(match.world().tick));
        match.step(timer_);
        if (!match.world().tick.ends_frame()) return;
        match.record_frame(1);
        match.show_results_if_over(settings_);
    }

private:
    void begin_frame(server::Match& match) const {
        const Time now{duration_of(match.world().tick.count)};
        const net::Key key{1};
        const auto person = match.roster().find("Ann");
        const bool away = match.world().tick.count % 600 >= 540;
        if (person && away) {
            match.save_player(now, key, *person);
            match.remove_player(now, *person);
        } else if (!person && !away) {
            match.saved_players().restore(key,
                                          match.roster().add(now, "Ann", 0, protocol::PlayerRole::guest));
        }
        if (match.next_round_due()) match.begin(protocol::Phase::playing, config_, settings_);

        // In the frame in which she joins, she is still loading the map.
        std::vector<const protocol::PlayerInfo*> people;
        if (person && !away) people.push_back(&match.roster().at(*person));
        match.place_players(people);
    }

    // Her view is six frames old, so that her shots need the history of hitboxes.
    static game::Usercmd usercmd_at(Tick tick) {
        Rng rng{static_cast<std::uint64_t>(tick.count / 20)};
        game::Usercmd usercmd;
        usercmd.controls.move_x = static_cast<std::int8_t>(rng.between(-1, 1));
        usercmd.controls.move_y = static_cast<std::int8_t>(rng.between(-1, 1));
        usercmd.controls.aim.raw = static_cast<decltype(Angle::raw)>(rng.between(0, Angle::turn - 1));
        usercmd.controls.fire = true;
        usercmd.view = game::ViewTime::at((tick.count - 6 * std::int64_t{ticks_per_frame}) *
                                          game::ViewTime::steps_per_tick);
        return usercmd;
    }

    server::Settings settings_;
    server::MatchConfig config_;
    FrameTimer timer_;
};

class SavedMatch : public testing::TestWithParam<game::ModeId> {};
INSTANTIATE_TEST_SUITE_P(EveryMode, SavedMatch, testing::ValuesIn(game::all_modes),
                         [](const auto& mode) { return row_of(mode.param).name; });

TEST_P(SavedMatch, RestoredAtEveryTickGoesOnToTheSameHashes) {
    ScriptedDriver driver{GetParam()};
    const auto unbroken = driver.start();
    auto restored = driver.start();
    bool scored = false;
    for (int tick = 0; tick < 60 * ticks_per_second; ++tick) {
        restored = save_and_restore(*restored);
        driver.run_tick(*unbroken);
        driver.run_tick(*restored);
        ASSERT_EQ(hash_of(restored->state()), hash_of(unbroken->state())) << "at tick " << tick;
        for (const auto& [id, player] : unbroken->roster().players())
            scored = scored || unbroken->score_of(id).frags > 0;
    }
    EXPECT_TRUE(scored);
}

// The hash is made by `serialize` too, so it could not show a field that `serialize` leaves out. A field that
// matters soon changes one that is hashed, which is what the test above relies on. This one checks that the
// hash does follow each part of the state.
TEST_P(SavedMatch, HasAHashThatFollowsTheRosterTheScoresAndTheRound) {
    Arena arena{{.map = "", .variables = {{"sv_mode", row_of(GetParam()).name}, {"sv_bots", "3"}}}};
    const Guest& ann = arena.join("Ann");
    arena.run_for(5s);
    const server::Match& match = arena.server.match();
    EXPECT_EQ(hash_of(save_and_restore(match)->state()), hash_of(match.state()));

    const std::vector<std::function<void(server::MatchState&)>> changes{
        [&](auto& state) { state.roster.rename(ann.id(), "Anne"); },
        [&](auto& state) {
            ++state.world.entities.template get<game::Score>(state.world.entity_of(ann.id())).deaths;
        },
        [&](auto& state) { state.saved_players.save({}, {}, {}, {}); },
        [&](auto& state) { state.world.round.over = true; },
        [&](auto& state) { state.phase = protocol::Phase::results; },
        [&](auto& state) { state.seeds.next(); },
        [&](auto& state) { ++state.rollback.world.score[0]; },
    };
    for (const auto& change : changes) {
        server::MatchState changed = match.state();
        change(changed);
        EXPECT_NE(hash_of(changed), hash_of(match.state())) << &change - changes.data();
    }
}

}  // namespace
}  // namespace shrapnel::test
