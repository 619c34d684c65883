// The host is lost at a random moment, three times in a row, on a poor link and behind home routers.
#include <gmock/gmock.h>

#include <ranges>

#include "content/bundle.hpp"
#include "support/party.hpp"
#include "support/sample_maps.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

enum class Situation : std::uint8_t { play, vote, download, map_change, results };

// The slowest of all losses so far.
struct Worst {
    Duration hand_over{};
    Duration crash{};
    Duration play_lost{};
    int losses = 0;
    int scores_compared = 0;
};

// The rest of the newest line that begins so.
std::string logged_after(const Friend& who, std::string_view start) {
    for (const std::string& line : std::views::reverse(who.log.lines)) {
        if (line.starts_with(start)) return line.substr(start.size());
    }
    return "(not logged)";
}

// The same map with a larger picture, which nobody else has.
server::MatchConfig with_unknown_map(server::MatchConfig config, std::uint64_t seed) {
    content::MapVisuals visuals = config.level->visuals;
    visuals.images.front().file += png_head({1, 1}, 100'000, seed);
    config.level = std::make_shared<const content::Level>(
        content::make_level("homemade", *config.level->map, visuals).value());
    return config;
}

class LostHost : public testing::TestWithParam<game::ModeId> {
protected:
    void play_evening(std::uint64_t seed) {
        const bool on_pit = !row_of(GetParam()).has_own_maps && GetParam() != game::ModeId::coop;
        Party party{{.seed = seed,
                     .variables = {{"sv_mode", row_of(GetParam()).name},
                                   {"sv_map", on_pit ? "pit" : ""},
                                   {"sv_bots", "2"},
                                   {"sv_password", "sesame"}}}};
        Rng rng{seed};
        ASSERT_TRUE(party.gather(5));
        for (Friend& each : party.friends) each.roams = true;
        for (std::uint64_t loss = 0; loss < 3 && !HasFailure(); ++loss) {
            SCOPED_TRACE(fmt::format("seed {}, loss {}", seed, loss));
            const auto situation = static_cast<Situation>((seed + loss) % 5);
            ASSERT_TRUE(party.settle());
            Friend& host = *party.host();
            bring_about(party, host, situation, rng);
            lose(party, host, (seed / 5 + loss) % 2 == 0);
        }
    }

    // A few seconds of real play give few kills, so the host's players are given more.
    static void add_a_kill(Friend& host, Rng& rng) {
        game::World& world = host.server->match().edit_state().world;
        world.entities.each<game::Score>(
            [&](EntityId, game::Score& score) { score.frags += rng.between(0, 3) == 0 ? 1 : 0; });
    }

    static void bring_about(Party& party, Friend& host, Situation situation, Rng& rng) {
        server::Server& server = *host.server;
        if (situation == Situation::vote)
            party.running().back()->client.send({protocol::Vote{protocol::Vote::Kind::mode, "tdm"}});
        if (situation == Situation::download)
            server.rounds().change_map(with_unknown_map(server.match().config(), rng.next()));
        if (situation == Situation::map_change) {
            const game::ModeRow& mode = row_of(server.match().state().mode);
            server.rounds().change_map(match_config(mode.has_own_maps ? mode.usual_map : "yard", mode.id));
        }
        if (situation == Situation::results) {
            server.match().edit_state().world.round.over = true;
            server.match().edit_state().rollback.world.stage = game::ball::Stage::over;
        }
        const Time end = party.now() + rng.between(0, situation == Situation::map_change ? 800 : 2500) * 1ms;
        while (party.now() < end) {
            if (!server.match().world().round.over) add_a_kill(host, rng);
            party.run_for(std::min<Duration>(rng.between(5, 600) * 1ms, end - party.now()));
        }
    }

    void lose(Party& party, Friend& old_host, bool crashes) {
        const Time lost = party.now();
        std::vector<client::LobbyState> shown{old_host.client.lobby()};
        Friend* new_host = nullptr;
        party.on_takeover = [&](Friend& who) {
            new_host = &who;
            for (const Friend* each : party.running()) shown.push_back(each->client.lobby());
            expect_no_score_lost(who.match(), shown);
            expect_little_play_lost(old_host, who, crashes);
        };
        if (crashes) {
            old_host.frozen = true;
        } else {
            old_host.quit();
        }
        const std::size_t left = party.running().size();
        const auto is_back = [&](const Friend* each) {
            const client::LobbyState& lobby = each->client.lobby();
            const bool counts_down = lobby.pause.cause == client::PauseCause::new_host && lobby.host();
            const client::MapFetch* fetch = each->client.fetch();
            const bool downloads = fetch && fetch->step() == client::MapFetch::Step::downloading;
            return counts_down && lobby.host()->info.name == new_host->name &&
                   (each->client.netcode() || downloads);
        };
        ASSERT_TRUE(
            party.run_until([&] { return new_host && std::ranges::all_of(party.running(), is_back); }));
        party.on_takeover = [](Friend&) {};
        Duration& slowest = crashes ? worst.crash : worst.hand_over;
        slowest = std::max(slowest, party.now() - lost);
        EXPECT_LE(party.now() - lost, crashes ? 5s : 1s);
        ASSERT_TRUE(party.run_until([&] {
            return std::ranges::all_of(party.running(),
                                       [&](const Friend* each) { return each->plays_with(*new_host); });
        }));
        EXPECT_EQ(party.host(), new_host);
        EXPECT_EQ(party.running().size(), left);
        EXPECT_EQ(new_host->server->sessions().size(), left);
        ++worst.losses;
    }

    void expect_no_score_lost(const server::Match& match, const std::vector<client::LobbyState>& shown) {
        for (const client::LobbyState& lobby : shown) {
            if (!lobby.match || static_cast<std::int8_t>(lobby.match->match - match.id()) < 0) continue;
            const bool same_round = lobby.match->match == match.id();
            for (const auto& [id, player] : lobby.players) {
                if (!match.roster().players().contains(id)) continue;
                const game::Score kept = same_round ? match.score_of(id) : game::Score{};
                EXPECT_GE(kept.deaths, player.score.deaths);
                // A player's own grenade takes a frag away, and counts as a death.
                EXPECT_GE(kept.frags + kept.deaths, player.score.frags + player.score.deaths);
                worst.scores_compared += player.score.frags > 0 ? 1 : 0;
            }
            EXPECT_TRUE(lobby.match->phase != protocol::Phase::results || match.world().round.over);
        }
    }

    // If the map had just changed and the successor lacked it, the round before goes on. What is lost is then
    // the new round so far.
    void expect_little_play_lost(const Friend& old_host, const Friend& new_host, bool crashed) {
        const server::MatchState& last = old_host.match().state();
        const std::string restored = logged_after(new_host, "taking over the match at tick ");
        const bool same_round = new_host.match().id() == last.id;
        if (!crashed && same_round) {
            EXPECT_EQ(restored, logged_after(old_host, "handing over the match at tick "));
        }
        const Tick from = same_round ? Tick{std::stoll(restored)} : last.began;
        const Duration lost = duration_of(last.world.tick - from);
        EXPECT_LE(lost, 1s);
        worst.play_lost = std::max(worst.play_lost, lost);
    }

    Worst worst;
};

INSTANTIATE_TEST_SUITE_P(EveryMode, LostHost, testing::ValuesIn(game::all_modes),
                         [](const auto& mode) { return row_of(mode.param).name; });

TEST_P(LostHost, ThreeTimesInARowLeavesOneMatchWithEverybodyInIt) {
    // Each evening has three losses, and sanitizers make it slow.
    const int seeds = plays_every_seed ? 200 : 10;
    for (int seed = 1; seed <= seeds && !HasFailure(); ++seed) play_evening(seed);
    EXPECT_EQ(worst.losses, 3 * seeds);
    EXPECT_GT(worst.scores_compared, worst.losses);
    fmt::print(
        "{} losses; at worst, back after {} ms of a hand-over and {} ms of a crash, with {} ms of play "
        "lost\n",
        worst.losses, milliseconds_in(worst.hand_over), milliseconds_in(worst.crash),
        milliseconds_in(worst.play_lost));
}

}  // namespace
}  // namespace shrapnel::test
