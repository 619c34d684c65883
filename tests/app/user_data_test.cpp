// The files in a home that several processes share. Threads stand in for the processes.
#include "app/common/user_data.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <latch>
#include <set>
#include <thread>

#include "support/memory_files.hpp"

namespace shrapnel::app {
namespace {

class SharedHome : public testing::Test {
protected:
    static constexpr int users = 8;

    ~SharedHome() override { std::filesystem::remove_all(home); }

    void all_at_once(const std::function<void(UserData&, int)>& work) {
        std::latch ready{users};
        std::vector<std::jthread> threads;
        threads.reserve(users);
        for (int number = 0; number < users; ++number) {
            threads.emplace_back([&, number] {
                UserData data{home, "settings.cfg", log};
                ready.arrive_and_wait();
                work(data, number);
            });
        }
    }

    static void save(UserData& data, const std::string& name, int value) {
        data.mark_changed(IntVariable{{name, ""}, value, 0, 99});
        data.save_settings();
    }

    std::string read(const std::string& name) const { return disk.read(home + "/" + name, 9999).value(); }

    std::string home = fmt::format("{}shared-home-{}", testing::TempDir(), ::getpid());
    platform::Disk disk;
    test::MemoryLog log;
};

TEST_F(SharedHome, SettingsThatAreSavedAtOnceAreAllKept) {
    all_at_once([](UserData& data, int number) { save(data, fmt::format("v{}", number), number); });
    for (int number = 0; number < users; ++number)
        EXPECT_THAT(read("settings.cfg"), testing::HasSubstr(fmt::format("set v{0} \"{0}\"\n", number)));
}

TEST_F(SharedHome, ServersThatAreRememberedAtOnceAreAllKept) {
    all_at_once(
        [](UserData& data, int number) { data.remember({{fmt::format("host{}", number)}, {}, "A"}); });
    UserData data{home, "settings.cfg", log};
    data.load_known_servers();
    EXPECT_EQ(data.known_servers().recent_first().size(), users);
}

TEST_F(SharedHome, EveryoneGetsTheSameFirstKey) {
    std::array<net::Key, users> keys{};
    all_at_once(
        [&](UserData& data, int number) { keys[number] = data.identity("player").value().public_key; });
    EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), 1);
    EXPECT_THAT(log.lines, testing::IsEmpty());
}

TEST_F(SharedHome, WhileNothingCanBeWrittenTheKeyStaysTheSameAndSettingsWait) {
    ASSERT_TRUE(disk.write(home, "a file in the folder's place", Secrecy::open));
    {
        UserData data{home, "settings.cfg", log};
        EXPECT_EQ(data.identity("player").value().public_key, data.identity("player").value().public_key);
        save(data, "early", 1);
        EXPECT_EQ(log.count("only for this run"), 2);
        disk.remove(home);
    }
    EXPECT_THAT(read("settings.cfg"), testing::HasSubstr("set early \"1\""));
}

TEST_F(SharedHome, SettingsThatAreALinkStayOne) {
    ASSERT_TRUE(disk.write(home + "/dotfiles/real.cfg", "set a \"1\"\n", Secrecy::open));
    std::filesystem::create_symlink("dotfiles/real.cfg", home + "/settings.cfg");
    UserData data{home, "settings.cfg", log};
    save(data, "b", 2);
    EXPECT_EQ(read("dotfiles/real.cfg"), "set a \"1\"\nset b \"2\"\n");
}

}  // namespace
}  // namespace shrapnel::app
