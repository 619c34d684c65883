// The database's schema, its migration, and the file under it.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "app/server/database/server_database.hpp"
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
        ASSERT_TRUE(database.file().in_transaction(
            [&] { return database.add(parse_ban_target(target).value(), {}); }));
    }

    static std::vector<std::string> targets_in(ServerDatabase database) {
        const auto bans = database.bans({}).value();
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
    ASSERT_TRUE(open().add(ban, {}));

    std::vector steps(migrations().begin(), migrations().end());
    steps.emplace_back("ALTER TABLE bans ADD COLUMN admin TEXT; nonsense");
    EXPECT_THAT(test::error_of(ServerDatabase::open(path, log, steps)),
                testing::HasSubstr("cannot bring the database"));
    EXPECT_TRUE(ServerDatabase::open(path, log));

    steps.back() = "ALTER TABLE bans ADD COLUMN admin TEXT";
    const server::Ban kept = ServerDatabase::open(path, log, steps).value().bans({}).value().at(0);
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
        ASSERT_TRUE(old.add(parse_ban_target("10.0.0.1").value(), {}));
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
