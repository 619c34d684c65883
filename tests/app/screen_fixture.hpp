// A window that shows a real match, and a player who reads and clicks what is on it.
#pragma once

#include "app/window_fixture.hpp"

namespace shrapnel::app {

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
        if (hosting && port) model.invite = [this] { return invite; };
        model.router = router;
        model.migration = migration;
        model.retrying = retrying;
        model.bans = bans;
        model.saved_runs = saved_runs;
        model.best_runs = best_runs;
        model.preview_of = [this](const std::string& map) { return &previews[map]; };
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
    std::string invite = "shrapnel://192.168.1.20:27777?key=0a1b2c3d4e5f6a7b8c9d0e1f";
    ui::PortMappingStatus router;
    client::MigrationView migration;
    std::string retrying;
    std::vector<ui::BanView> bans;
    std::vector<game::Run> saved_runs;
    content::BestRuns best_runs{};
    std::map<std::string, ui::Preview> previews;
    std::vector<FrameTimes> frames;
    std::vector<ui::Threat> threats;
    std::optional<client::Scene> scene;
    std::function<void(client::Scene&)> edit_scene = [](client::Scene&) {};
    ui::Camera camera;
};

}  // namespace shrapnel::app
