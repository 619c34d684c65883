// Every screen fits the window, at every size and scale.
#include <imgui_internal.h>

#include "app/screen_fixture.hpp"
#include "app/server/share_addresses.hpp"

namespace shrapnel::app {
namespace {

// Each test opens one screen after another, with the longest texts, and checks each at every size and scale.
class Fit : public Screen {
protected:
    Fit() {
        using enum ui::ShareAddress::Network;
        addresses = {{lan, "192.168.100.200"},
                     {vpn, "100.100.100.100"},
                     {internet, "[2001:db8:1111:2222:3333:4444:5555:6666]"}};
        for (ui::ShareAddress& share : addresses) share.browser = browser_link(share.text(27777));
        // A health bar follows its actor, over the screen's edge too.
        edit_scene = [](client::Scene& edited) { edited.others.clear(); };
        bans.assign(40, {.target = key, .description = std::string(200, 'W')});
    }

    static void expect_window_fits(const ImGuiWindow& panel) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        SCOPED_TRACE(panel.Name);
        EXPECT_LE(panel.ScrollMax.x, 1) << "it is cut off at its right";
        if (panel.ScrollMax.y > 1) {
            EXPECT_TRUE(panel.ScrollbarY && (panel.Flags & ImGuiWindowFlags_NoMouseInputs) == 0)
                << "it is cut off and cannot scroll";
        }
        // A child that its parent scrolls may lie outside the screen.
        if (panel.ParentWindow && panel.ParentWindow->ScrollbarY) return;
        EXPECT_GE(std::min(panel.Pos.x, panel.Pos.y), 0);
        EXPECT_LE(panel.Pos.x + panel.Size.x, screen.x);
        EXPECT_LE(panel.Pos.y + panel.Size.y, screen.y);
    }

    void expect_frame_fits() const {
        for (const ImGuiWindow* panel : ImGui::GetCurrentContext()->Windows) {
            if (panel->Active && !panel->Hidden) expect_window_fits(*panel);
        }
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const auto outside = [&](const ImDrawVert& vertex) {
            return std::min(vertex.pos.x, vertex.pos.y) < -1 || vertex.pos.x > screen.x + 1 ||
                   vertex.pos.y > screen.y + 1;
        };
        EXPECT_EQ(std::ranges::count_if(ImGui::GetBackgroundDrawList()->VtxBuffer, outside), 0);
        // At 100%, text is 13 pixels high on the smallest screen, and takes the same share of a large one.
        if (*settings.scale >= 100) {
            EXPECT_GE(theme.font(ui::Font::regular)->FontSize, std::max(13.0F, screen.y / 45));
        }
    }

    // `in_view` must be on the screen without scrolling.
    void expect_fits(const std::string& in_view) {
        for (const Point size : {Point{800, 600}, {1024, 600}, {2560, 1080}, {3840, 2160}}) {
            window.configure({.shape = {.size = size}});
            for (const char* scale : {"60", "100", "125", "150"}) {
                if (size.x > 1024 && scale != std::string_view{"100"}) continue;
                SCOPED_TRACE(fmt::format("{} at {}x{} and {}%", in_view, size.x, size.y, scale));
                ASSERT_TRUE(settings.scale.set(scale));
                look();
                ASSERT_EQ(ImGui::GetIO().DisplaySize.x, size.x);
                EXPECT_TRUE(shows(in_view));
                expect_frame_fits();
            }
        }
    }

    void fill_the_chat() {
        for (test::Guest& guest : arena->guests)
            guest.client.say(std::string(client::max_chat_characters, 'W'), false);
        arena->run_for(2s);
        now = ann->now() - 1000s;  // The lines never fade.
    }
};

TEST_F(Fit, TheLobbyAndItsDialogs) {
    expect_fits("Quit");
    click("Demos");
    expect_fits("Back");
    click("Back");
    click("Options");
    expect_fits("Done");
    click("Done");
    using enum client::DisconnectReason::Kind;
    for (const auto kind : {other, needs_password, changed_key}) {
        screens.notify({kind, std::string(300, 'W')}, true);
        expect_fits("Back to the lobby");
    }
    tap(SDL_SCANCODE_F1);
    expect_fits("help lists the commands");
}

TEST_F(Fit, ThePageOfEveryModeAndTheCampaignsRoom) {
    for (int seed = 999'950; seed <= game::Run::max_seed; ++seed)
        saved_runs.push_back({.seed = seed, .level = 100});
    best_runs.fill(100);
    look();
    for (const game::ModeRow& mode : game::mode_table) {
        SCOPED_TRACE(mode.name);
        click(mode.title);
        expect_fits("Bot fill");
        click("Back");
    }
    click("Campaign");
    join({.phase = protocol::Phase::room}, 1, true);
    expect_fits("Start");
    EXPECT_TRUE(shows("Best run"));
}

TEST_F(Fit, TheRoom) {
    for (const bool as_host : {false, true}) {
        join({.phase = protocol::Phase::room,
              .variables = {{"sv_mode", "tdm"}, {"sv_name", std::string(40, 'W')}}},
             9, as_host);
        fill_the_chat();
        expect_fits(as_host ? "Stop hosting" : "Leave");
    }
}

TEST_F(Fit, TheInviteWithARefusalOrTheLongestPublicAddress) {
    router = {ui::PortMappingStatus::State::failed, std::string(250, 'W')};
    join({.phase = protocol::Phase::room}, 1, true);
    expect_fits("Copy invite");
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    expect_fits("cannot reach you");
    addresses.push_back({ui::ShareAddress::Network::configured, std::string(253, 'w'), 65535});
    addresses.back().browser = browser_link(addresses.back().text(0));
    expect_fits("Copy invite");
}

TEST_F(Fit, TheQuestionsOfHostMigration) {
    join({}, 2, false);
    migration.takes_offers = true;
    // The question would time out while the sizes are tried.
    edit_scene = [this](client::Scene& edited) {
        edited.others.clear();
        client_settings.can_host.set("ask");
    };
    expect_fits("Would you take over");
    migration = {.successor = ann->id(), .host_silent = true, .tied = true};
    expect_fits("Take over");
}

TEST_F(Fit, TheMenuOfAMatchAndItsPanels) {
    join({.variables = {{"sv_mode", "tdm"}}}, 15, true);
    tap(SDL_SCANCODE_ESCAPE);
    expect_fits("Quit");
    click("Options");
    expect_fits("Done");
    click("Done");
    click("Players, votes and bans");
    expect_fits("Done");
    click("Ban");
    expect_fits("Yes, ban");
    click("Cancel");
    click("tab");
    expect_fits("Lift the ban");
}

TEST_F(Fit, TheHudOfEveryMode) {
    frames.resize(10);
    edit_scene = [](client::Scene& edited) {
        edited.others.clear();
        edited.perks.may_choose = true;
        edited.arsenal.spare = game::Gun{};
    };
    ASSERT_TRUE(console.run_line("cl_net_graph 1; cl_perf_graph 1"));
    for (const game::ModeRow& mode : game::mode_table) {
        SCOPED_TRACE(mode.name);
        join({.map = mode.has_own_maps ? mode.usual_map : "yard", .variables = {{"sv_mode", mode.name}}}, 3,
             true);
        fill_the_chat();
        call_a_vote();
        tap(SDL_SCANCODE_RETURN);
        expect_fits("Shall we");
    }
}

TEST_F(Fit, JoiningFetchingTheMapAndSpectating) {
    arena = std::make_unique<test::Arena>();
    const test::MemoryFiles no_files;
    content::MapLibrary no_maps{no_files, {}};
    std::function<void()> load_map;
    ann = &arena->add("Ann", {.maps = {.library = &no_maps, .in_background = [&](std::function<void()> job) {
                                           load_map = std::move(job);
                                       }}});
    expect_fits("CONNECTING");
    ASSERT_TRUE(arena->run_until([&] { return load_map != nullptr; }));
    expect_fits("Loading the map");

    join({}, 0, false);
    ann->client.set_team({true});
    arena->run_for(1s);
    expect_fits("The menu lets you play");
}

TEST_F(Fit, ADemo) {
    auto demo = client::demo::Playback::open(
                    platform::Disk{}.read(SHRAPNEL_TESTS_DIR "/app/format1/coop.demo", SIZE_MAX).value())
                    .value();
    const client::Scene played = demo.scene();
    complete_model = [&](ui::Model& model) {
        camera.look_at(window.size(), played.own.position);
        model.demo = &demo;
        model.scene = &played;
        model.camera = &camera;
    };
    expect_fits("Close");
}

TEST_F(Fit, TheCountdownAndTheCardOfTheDead) {
    join({.variables = {{"sv_countdown", "3"}}}, 0, false);
    edit_scene = [](client::Scene& edited) { edited.own.health = 0; };
    expect_fits("Back in");
    EXPECT_TRUE(shows("The most frags win"));
}

TEST_F(Fit, TheHintTheScoreboardAndTheResults) {
    join({.variables = {{"sv_bots", "20"}, {"sv_frag_limit", "1"}, {"sv_results_time", "60"}},
          .ballot_maps = {"frost", "reactor"}},
         3, false);
    ASSERT_TRUE(arena->run_until(
        [&] { return ann->client.lobby().match.value().phase == protocol::Phase::results; }, 60s));
    complete_model = [this](ui::Model& model) {
        add_match(model);
        model.now = ann->now();
    };
    arena->run_for(500ms);
    settings.hint.set("1");
    expect_fits("The next round starts in");
    EXPECT_TRUE(shows("reactor") && shows("WINS TONIGHT"));
    EXPECT_TRUE(shows("F1 console"));
}

}  // namespace
}  // namespace shrapnel::app
