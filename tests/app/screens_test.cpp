// The screens as a player uses them: what they show, what a click does, and that they fit the window.
#include <imgui_internal.h>

#include "app/window_fixture.hpp"
#include "ui/mode_traits.hpp"

namespace shrapnel::app {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Screen : public Menus {
protected:
    Screen() {
        settings.hint.set("0");
        maps = {"yard", "pit", "frost"};
        complete_model = [this](ui::Model& model) { add_match(model); };
    }

    // Ann is the player at the window. Unless `guests` is 0, Bob is the first of the others.
    void join(const test::ArenaOptions& options, int guests, bool as_host) {
        test::ArenaOptions own_server = options;
        own_server.variables["sv_max_per_ip"] = "0";
        if (as_host) own_server.host_address = test::address(200);
        arena = std::make_unique<test::Arena>(own_server);
        ann = &arena->join("Ann", {.address = test::address(200)});
        for (int guest = 0; guest < guests; ++guest)
            arena->join(guest == 0 ? "Bob" : fmt::format("WWWWWWWWWWWWWW{}", guest));
        arena->run_for(300ms);
        hosting = as_host;
        screens = {};
        look();
    }

    void add_match(ui::Model& model) {
        model.hosting = hosting;
        if (hosting) model.hosting_port = port;
        if (hosting) model.server_key = key;
        model.bans = bans;
        model.server_frames = frames;
        scene = ann ? ann->client.scene(ann->now()) : std::nullopt;
        if (!scene) return;
        edit_scene(*scene);
        camera.look_at(window.size(), scene->own.position);
        model.scene = &*scene;
        model.camera = &camera;
        model.threats = threats;
    }

    void look() { show(ann ? &ann->client : nullptr, 5); }
    void tap(SDL_Scancode key_place) {
        queue_tap(key_place);
        look();
    }
    void tap(SDL_GameControllerButton button) { press(button, 1, ann ? &ann->client : nullptr); }

    // Finds a text that is `wanted`, or a button whose label ends in "###" and `wanted`.
    std::optional<Vec2f> place_of(const std::string& wanted) const {
        for (const auto& [text, place] : texts) {
            if (text == wanted || text.ends_with("###" + wanted)) return place;
        }
        return std::nullopt;
    }
    bool shows(const std::string& part) const {
        return std::ranges::any_of(
            texts, [&](const auto& entry) { return entry.first.find(part) != std::string::npos; });
    }

    void click_at(Vec2f place, Uint8 count = 1) {
        pointer = place;
        look();
        queue_click(place, count);
        look();
    }
    void click(const std::string& label) {
        const auto place = place_of(label);
        ASSERT_TRUE(place) << label << " is not on the screen";
        click_at(place.value_or(Vec2f{}));
    }
    void turn_wheel(int steps) {
        SDL_Event event{};
        event.type = SDL_MOUSEWHEEL;
        event.wheel.y = steps;
        SDL_PushEvent(&event);
        look();
    }

    void call_a_vote() {
        arena->guests.at(1).client.send({protocol::Vote{protocol::Vote::Kind::mode, "tdm"}});
        arena->run_for(300ms);
        look();
    }
    std::string id_of_bob() const { return std::to_string(game::index_of(arena->guests.at(1).id())); }
    std::vector<Words> take_asked() { return std::exchange(asked, {}); }
    bool fired() const { return std::ranges::any_of(controls, &game::Controls::fire); }

    std::unique_ptr<test::Arena> arena;
    test::Guest* ann = nullptr;
    bool hosting = false;
    std::optional<std::uint16_t> port = 27777;
    std::string key = "0a1b-2c3d-4e5f-6a7b-8c9d-0e1f";
    std::vector<ui::BanView> bans;
    std::vector<FrameTimes> frames;
    std::vector<ui::Threat> threats;
    std::optional<client::Scene> scene;
    std::function<void(client::Scene&)> edit_scene = [](client::Scene&) {};
    ui::Camera camera;
};

TEST_F(Screen, WhatEndsTheGuestsPlayAsksFirst) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    for (const auto& [button, agree, command] :
         {std::array<std::string, 3>{"Quit", "Yes, quit", "quit"},
          {"Stop hosting", "Yes, stop hosting", "disconnect"},
          {"Restart the round", "Yes, restart", "start"},
          {"Reload the map from its files", "Yes, reload", "map_reload"},
          {"Bring everyone back to the room", "Yes, go back", "room"}}) {
        click(button);
        EXPECT_TRUE(shows("for 1 other player.")) << button;
        click("Cancel");
        click(button);
        tap(SDL_SCANCODE_ESCAPE);
        EXPECT_THAT(take_asked(), IsEmpty()) << button;
        click(button);
        click(agree);
        EXPECT_THAT(take_asked(), ElementsAre(Words{command}));
    }
}

TEST_F(Screen, ClosingTheWindowOrDroppingAMapOnItAsksAHostWithGuests) {
    join({}, 1, true);
    screens.request({"map", "cave.tmx"});
    look();
    click("Cancel");
    screens.request({"quit"});
    look();
    EXPECT_THAT(asked, IsEmpty());
    click("Yes, quit");
    EXPECT_THAT(asked, ElementsAre(Words{"quit"}));
}

TEST_F(Screen, AGuestAndAHostWithOnlyBotsAreNotAsked) {
    for (const bool as_host : {false, true}) {
        join({.variables = {{"sv_bots", "2"}}}, as_host ? 0 : 1, as_host);
        tap(SDL_SCANCODE_ESCAPE);
        click("Quit");
        EXPECT_THAT(take_asked(), ElementsAre(Words{"quit"}));
    }
}

TEST_F(Screen, AGamepadsFocusStartsOnCancel) {
    join({}, 1, true);
    plug_in();
    tap(SDL_CONTROLLER_BUTTON_START);
    tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    screens.request({"quit"});
    look();
    ASSERT_TRUE(shows("Quit?"));
    tap(SDL_CONTROLLER_BUTTON_A);
    EXPECT_FALSE(shows("Quit?"));
    EXPECT_THAT(asked, IsEmpty());

    screens.request({"quit"});
    look();
    tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(SDL_CONTROLLER_BUTTON_A);
    EXPECT_THAT(asked, ElementsAre(Words{"quit"}));
}

TEST_F(Screen, TheSecondHalfOfADoubleClickPressesNothing) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    click_at(place_of("Quit").value(), 2);
    EXPECT_FALSE(shows("Quit?"));
    click("Quit");
    click_at(place_of("Yes, quit").value(), 2);
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Screen, AKickAndABanAskFirstAndABanCanBeLifted) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    click("Players, votes and bans");
    click("Kick");
    EXPECT_TRUE(shows("Kick Bob?"));
    click("Cancel");
    click("Ban");
    EXPECT_TRUE(shows("cannot join for 1 hour."));
    EXPECT_THAT(asked, IsEmpty());
    click("Yes, ban");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"ban", id_of_bob(), "60", ""}));

    EXPECT_FALSE(wants_bans);
    bans = {{.target = "10.0.0.0/8", .description = "for ever"}};
    click("tab");
    EXPECT_TRUE(wants_bans);
    click("Lift the ban");
    EXPECT_THAT(asked, ElementsAre(Words{"unban", "10.0.0.0/8"}));
}

TEST_F(Screen, TheHostsRoomAndMenuShowTheServersKeyUnlessTheGameIsPrivate) {
    join({.phase = protocol::Phase::room}, 0, true);
    EXPECT_TRUE(shows(key));
    join({}, 0, true);
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_TRUE(shows(key));
    port.reset();
    look();
    EXPECT_TRUE(shows("This game is private"));
    EXPECT_TRUE(shows("Restart the round"));
    EXPECT_FALSE(shows("Copy"));
}

TEST_F(Screen, TheRoomChangesTheNameOnceItIsTypedAndTheColourAndOpensTheOptions) {
    join({.phase = protocol::Phase::room}, 1, false);
    const Vec2f name = place_of("Your name").value();
    click_at(name);
    queue_letters("xy");
    look();
    EXPECT_THAT(asked, IsEmpty());
    tap(SDL_SCANCODE_RETURN);
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "name", "Playerxy"}));
    click_at(name + Vec2f{-115, 32});  // The third swatch.
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "color", "2"}));
    click("Options");
    EXPECT_TRUE(shows("OPTIONS"));
}

TEST_F(Screen, AClickOnAnUpgradeCardPicksItAndFiresNoShot) {
    edit_scene = [](client::Scene& edited) { edited.perks.may_choose = true; };
    join({.variables = {{"sv_mode", "coop"}}}, 0, false);
    click("Click or press 3");
    EXPECT_THAT(
        controls,
        Contains(testing::Truly([](const game::Controls& each) { return each.presses.choice == 3; })));
    EXPECT_FALSE(fired());
    click_at({640, 200});
    EXPECT_TRUE(fired());
}

TEST_F(Screen, AVoteIsAnsweredByMouseKeysAndGamepad) {
    join({}, 3, false);
    plug_in();
    tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    EXPECT_THAT(asked, IsEmpty());
    call_a_vote();
    const auto both = ElementsAre(Words{"vote", "yes"}, Words{"vote", "no"});
    tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    EXPECT_THAT(take_asked(), both);
    tap(SDL_SCANCODE_F5);
    tap(SDL_SCANCODE_F6);
    EXPECT_THAT(take_asked(), both);
    click("yes");
    click("no");
    EXPECT_THAT(take_asked(), both);
    EXPECT_FALSE(fired());
}

TEST_F(Screen, TheWheelAndGamepadButtonsCanBeBoundAndReset) {
    look();
    click("Options");
    click("key_swap");
    turn_wheel(-1);
    EXPECT_EQ(settings.key(ui::Action::swap), Key::wheel_down);
    plug_in();
    click("pad_roll");
    tap(SDL_CONTROLLER_BUTTON_B);
    EXPECT_EQ(settings.button(ui::Action::roll), Key::pad_b);
    click("Reset the keys");
    EXPECT_EQ(settings.key(ui::Action::swap), Key::q);
    EXPECT_EQ(settings.button(ui::Action::roll), Key::pad_left_trigger);
}

TEST_F(Screen, ARefusedKeySaysWhyAndTheNextClickBindsNothing) {
    look();
    click("Options");
    click("key_roll");
    tap(SDL_SCANCODE_F5);
    EXPECT_TRUE(shows("F5 cannot be bound, because it votes yes."));
    click("key_use");
    click_at(place_of("key_use").value(), 2);
    click("Done");
    EXPECT_FALSE(shows("OPTIONS"));
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Screen, TheLeftButtonIsBoundByASecondClickOnTheSamePlace) {
    look();
    click("Options");
    click("key_roll");
    click("key_roll");
    EXPECT_EQ(settings.key(ui::Action::roll), Key::mouse_left);
    EXPECT_TRUE(shows("Fire is now on Space."));
}

TEST_F(Screen, EscapeClosesADropdownAndLeavesItsScreenOpen) {
    look();
    click("Deathmatch");
    EXPECT_TRUE(shows("Team deathmatch"));
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(shows("Team deathmatch"));

    join({}, 0, false);
    tap(SDL_SCANCODE_ESCAPE);
    click("Players and votes");
    click("for a map");
    EXPECT_TRUE(shows("frost"));
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(shows("frost"));
    EXPECT_TRUE(shows("PLAYERS"));
}

TEST_F(Screen, ThePointerIsHeldOnlyWhilePlaying) {
    look();
    EXPECT_FALSE(screens.holds_pointer());
    join({}, 0, false);
    EXPECT_TRUE(screens.holds_pointer());
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(screens.holds_pointer());
}

TEST_F(Screen, CountsAreInPlainWordsWithTheRightPlural) {
    ASSERT_TRUE(console.run_line("sv_frag_limit 1; sv_time_limit 1; sv_bots 2"));
    look();
    for (const char* text : {"1 frag", "1 minute", "2 bots"}) EXPECT_TRUE(place_of(text)) << text;
    join({.variables = {{"sv_frag_limit", "1"}}}, 0, false);
    EXPECT_TRUE(place_of("of 1 frag"));
    join({.variables = {{"sv_mode", "coop"}}}, 0, false);
    EXPECT_TRUE(place_of("WAVE 1"));
    EXPECT_THAT(texts, Contains(testing::Key(testing::MatchesRegex("starts in [0-9] seconds?"))));
}

TEST_F(Screen, TheConsoleSaysHowManyLinesItLeftOut) {
    for (int line = 0; line < 503; ++line) screens.print(LogLevel::info, "a ban");
    pointer = {640, 100};
    tap(SDL_SCANCODE_F1);
    for (int step = 0; step < 150; ++step) turn_wheel(1);
    EXPECT_TRUE(shows("3 earlier lines left out"));
}

TEST_F(Screen, AThreatIsMarkedAtTheEdgeOnItsSide) {
    join({}, 0, false);
    const ImVector<ImDrawVert>& marks = ImGui::GetForegroundDrawList()->VtxBuffer;
    EXPECT_TRUE(marks.empty());
    threats = {{.position = scene.value().own.position + Vec2f{0, -300}, .attacking = true}};
    look();
    ASSERT_FALSE(marks.empty());
    for (const ImDrawVert& vertex : marks) {
        EXPECT_NEAR(vertex.pos.x, 640, 30);
        EXPECT_NEAR(vertex.pos.y, 30, 30);
    }
}

// Each test opens one screen after another, with the longest texts, and checks each at every size and scale.
class Fit : public Screen {
protected:
    Fit() {
        addresses = {{"LAN", "192.168.100.200"},
                     {"VPN", "100.100.100.100"},
                     {"IPv6", "[2001:db8:1111:2222:3333:4444:5555:6666]"}};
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

TEST_F(Fit, TheRoom) {
    for (const bool as_host : {false, true}) {
        join({.phase = protocol::Phase::room,
              .variables = {{"sv_mode", "tdm"}, {"sv_name", std::string(40, 'W')}}},
             9, as_host);
        fill_the_chat();
        expect_fits(as_host ? "Stop hosting" : "Leave");
    }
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
        join({.map = ui::counts_goals(mode.id) ? mode.usual_map : "yard",
              .variables = {{"sv_mode", mode.name}}},
             3, true);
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

TEST_F(Fit, TheHintTheScoreboardAndTheResults) {
    join({.variables = {{"sv_bots", "20"}, {"sv_frag_limit", "1"}, {"sv_results_time", "60"}}}, 3, false);
    ASSERT_TRUE(arena->run_until(
        [&] { return ann->client.lobby().match.value().phase == protocol::Phase::results; }, 60s));
    complete_model = [this](ui::Model& model) {
        add_match(model);
        model.now = ann->now();
    };
    settings.hint.set("1");
    expect_fits("The next round starts in");
    EXPECT_TRUE(shows("F1 console"));
}

}  // namespace
}  // namespace shrapnel::app
