// The database's schema, its migration, and the file under it.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "app/server/database/access_tables.hpp"
#include "app/server/database/backups.hpp"
#include "app/server/database/server_database.hpp"
#include "platform/disk.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

class StoredData : public testing::Test {
protected:
    ~StoredData() override {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    ServerDatabase open() { return ServerDatabase::open(path, log).value(); }

    static void save_ban(ServerDatabase& database, std::string_view target) {
        ASSERT_TRUE(database.file().follow_path());
        ASSERT_TRUE(database.file().in_transaction([&] {
            return store_change(database.file(), server::BanChange{parse_ban_target(target).value()}, {});
        }));
    }

    static std::vector<server::Ban> bans_in(ServerDatabase database) {
        const auto entries = read_access(database.file(), {}).value();
        std::vector<server::Ban> bans;
        for (const server::AccessChange& entry : entries) {
            if (const auto* change = std::get_if<server::BanChange>(&entry)) bans.push_back(change->ban);
        }
        return bans;
    }

    static std::vector<std::string> targets_in(ServerDatabase database) {
        const auto bans = bans_in(std::move(database));
        std::vector<std::string> targets;
        std::ranges::transform(bans, std::back_inserter(targets), &server::Ban::target_text);
        return targets;
    }

    // Makes a database with one ban beside the usual one, and returns its path.
    std::string make_backup() {
        std::string backup = folder + "/backup.db";
        auto database = ServerDatabase::open(backup, log).value();
        save_ban(database, "10.9.9.9");
        return backup;
    }

    const std::string folder = fmt::format("{}stored-data-{}", testing::TempDir(), ::getpid());
    const std::string path = folder + "/a?%.db";
    test::MemoryLog log;
};

TEST_F(StoredData, MigratesKeepingItsDataAndAFailedStepChangesNothing) {
    server::Ban ban = parse_ban_target("2001:db8::1/32").value();
    ban.reason = "'); DROP TABLE bans; --";
    ASSERT_TRUE(store_change(open().file(), server::BanChange{ban}, {}));

    std::vector steps(migrations().begin(), migrations().end());
    steps.emplace_back("ALTER TABLE bans ADD COLUMN admin TEXT; nonsense");
    EXPECT_THAT(test::error_of(ServerDatabase::open(path, log, steps)),
                testing::HasSubstr("cannot bring the database"));
    EXPECT_TRUE(ServerDatabase::open(path, log));

    steps.back() = "ALTER TABLE bans ADD COLUMN admin TEXT";
    const server::Ban kept = bans_in(ServerDatabase::open(path, log, steps).value()).at(0);
    EXPECT_EQ(kept.target_text(), "2001:db8::/32");
    EXPECT_EQ(kept.reason, ban.reason);
    EXPECT_THAT(test::error_of(ServerDatabase::open(path, log)),
                testing::HasSubstr(".db is from a newer version"));
}

TEST_F(StoredData, OfFormat1KeepsItsMatchesAndThenTakesTeamScoresAndLeavers) {
    {
        auto old = ServerDatabase::open(path, log, migrations().first(1)).value();
        ASSERT_TRUE(old.file().run("INSERT INTO matches VALUES (1, 0, 'yard', 'tdm', 60, 'red')"));
        ASSERT_TRUE(old.file().run("INSERT INTO results VALUES (1, NULL, 'Rivet', 'red', 3, 1)"));
        EXPECT_EQ(old.answer({protocol::AskStats::Kind::matches}),
                  "1970-01-01 00:00:00 UTC  tdm on yard, 60 s: red won\n");
    }
    ServerDatabase database = open();
    const server::MatchRecord draw{.map = "pit",
                                   .mode = game::ModeId::tdm,
                                   .seconds = 9,
                                   .team_scores = {{7, 7}},
                                   .players = {{.key = net::Key{},
                                                .name = "Ann",
                                                .team = game::Team::blue,
                                                .score = {2, 0},
                                                .left_early = true}}};
    ASSERT_TRUE(database.add(draw, {}));
    EXPECT_EQ(database.answer({protocol::AskStats::Kind::matches}),
              "1970-01-01 00:00:00 UTC  tdm on pit, 9 s: a draw (red 7, blue 7)\n"
              "1970-01-01 00:00:00 UTC  tdm on yard, 60 s: red won\n");
    const auto rows =
        database.file().run("SELECT group_concat(match || name || team || score || left_early) FROM results");
    EXPECT_EQ(rows.value().at(0).text(0), "1Rivetred30,2Annblue21");
}

TEST_F(StoredData, SaysHowManyNamesakesItDoesNotShow) {
    ServerDatabase database = open();
    for (std::uint8_t number = 0; number < 8; ++number) {
        server::PlayerRecord record{.key = {number}};
        record.name.append(std::string{"Ann"});
        ASSERT_TRUE(database.add(record, {}));
    }
    EXPECT_THAT(database.answer({protocol::AskStats::Kind::player, "ann"}).value(),
                testing::HasSubstr("and 3 more of that name"));
}

TEST_F(StoredData, IsWrittenAgainWhateverPartOfItIsDeleted) {
    for (const std::string& deleted : {path, path + "-wal", path + "-shm", folder}) {
        std::filesystem::remove_all(folder);
        ServerDatabase running = open();
        save_ban(running, "10.0.0.1");
        std::filesystem::remove_all(deleted);
        save_ban(running, "10.0.0.2");
        EXPECT_THAT(targets_in(open()), testing::ElementsAre("10.0.0.1", "10.0.0.2")) << deleted;
    }
    EXPECT_EQ(log.count("has been written again"), 2);
}

TEST_F(StoredData, ThatIsMovedAwayIsWhole) {
    ServerDatabase running = open();
    save_ban(running, "10.0.0.1");
    std::filesystem::rename(path, folder + "/old.db");
    save_ban(running, "10.0.0.2");
    EXPECT_THAT(targets_in(ServerDatabase::open(folder + "/old.db", log).value()),
                testing::ElementsAre("10.0.0.1"));
}

TEST_F(StoredData, GoesToAFileThatIsRenamedOrCopiedOverIt) {
    for (const bool renames : {true, false}) {
        std::filesystem::remove_all(folder);
        ServerDatabase running = open();
        save_ban(running, "10.0.0.1");
        if (renames) {
            std::filesystem::rename(make_backup(), path);
        } else {
            const auto before = std::filesystem::last_write_time(path);
            std::filesystem::copy_file(make_backup(), path,
                                       std::filesystem::copy_options::overwrite_existing);
            // The file system's clock may not have ticked since the ban.
            std::filesystem::last_write_time(path, before + 1s);
        }
        save_ban(running, "10.0.0.2");
        EXPECT_THAT(targets_in(open()), testing::ElementsAre("10.9.9.9", "10.0.0.2")) << renames;
    }
    EXPECT_EQ(log.count("was replaced"), 2);
}

TEST_F(StoredData, IsNotWrittenToAForeignFileThatTookItsPlace) {
    ServerDatabase running = open();
    std::filesystem::remove(path);
    ASSERT_TRUE(platform::Database::open(path).value().run_script("CREATE TABLE other (a)"));
    EXPECT_THAT(test::error_of(running.file().follow_path()), testing::HasSubstr("is not Shrapnel's"));
    std::filesystem::rename(make_backup(), path);
    save_ban(running, "10.0.0.2");
    EXPECT_THAT(targets_in(open()), testing::ElementsAre("10.9.9.9", "10.0.0.2"));
}

TEST_F(StoredData, ThatTwoServersShareIsNotTakenForReplaced) {
    ServerDatabase first = open();
    ServerDatabase second = open();
    for (int turn = 0; turn < 6; ++turn)
        save_ban(turn % 2 == 0 ? first : second, fmt::format("10.0.0.{}", turn));
    EXPECT_EQ(targets_in(open()).size(), 6);
    EXPECT_THAT(log.lines, testing::IsEmpty());
}

TEST_F(StoredData, IsCheckedWithoutBeingMadeOrChanged) {
    EXPECT_THAT(targets_in(ServerDatabase::open_for_check(path, log).value()), testing::IsEmpty());
    EXPECT_FALSE(std::filesystem::exists(folder));
    {
        auto old = ServerDatabase::open(path, log, migrations().first(1)).value();
        ASSERT_TRUE(store_change(old.file(), server::BanChange{parse_ban_target("10.0.0.1").value()}, {}));
        EXPECT_THAT(targets_in(ServerDatabase::open_for_check(path, log).value()),
                    testing::ElementsAre("10.0.0.1"));
    }
    const auto before = platform::DatabaseFiles::at(path);
    auto copy = ServerDatabase::open_for_check(path, log).value();
    save_ban(copy, "10.0.0.2");
    EXPECT_EQ(platform::DatabaseFiles::at(path).main, before.main);
    EXPECT_FALSE(platform::DatabaseFiles::at(path).log.exists());
    EXPECT_THAT(log.lines, testing::IsEmpty());
}

TEST_F(StoredData, TellsAServerWhatAnotherHasChangedAndNothingElse) {
    using server::AccessChange;
    using testing::ElementsAre;
    ServerDatabase ours = open();
    ServerDatabase theirs = open();
    AccessFeed feed;
    const auto after = [&](const std::vector<AccessChange>& changes) {
        for (const AccessChange& change : changes) EXPECT_TRUE(store_change(theirs.file(), change, {}));
        return feed.poll(ours.file(), {}).value();
    };
    const server::Ban on_address{
        .target = parse_ban_target("10.0.0.1")->target, .name = "Ann", .player = net::Key{1}};
    const std::vector<AccessChange> made{
        server::RoleGrant{.key = {2}, .name = "Mo", .role = server::Role::moderator},
        server::MuteChange{.key = {1}, .ends = server::Date{1h}}, server::BanChange{on_address}};
    EXPECT_EQ(after(made), made);
    EXPECT_THAT(after({}), ElementsAre());
    for (const AccessChange& lifted :
         std::vector<AccessChange>{server::RoleGrant{.key = {2}, .name = "Mo"},
                                   server::MuteChange{.key = {1}, .ends = server::Date{1h}, .lifted = true}})
        EXPECT_THAT(after({lifted}), ElementsAre(lifted));

    // We lift the ban, and they make it again before we look.
    const server::BanChange unban{.ban = on_address, .lifted = true};
    ASSERT_TRUE(store_change(ours.file(), unban, {}));
    feed.note_stored(unban);
    EXPECT_THAT(after({made.back()}), ElementsAre(made.back()));
}

TEST_F(StoredData, KeepsAnAddressOnlyForTheStatedDaysOrWhileItIsBanned) {
    using std::chrono::days;
    ServerDatabase database = open();
    DatabaseFile& file = database.file();
    const auto addresses = [&] {
        return file
            .run(
                "SELECT (SELECT count(*) FROM addresses) || (SELECT count(address) FROM actions) || (SELECT "
                "count(*) FROM bans)")
            ->at(0)
            .text(0);
    };
    const server::PlayerRecord visit{.key = {1}, .address = test::address(7)};
    const server::Action ban{.address = "192.0.2.7",
                             .changes = {server::BanChange{parse_ban_target("192.0.2.7").value()}}};
    const StorePolicy none{.address_retention = days{0}};
    ASSERT_TRUE(database.add(visit, {}, none) && store_action(file, ban, none, {}));
    EXPECT_EQ(addresses(), "001");
    ASSERT_TRUE(database.add(visit, {}) && store_action(file, ban, {}, {}));
    ASSERT_TRUE(remove_old_addresses(file, {}, server::Date{days{30} - 1s}));
    EXPECT_EQ(addresses(), "111");
    ASSERT_TRUE(remove_old_addresses(file, {}, server::Date{days{30}}));
    EXPECT_EQ(addresses(), "001");
}

TEST_F(StoredData, HoldsNoByteOfAForgottenPlayerAndStillAllOfTheOthers) {
    const net::Key key = test::key_pair(1).public_key;
    {
        ServerDatabase database = open();
        server::PlayerRecord visit{.key = key, .address = test::address(77)};
        visit.name.append(std::string{"Zebedee"});
        const server::MatchRecord won{
            .map = "pit",
            .winner = "Zebedee",
            .players = {{.key = key, .name = "Zebedee", .team = game::Team::none, .score = {5, 0}},
                        {.key = net::Key{2}, .name = "Bob", .team = game::Team::none, .score = {1, 5}}}};
        ASSERT_TRUE(database.add(visit, {}) && database.add(won, {}));
        for (const server::Action& action : std::vector<server::Action>{
                 {.command = "role",
                  .name = "Zebedee",
                  .key = key,
                  .changes = {server::RoleGrant{key, "Zebedee", server::Role::admin}}},
                 {.issuer = {.name = "Zebedee", .key = key},
                  .command = "kick",
                  .name = "Bob",
                  .key = net::Key{2}}})
            ASSERT_TRUE(store_action(database.file(), action, {}, {}));
        ASSERT_EQ(find_players(database.file(), "zebedee").value().at(0).address.value().ip_text(),
                  "192.0.2.77");
        ASSERT_TRUE(
            store_action(database.file(), {.changes = {server::RoleGrant{key}}, .forgets = key}, {}, {}));
        const server::MatchRecord kept = database.result("", 0).value();
        EXPECT_EQ(kept.players.size(), 2);
        EXPECT_EQ(kept.players.at(1).name, "Bob");
        EXPECT_THAT(list_actions(database.file(), "kick").value(),
                    testing::ElementsAre(testing::HasSubstr("kick Bob")));
    }
    const std::string bytes = platform::Disk{}.read(path, SIZE_MAX).value();
    for (const std::string& trace : {std::string{"Zebedee"}, to_hex(key), std::string{"192.0.2.77"}})
        EXPECT_EQ(bytes.find(trace), std::string::npos) << trace;
}

TEST_F(StoredData, IsBackedUpOverAnEarlierBackupAndNoOtherFile) {
    ServerDatabase running = open();
    const std::string backup = folder + "/new folder/night.db";
    for (const char* target : {"10.0.0.1", "10.0.0.2"}) {
        save_ban(running, target);
        ASSERT_TRUE(write_backup(running.file(), backup));
    }
    EXPECT_THAT(platform::Disk{}.list(folder + "/new folder"), testing::ElementsAre("night.db"));
    EXPECT_EQ(targets_in(ServerDatabase::open_for_check(backup, log).value()).size(), 2);
    std::ofstream{folder + "/server.cfg"} << "set sv_name Ours";
    for (const std::string& other :
         {folder + "/server.cfg", make_backup(), folder, path, path + "-wal", path + "-shm"})
        EXPECT_FALSE(write_backup(running.file(), other)) << other;
    EXPECT_EQ(platform::Disk{}.read(folder + "/server.cfg", 100), "set sv_name Ours");
}

TEST_F(StoredData, IsRestoredOverADamagedFileWhichIsKeptButNeverWhileInUseOrFromABadBackup) {
    const std::string backup = make_backup();
    {
        ServerDatabase running = open();
        save_ban(running, "10.0.0.1");
        EXPECT_THAT(test::error_of(restore_backup(backup, path, log)), testing::HasSubstr("is in use"));
    }
    std::ofstream{folder + "/notes.txt"} << std::string(5000, 'x');
    std::ofstream{folder + "/empty.db"}.close();
    for (const std::string& bad : {folder + "/notes.txt", folder + "/empty.db", folder + "/missing.db", path})
        EXPECT_FALSE(restore_backup(bad, path, log)) << bad;
    EXPECT_THAT(targets_in(open()), testing::ElementsAre("10.0.0.1"));

    for (const std::uintmax_t size : {10'000, 100}) {
        std::filesystem::resize_file(path, size);
        const std::string kept = restore_backup(backup, path, log).value().value();
        EXPECT_EQ(std::filesystem::file_size(kept), size);
        EXPECT_THAT(targets_in(open()), testing::ElementsAre("10.9.9.9"));
    }
}

TEST_F(StoredData, InAFifoIsRefused) {
    std::filesystem::create_directories(folder);
    ASSERT_EQ(::mkfifo(path.c_str(), 0600), 0);
    EXPECT_THAT(test::error_of(ServerDatabase::open(path, log)), testing::HasSubstr("is not a plain file"));
    EXPECT_THAT(test::error_of(ServerDatabase::open_for_check(path, log)),
                testing::HasSubstr("is not a plain file"));
}

TEST(BanTargets, FaultsAreNamed) {
    EXPECT_THAT(test::error_of(parse_ban_target("10.0.0.0/33")), testing::HasSubstr("from 1 to 32"));
    EXPECT_THAT(test::error_of(parse_ban_target("10.0.0.0/0")), testing::HasSubstr("from 1 to 32"));
    EXPECT_THAT(test::error_of(parse_ban_target("12")), testing::HasSubstr("no key, address or range"));
    EXPECT_EQ(parse_ban_target("::ffff:10.1.2.3").value().target_text(), "10.1.2.3");
}

}  // namespace
}  // namespace shrapnel::app
