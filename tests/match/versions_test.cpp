// Clients and servers of different releases.
#include <gmock/gmock.h>

#include "support/raw_peers.hpp"

namespace shrapnel::test {
namespace {

TEST(Versions, AProtocol2ClientPlaysEveryReleasedModeBesideANewerOne) {
    for (const game::ModeId mode :
         {game::ModeId::dm, game::ModeId::tdm, game::ModeId::coop, game::ModeId::ball}) {
        Arena arena{{.map = "", .variables = {{"sv_mode", row_of(mode).name}, {"sv_password", "sesame"}}}};
        Guest& old = arena.join("Old", {.password = "sesame", .protocol = 2});
        const Guest& ann = arena.join("Ann", {.password = "sesame"});
        old.client.say("hello");
        arena.run_for(1s);
        EXPECT_TRUE(old.playing()) << old.ending();
        EXPECT_EQ(arena.session(old).connection().protocol(), 2);
        EXPECT_THAT(ann.chat_from(old), testing::ElementsAre("hello"));
    }
}

TEST(Versions, AProtocol2ClientIsSentOffOrRefusedOnlyForAModeThatItCannotPlay) {
    for (const game::ModeId mode : {game::ModeId::campaign, game::ModeId::ctf}) {
        Arena arena{{.map = "bastion"}};
        const Guest& old = arena.join("Old", {.protocol = 2});
        const Guest& ann = arena.join("Ann");
        EXPECT_TRUE(old.playing());
        arena.server.rounds().change_map(match_config(row_of(mode).usual_map, mode));
        arena.run_for(2s);
        EXPECT_TRUE(ann.playing());
        EXPECT_EQ(old.match_name(), "bastion dm");
        EXPECT_THAT(old.ending(), testing::HasSubstr("Upgrade, or ask the host for the browser link"));
        EXPECT_EQ(arena.join("Older", {.protocol = 2}).ending(), old.ending());
    }
}

TEST(Versions, AServerSkipsAMessageOfALaterRelease) {
    Arena arena;
    Time now = arena.now();
    RawClient later{arena.server, now, 7};
    later.join();
    later.connection().send_message(Bytes{200, 1, 2, 3});
    protocol::send_to_server(later.connection(), {protocol::Say{"still here"}});
    later.send({});
    later.run_frame();
    EXPECT_EQ(arena.log.count("still here"), 1);
    EXPECT_EQ(arena.server.sessions().size(), 1);
}

TEST(Versions, AClientSkipsAMessageOfALaterRelease) {
    Arena arena;
    const Guest& ann = arena.join("Ann");
    arena.server.sessions().find(ann.id())->connection().send_message(Bytes{0xf4, 0x20, 1, 2, 3});
    arena.server.chat().announce("still here");
    arena.run_for(1s);
    EXPECT_EQ(last_chat(ann), "still here") << ann.ending();
}

}  // namespace
}  // namespace shrapnel::test
