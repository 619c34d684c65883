// Trust, passwords and reconnecting: a client::Session whose connections go to the real server.
#include <gmock/gmock.h>

#include "client/session.hpp"
#include "client/settings.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

class SessionRules : public testing::Test {
protected:
    using Kind = client::DisconnectReason::Kind;
    using OnChangedKey = client::Session::OnChangedKey;

    struct MemoryStore final : client::KnownServerStore {
        const client::KnownServers& known_servers() const override { return servers; }
        void remember(const client::KnownServer& server) override { servers.remember(server); }

        client::KnownServers servers;
    };

    // Makes a Client as the application does, and runs it until it has joined or been refused.
    static Guest& connect(client::Session& with, Arena& arena, const net::Endpoint& server) {
        const client::Session::Credentials credentials = with.begin_remote({{server}});
        Guest& guest =
            arena.join("Ann", {.password = credentials.password, .required_key = credentials.required_key});
        with.update(arena.now(), client::ConnectionStatus::of(guest.client));
        return guest;
    }
    Guest& connect(Arena& arena, const net::Endpoint& server) { return connect(session, arena, server); }

    static Kind refusal_of(const Guest& guest) { return guest.client.disconnect_reason().value().kind; }

    const net::Endpoint home{"home.example"};
    const net::Endpoint away{"away.example"};
    const net::Key real_key = key_pair(0).public_key;  // Every arena's server has this key.
    const net::Key old_key = key_pair(9).public_key;
    Arena open_server;
    Arena locked_server{{.variables = {{"sv_password", "sesame"}}}};
    MemoryStore store;
    MemoryLog log;
    client::Settings settings;
    client::Session session{store, settings.password, OnChangedKey::refuse, log};
};

TEST_F(SessionRules, AFirstVisitTakesAnyKeyAndLaterVisitsRequireIt) {
    const Guest& ann = connect(open_server, home);
    EXPECT_TRUE(ann.playing());
    EXPECT_EQ(store.servers.key_of(home), real_key);
    EXPECT_EQ(session.begin_remote({{home}}).required_key, real_key);
    EXPECT_EQ(session.begin_remote({{away}}).required_key, std::nullopt);
}

TEST_F(SessionRules, AJoinIsLoggedAndTimedOnce) {
    const Guest& ann = connect(open_server, home);
    const Time joined = open_server.now();
    open_server.run_for(1s);
    session.update(open_server.now(), client::ConnectionStatus::of(ann.client));
    EXPECT_EQ(session.joined_at(), joined);
    EXPECT_EQ(log.count("joined"), 1);
}

TEST_F(SessionRules, AServerThatRefusesThePasswordIsNotRememberedButIsWhereReconnectGoes) {
    settings.password.set("guess");
    EXPECT_EQ(refusal_of(connect(locked_server, home)), Kind::needs_password);
    EXPECT_TRUE(store.servers.recent_first().empty());
    EXPECT_FALSE(session.trust_changed_key());

    settings.password.set("sesame");
    EXPECT_TRUE(connect(locked_server, session.reconnect_target().value().endpoints.at(0)).playing());
    EXPECT_EQ(store.servers.key_of(home), real_key);
}

TEST_F(SessionRules, AChangedKeyIsRefusedBeforeThePasswordIsUsedUntilThePlayerTrustsIt) {
    store.remember({home, old_key, "Home"});
    settings.password.set("guess");
    EXPECT_EQ(refusal_of(connect(locked_server, home)), Kind::changed_key);
    locked_server.run_for(1s);
    EXPECT_EQ(locked_server.log.count("wrong password"), 0);
    EXPECT_EQ(store.servers.key_of(home), old_key);

    settings.password.set("sesame");
    EXPECT_TRUE(connect(locked_server, session.trust_changed_key().value()).playing());
    EXPECT_EQ(store.servers.key_of(home), real_key);
    EXPECT_EQ(error_of(session.trust_changed_key()), "no server has offered a changed key");
}

TEST_F(SessionRules, AChangedKeyCannotBeTrustedOnceThePlayerHasMovedOn) {
    store.remember({home, old_key, "Home"});
    connect(open_server, home);
    session.leave();
    EXPECT_FALSE(session.trust_changed_key());

    connect(open_server, home);
    session.begin_remote({{away}});
    EXPECT_FALSE(session.trust_changed_key());
    EXPECT_EQ(store.servers.key_of(home), old_key);
    EXPECT_EQ(store.servers.key_of(away), std::nullopt);
}

TEST_F(SessionRules, AnUnattendedRunJoinsDespiteAChangedKeyButWarnsAndKeepsTheOldOne) {
    store.remember({home, old_key, "Home"});
    client::Session unattended{store, settings.password, OnChangedKey::warn, log};
    EXPECT_TRUE(connect(unattended, open_server, home).playing());
    EXPECT_EQ(log.count(client::DisconnectReason::changed_key(home, old_key, real_key).message), 1);
    EXPECT_EQ(store.servers.key_of(home), old_key);
}

TEST_F(SessionRules, APasswordIsOfferedAgainToItsServerButNotToAnother) {
    settings.password.set("sesame");
    EXPECT_TRUE(connect(locked_server, home).playing());
    EXPECT_TRUE(connect(locked_server, home).playing());
    EXPECT_EQ(refusal_of(connect(locked_server, away)), Kind::needs_password);
    EXPECT_EQ(*settings.password, "");
}

TEST_F(SessionRules, APasswordThatIsSetAfterOneJoinGoesToTheNextServer) {
    connect(open_server, home);
    settings.password.set("sesame");
    EXPECT_TRUE(connect(locked_server, away).playing());
}

TEST_F(SessionRules, HostingInBetweenDoesNotCarryAPasswordToAnotherServer) {
    settings.password.set("sesame");
    connect(locked_server, home);
    session.begin_local();
    EXPECT_EQ(refusal_of(connect(locked_server, away)), Kind::needs_password);
}

TEST_F(SessionRules, AServerThatNeverAsksForThePasswordIsWarnedOf) {
    settings.password.set("sesame");
    connect(locked_server, home);
    EXPECT_EQ(log.count("did not ask for your password"), 0);
    connect(open_server, home);
    EXPECT_EQ(log.count("did not ask for your password"), 1);
}

TEST_F(SessionRules, ThePlayersOwnServerIsNeitherRememberedNorWhereReconnectGoes) {
    EXPECT_EQ(error_of(session.reconnect_target()), "you have not joined a server yet");
    connect(open_server, home);
    connect(open_server, away);
    EXPECT_EQ(session.begin_local().required_key, std::nullopt);
    session.update(open_server.now(), client::ConnectionStatus::of(open_server.join("Host").client));
    EXPECT_TRUE(session.joined_at());
    EXPECT_EQ(store.servers.recent_first().size(), 2);
    EXPECT_EQ(session.reconnect_target(), net::Invite{{away}});
}

TEST_F(SessionRules, AnInvitesKeyOverrulesTheKnownOneAndTheAddressThatAnsweredIsRemembered) {
    const net::Endpoint answering{"192.0.2.1"};
    store.remember({answering, old_key, ""});
    const auto credentials = session.begin_remote({{home, answering}, net::fingerprint_of(real_key)});
    EXPECT_EQ(credentials.required_key, std::nullopt);
    EXPECT_EQ(credentials.invited_key, net::fingerprint_of(real_key));
    session.update(open_server.now(), client::ConnectionStatus::of(open_server.join("Ann").client));
    EXPECT_EQ(store.servers.key_of(answering), real_key);
    EXPECT_EQ(store.servers.key_of(home), std::nullopt);
}

TEST_F(SessionRules, AnInviteCannotChangeTheKeyOfAServerThatItOnlyLists) {
    store.remember({home, old_key, ""});
    session.begin_remote({{home, away}, net::fingerprint_of(real_key)});
    session.update(open_server.now(), client::ConnectionStatus::of(open_server.join("Ann").client));
    EXPECT_EQ(store.servers.key_of(home), old_key);
}

TEST_F(SessionRules, AfterAChangeOfHostReconnectGoesThereWithItsKeyAndTheSamePassword) {
    settings.password.set("sesame");
    connect(locked_server, home);
    session.follow({.key = old_key, .addresses = {address(9, 4000)}});
    const net::Invite target = session.reconnect_target().value();
    EXPECT_EQ(target, (net::Invite{{{"192.0.2.9", 4000}}, net::fingerprint_of(old_key)}));
    EXPECT_EQ(session.begin_remote(target).password, "sesame");
}

TEST_F(SessionRules, AfterAKickReconnectJoinsTheSameServer) {
    const Guest& ann = connect(open_server, home);
    ASSERT_TRUE(moderate(open_server.server, {"kick", "Ann", "testing"}));
    open_server.run_for(1s);
    session.update(open_server.now(), client::ConnectionStatus::of(ann.client));
    EXPECT_FALSE(session.joined_at());
    EXPECT_EQ(log.count("disconnected: "), 1);
    EXPECT_TRUE(connect(open_server, session.reconnect_target().value().endpoints.at(0)).playing());
    EXPECT_EQ(session.server(), home);
}

}  // namespace
}  // namespace shrapnel::test
