// Which map and mode each round is played on.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using testing::ElementsAre;

ArenaOptions rotating(const std::string& rotation, const std::string& first_map = "") {
    return {.map = first_map, .variables = {{"sv_rotation", rotation}, {"sv_results_time", "1"}}};
}

// Ends each round at once, and returns what the guest saw being played.
std::vector<std::string> play_rounds(Arena& arena, const Guest& guest, int count) {
    std::vector<std::string> played;
    for (int round = 0; round < count; ++round) {
        played.push_back(guest.match_name());
        arena.server.match().edit_state().world.round.over = true;
        arena.run_for(2s);
    }
    return played;
}

TEST(Rotation, PlaysItsEntriesInTurnAndAMapWithNoModeHasThatOfTheOneBefore) {
    Arena arena{rotating("pit, frost TDM; reactor pitch:ball")};
    EXPECT_THAT(play_rounds(arena, arena.join("Ann"), 5),
                ElementsAre("pit dm", "frost tdm", "reactor tdm", "pitch ball", "pit dm"));
}

TEST(Rotation, StartsOnSvMapAndGoesOnFromItsPlaceInTheList) {
    Arena listed{rotating("pit, frost, reactor", "frost")};
    EXPECT_THAT(play_rounds(listed, listed.join("Ann"), 3), ElementsAre("frost dm", "reactor dm", "pit dm"));
    Arena unlisted{rotating("pit, frost", "yard")};
    EXPECT_THAT(play_rounds(unlisted, unlisted.join("Ann"), 3), ElementsAre("yard dm", "pit dm", "frost dm"));
}

TEST(Rotation, WithoutOneTheRoundIsRepeated) {
    Arena arena{rotating("", "frost")};
    EXPECT_THAT(play_rounds(arena, arena.join("Ann"), 2), ElementsAre("frost dm", "frost dm"));
}

TEST(Rotation, AMapThatNoLongerLoadsIsSkippedWithAWarning) {
    Arena arena{rotating("pit, frost, reactor")};
    const Guest& ann = arena.join("Ann");
    arena.deleted_maps = {"frost"};
    EXPECT_THAT(play_rounds(arena, ann, 2), ElementsAre("pit dm", "reactor dm"));
    EXPECT_EQ(arena.log.count("sv_rotation: there is no map frost; skipping it"), 1);
    arena.deleted_maps = {"pit", "frost", "reactor"};
    EXPECT_THAT(play_rounds(arena, ann, 2), ElementsAre("pit dm", "pit dm"));
}

TEST(Rotation, AnEntryThatCannotBePlayedIsFoundBeforeTheStart) {
    Arena arena;
    arena.set("sv_rotation", "pit, frost ball");
    const auto first = arena.rotation.load_first();
    ASSERT_FALSE(first);
    EXPECT_THAT(first.error(), testing::StartsWith("sv_rotation: "));
    EXPECT_THAT(first.error(), testing::EndsWith("which the map frost does not have; try the map pitch"));
}

TEST(Rotation, ResumesAfterTheRoundThatWasVotedFor) {
    Arena arena{rotating("pit, frost")};
    arena.server.voting().offer_maps({"yard"});
    Guest& ann = arena.join("Ann");
    ann.client.send({protocol::Vote{protocol::Vote::Kind::map, "yard"}});
    arena.run_for(1s);
    EXPECT_THAT(play_rounds(arena, ann, 3), ElementsAre("yard dm", "frost dm", "pit dm"));
}

TEST(Rotation, ARoundThatIsStartedDuringTheResultsSkipsNoEntry) {
    Arena arena{rotating("pit, frost, reactor")};
    const Guest& ann = arena.join("Ann");
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(500ms);
    arena.server.rounds().change_map(match_config("yard"));
    arena.run_for(1s);
    EXPECT_THAT(play_rounds(arena, ann, 4), ElementsAre("yard dm", "frost dm", "reactor dm", "pit dm"));
}

TEST(Rotation, SettingTheModeKeepsTheMapThatTheAdminStarted) {
    Arena arena;
    arena.rotation.override_round({"frost", game::ModeId::dm});
    arena.set("sv_mode", "tdm");
    arena.rotation.on_set(arena.settings.mode);
    EXPECT_EQ(arena.rotation.current().map, "frost");
    EXPECT_EQ(arena.rotation.current().mode, game::ModeId::tdm);
}

TEST(Rotation, ARoundThatTheAdminStartsChangesNeitherTheOrderNorTheModes) {
    Arena arena{rotating("yard, frost")};
    const Guest& ann = arena.join("Ann");
    arena.rotation.override_round({"pit", game::ModeId::tdm});
    arena.server.rounds().change_map(match_config("pit", game::ModeId::tdm));
    arena.run_for(1s);
    EXPECT_EQ(arena.rotation.current().map, "pit");
    EXPECT_THAT(play_rounds(arena, ann, 3), ElementsAre("pit tdm", "frost dm", "yard dm"));
}

TEST(Rotation, AMapWhosePathHasSeparatorsIsQuotedAndReadBackWhole) {
    const auto in_folder = [](server::MapListEntry& entry) {
        if (entry.map.ends_with(".tmx")) entry.map.insert(0, "my maps, 2/");
    };
    const std::string text =
        server::with_entries_changed(R"(a.tmx:TDM; yard SV_Tuning="x y.toml"  b.tmx)", in_folder);
    EXPECT_EQ(text, R"("my maps, 2/a.tmx" tdm, yard sv_tuning="x y.toml", "my maps, 2/b.tmx")");
    std::vector<std::string> maps;
    EXPECT_EQ(server::with_entries_changed(
                  text, [&](const server::MapListEntry& entry) { maps.push_back(entry.map); }),
              text);
    EXPECT_THAT(maps, ElementsAre("my maps, 2/a.tmx", "yard", "my maps, 2/b.tmx"));
}

TEST(Rotation, AnEntrysSettingsHoldForItsRoundsAloneAndOutlastAChangeOfAnotherVariable) {
    Arena arena{rotating("pit sv_frag_limit=7 sv_bots=2, frost")};
    arena.set("sv_frag_limit", "30");
    const Guest& ann = arena.join("Ann");
    std::vector<std::pair<int, std::size_t>> limits_and_players;
    for (int round = 0; round < 3; ++round) {
        limits_and_players.emplace_back(ann.client.lobby().match.value().frag_limit,
                                        arena.server.match().roster().players().size());
        EXPECT_EQ(arena.world().round.frag_limit, limits_and_players.back().first);
        play_rounds(arena, ann, 1);
    }
    EXPECT_THAT(limits_and_players, ElementsAre(std::pair{7, 3}, std::pair{30, 1}, std::pair{7, 3}));
}

TEST(Rotation, AnEntryWithASettingThatItMayNotHaveIsRefusedByName) {
    Arena arena{rotating("pit")};
    const auto error = [&](const char* variable, const char* list) {
        assign(arena.settings, variable, list);
        return error_of(arena.rotation.check());
    };
    EXPECT_THAT(error("sv_vote_list", "pit sv_password=x"),
                testing::StartsWith("sv_vote_list: an entry cannot set sv_password"));
    EXPECT_THAT(error("sv_rotation", "pit sv_frag_limit=many"),
                testing::StartsWith("sv_rotation: sv_frag_limit must be"));
}

TEST(Rotation, ARestartSkipsWhatAFirstStartWouldRefuse) {
    Arena arena{rotating("pit, frost, reactor")};
    for (const auto& [deleted, played] : {std::pair{"frost", "pit"}, {"pit", "reactor"}}) {
        arena.deleted_maps.insert(deleted);
        EXPECT_FALSE(arena.rotation.load_first());
        EXPECT_EQ(arena.rotation.load_first_that_works().value().level->name, played);
    }
}

TEST(Rotation, NextmapAndTimeleftAreAnsweredToWhoeverAsksInChat) {
    Arena arena{rotating("pit sv_time_limit=2, frost tdm, pitch ball")};
    Guest& ann = arena.join("Ann", {.protocol = 2});
    const Guest& bob = arena.join("Bob");
    const auto answer_to = [&](const char* question) {
        ann.client.say(question);
        arena.run_for(500ms);
        return last_chat(ann);
    };
    arena.run_for(30s);
    EXPECT_THAT(answer_to("timeleft"), testing::MatchesRegex("This round has 1:(29|30) left."));
    EXPECT_EQ(answer_to("!NextMap"), "The next map is frost (tdm), unless the players vote for another.");
    arena.set("sv_votes", "0");
    play_rounds(arena, ann, 1);
    EXPECT_EQ(answer_to("/nextmap"), "The next map is pitch (ball).");
    EXPECT_EQ(answer_to("timeleft"), "This round has no time limit.");
    play_rounds(arena, ann, 1);
    EXPECT_THAT(answer_to("timeleft"), testing::MatchesRegex("This round has [1-9]:.. left."));
    EXPECT_THAT(bob.chat_from(ann), testing::IsEmpty());
}

TEST(Rotation, AReloadChoosesTheNextRoundOnlyWhenThereIsNoRotation) {
    Arena arena{rotating("pit tdm")};
    arena.set("sv_map", "frost");
    EXPECT_FALSE(arena.rotation.load_reloaded());
    EXPECT_EQ(arena.rotation.current().map, "pit");
    arena.set("sv_rotation", "");
    EXPECT_EQ(arena.rotation.load_reloaded().value_or(match_config("yard")).level->name, "frost");
    EXPECT_EQ(arena.rotation.current().mode, game::ModeId::dm);
}

}  // namespace
}  // namespace shrapnel::test
