// What is announced to a player, from the messages that their client gets.
#include "client/announcer.hpp"

#include <gmock/gmock.h>

namespace shrapnel::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Announcing : public testing::Test {
protected:
    static constexpr game::ActorId ann{0};
    static constexpr game::ActorId bob{1};
    static constexpr game::ActorId cyd{2};

    // Ann is the own player. In a mode of two teams, Bob is her opponent.
    void begin(game::ModeId mode, std::int32_t limit = 0) {
        protocol::MatchInfo info;
        info.match = ++match;
        info.phase = Phase::playing;
        info.mode = mode;
        info.frag_limit = limit;
        lobby.apply(now, info);
        for (const auto& [id, name] : {std::pair{ann, "Ann"}, {bob, "Bob"}, {cyd, "Cyd"}}) {
            game::Team team = is_against_the_horde(mode) ? game::Team::blue : game::Team::none;
            if (is_red_against_blue(mode)) team = id == bob ? game::Team::blue : game::Team::red;
            lobby.apply(now, protocol::PlayerInfo{.id = id, .name = name, .team = team});
        }
        announcer.update(now, lobby);
    }

    void kill(game::ActorId killer, game::ActorId victim, game::Weapon weapon = game::Weapon::rail) {
        announcer.on_kill(now, lobby, {killer, victim, weapon});
    }
    void score(game::ActorId id, std::int32_t frags) {
        lobby.apply(now, protocol::PlayerScore{id, {frags, 0}});
        announcer.update(now, lobby);
    }

    // What has been announced since the last call.
    std::vector<std::string> news() {
        const auto& all = announcer.announcements();
        const auto fresh =
            static_cast<std::ptrdiff_t>(announcer.count() - std::exchange(read, announcer.count()));
        std::vector<std::string> texts;
        for (auto each = all.end() - std::min(fresh, std::ssize(all)); each != all.end(); ++each)
            texts.push_back(each->detail.empty() ? each->text : each->text + ": " + each->detail);
        return texts;
    }

    Time now{100s};
    LobbyState lobby;
    Announcer announcer;
    protocol::MatchId match = 0;
    std::uint64_t read = 0;
};

TEST_F(Announcing, QuickFragsAreAMultiKillAndSlowOnesAStreak) {
    begin(game::ModeId::dm);
    kill(ann, bob);
    now += 2s;
    kill(ann, cyd);
    EXPECT_THAT(news(), ElementsAre("You fragged: Bob", "You fragged: Cyd", "DOUBLE KILL"));
    now += 4s;
    kill(ann, bob);
    EXPECT_THAT(news(), ElementsAre("You fragged: Bob", "ON A ROLL: 3 frags in a row"));
}

TEST_F(Announcing, ADeathEndsTheStreakAndNamesTheKiller) {
    begin(game::ModeId::dm);
    kill(ann, bob);
    kill(ann, bob);
    kill(bob, ann, game::Weapon::shotgun);
    const Death death = announcer.death().value();
    EXPECT_EQ(death.killer.value().name, "Bob");
    EXPECT_EQ(death.weapon, game::Weapon::shotgun);
    EXPECT_EQ(std::tuple(death.streak, death.duels_won, death.duels_lost), std::tuple(2, 2, 1));
    news();
    kill(ann, cyd);
    EXPECT_THAT(news(), ElementsAre("You fragged: Cyd"));
    begin(game::ModeId::dm);
    EXPECT_FALSE(announcer.death());
}

TEST_F(Announcing, AnothersLongStreakAndItsEndAreNews) {
    begin(game::ModeId::dm);
    for (int frag = 0; frag < 5; ++frag) kill(bob, cyd);
    kill(cyd, bob);
    EXPECT_THAT(news(), ElementsAre("Bob has 5 frags in a row", "Cyd ended Bob's streak of 5"));
}

TEST_F(Announcing, TeammatesAndOneselfCountForNothing) {
    begin(game::ModeId::tdm);
    kill(ann, cyd);
    kill(ann, bob);
    kill(ann, ann);
    EXPECT_THAT(news(), ElementsAre("You fragged your teammate: Cyd", "You fragged: Bob"));
}

TEST_F(Announcing, TheLeadChangesOnlyByOvertakingAndMatchPointComesOnce) {
    begin(game::ModeId::dm, 4);
    score(ann, 1);
    score(bob, 1);
    score(bob, 2);
    score(cyd, 3);
    score(ann, 2);
    EXPECT_THAT(news(), ElementsAre("You take the lead", "Bob takes the lead from you", "Cyd takes the lead",
                                    "MATCH POINT: Cyd needs one more frag"));
}

TEST_F(Announcing, TheScoresThatANewcomerFindsAreNotNews) {
    announcer.on_welcome(now);
    begin(game::ModeId::dm, 4);
    score(bob, 3);
    now += 2s;
    score(cyd, 1);
    EXPECT_THAT(news(), IsEmpty());
}

TEST_F(Announcing, AgainstTheHordeKillsAreCountedFromTheScore) {
    begin(game::ModeId::coop);
    score(ann, 2);
    score(ann, 5);
    now += 2s;
    score(ann, 20);
    kill(game::ActorId{game::max_players}, ann, game::Weapon::burst);
    EXPECT_THAT(news(), ElementsAre("MULTI-KILL: 5 kills", "ON A ROLL: 20 kills without going down",
                                    "Brought down by a gunner"));
}

TEST_F(Announcing, AFlagThatIsDroppedAndReturnedAtOnceIsNoCapture) {
    begin(game::ModeId::ctf);
    game::FlagGame game;
    const auto send = [&] {
        lobby.progress.flag_game = game;
        announcer.update(now, lobby);
    };
    game.flags[0] = {.state = game::Flag::State::carried, .position = {}, .carrier = bob};
    send();
    game.flags[0] = {.position = {}, .carrier = bob, .returns = Tick{900}};
    game.overtime = true;
    send();
    EXPECT_THAT(news(), ElementsAre("The red flag is back home", "OVERTIME: The next capture wins"));
}

}  // namespace
}  // namespace shrapnel::client
