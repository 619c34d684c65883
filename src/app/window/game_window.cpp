#include "app/window/game_window.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/desktop.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/world/music_choice.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::app {

Result<std::unique_ptr<GameWindow>> GameWindow::open(Context& context, ClientApplication& client) {
    auto devices = Devices::open(context);
    if (!devices) return fail(devices);
    // A page fetches the sounds later.
    if (!client.environment().in_page) devices->audio->start();
    context.user_data.load_known_servers();
    return std::make_unique<GameWindow>(context, client, std::move(*devices));
}

GameWindow::GameWindow(Context& context, ClientApplication& client, Devices devices)
    : context_{context},
      environment_{client.environment()},
      client_settings_{client.settings()},
      settings_{client.ui_settings()},
      connection_{client.connection()},
      demos_{client.demos()},
      devices_{std::move(devices)} {
    configure_window();
}

FrameResult GameWindow::frame(Time now) {
    if (first_frame_) context_.log.info("keys: {}", ui::controls_hint(settings_, platform::Window::label));
    first_frame_ = false;
    InputState input = window_.poll(screens_.focus_keys(settings_), screens_.is_typing());
    screens_.apply_touch(input, window_.size(), settings_);
    if (input.quit && (environment_.unattended || !environment_.is_hosting())) return {};
    if (input.quit) request({"quit"});
    devices_.audio->update(now);
    music_.update(*devices_.audio, wanted_track_, now);
    if (auto failure = update_menus(now)) return {.outcome = std::move(failure)};
    if (!input.dropped.empty()) open_dropped_files(input.dropped);

    // Vsync may be off or missing, and a hidden window never waits for it, so the caller must pace the
    // frames. The interval is 5% shorter than the display's, so that vsync sets the pace wherever it works.
    constexpr Duration hidden_interval = 50ms;
    if (!input.visible && !input.quit) return {.next_frame = now + hidden_interval};
    draw(now, input);
    return {.next_frame = now + Duration{950ms} / window_.refresh_rate()};
}

Outcome GameWindow::update_menus(Time now) {
    if (auto reason = environment_.in_page ? std::nullopt : connection_.poll(now)) {
        if (environment_.unattended) return Failure{reason->message};
        screens_.notify(std::move(*reason), connection_.session().server().has_value());
    }
    if (connection_.connected()) demos_.close();
    update_server_status();
    update_lobby(now);
    if (const auto error = demos_.playback() ? demos_.playback()->error() : std::nullopt) {
        demos_.close();
        if (environment_.unattended) return Failure{*error};
        screens_.notify({client::DisconnectReason::Kind::other, *error}, false);
    }
    while (auto line = context_.log.take()) screens_.print(line->level, std::move(line->text));
    if (list_refreshes_.allow(now)) {
        context_.user_data.save_settings();
        maps_ = context_.library.names();
        opens_links_ = platform::links_are_registered();
        if (environment_.local_server) addresses_ = environment_.local_server->addresses_to_share();
        if (environment_.local_server && !screens_.in_match()) read_saved_runs();
    }
    return std::nullopt;
}

void GameWindow::update_server_status() {
    LocalServer* local_server = environment_.local_server;
    if (!local_server) return;
    LocalServerStatus status = local_server->status();
    if (status.maps_loaded != server_status_.maps_loaded) {
        previews_.invalidate();
        backdrop_map_.reset();
    }
    server_status_ = std::move(status);
    if (!local_server->hosting()) server_frames_.clear();
    while (const auto times = local_server->take_frame_times()) {
        if (server_frames_.size() == ui::Model::frames_plotted) server_frames_.erase(server_frames_.begin());
        server_frames_.push_back(*times);
    }
}

void GameWindow::update_lobby(Time now) {
    if (connection_.connected() || demos_.playback() || environment_.in_page) {
        server_list_.reset();
    } else {
        if (!server_list_) server_list_.emplace(context_, environment_.network, client_settings_);
        server_list_->update(now);
    }
    previews_.update();
}

// A record that cannot be read is reported when a run starts.
void GameWindow::read_saved_runs() {
    saved_runs_.clear();
    for (const content::SavedRun& saved : context_.runs.list()) saved_runs_.push_back(saved.run);
    best_runs_ = context_.runs.best().value_or(content::BestRuns{});
}

// If a map is dropped together with its tileset and images, this opens the map.
void GameWindow::open_dropped_files(const std::vector<std::string>& files) {
    const auto map = std::ranges::find_if(files, content::is_map_file);
    const Variable* variable = context_.console.variable("sv_mode");
    const auto mode = variable ? game::find_mode(variable->text()) : std::nullopt;
    if (connection_.connected() && !environment_.is_hosting()) {
        show_error("only the host can change the map");
    } else if (mode && is_campaign(*mode)) {
        show_error("the campaign makes its own levels; pick another mode to play this map");
    } else {
        request({"map", map == files.end() ? files.front() : *map});
    }
}

// The screens may ask before they pass the command on, so the window must be in view.
void GameWindow::request(Words command) {
    window_.raise();
    screens_.request(std::move(command));
}

// The lobby shows an error in a dialog. On a server, the console opens instead.
void GameWindow::show_error(const std::string& error) {
    context_.log.warn("{}", error);
    if (connection_.connected()) {
        screens_.show_console();
    } else {
        screens_.notify({client::DisconnectReason::Kind::other, without_controls(error)}, false);
    }
}

// The settings and the window follow each other: a change that the user made to the window is saved.
void GameWindow::configure_window() {
    if (environment_.in_page) {
        window_.show();
        return;
    }
    if (const auto shape = window_.take_new_shape()) {
        for (const auto& [variable, value] :
             {std::pair<const Variable*, int>{&settings_.width, shape->size.x},
              {&settings_.height, shape->size.y},
              {&settings_.maximised, shape->maximised ? 1 : 0}}) {
            const Words command{"set", std::string{variable->about().name}, std::to_string(value)};
            if (const auto done = context_.console.run(command); !done)
                context_.log.debug("{}", done.error());
        }
    }
    window_.configure(
        {.shape = {.size = {*settings_.width, *settings_.height}, .maximised = *settings_.maximised},
         .fullscreen = *settings_.fullscreen,
         .vsync = *settings_.vsync,
         .hold_pointer = *settings_.hold_pointer && screens_.holds_pointer()});
}

// Reading the bans waits for the server's thread, so it is done rarely: when they come on show, after a
// command, and every few seconds for the bans that expire.
void GameWindow::update_bans(Time now, const ui::Requests& requests) {
    if (!requests.wants_bans || !environment_.local_server) {
        bans_read_.reset();
        return;
    }
    if (bans_read_ && now < *bans_read_ + 5s && requests.commands.empty() && !requests.console_line) return;
    bans_read_ = now;
    bans_.clear();
    for (const BanEntry& ban : environment_.local_server->bans())
        bans_.push_back({.target = ban.target, .description = without_controls(ban.description)});
}

void GameWindow::draw(Time now, const InputState& input) {
    constexpr Duration max_animation_step = 100ms;
    const auto seconds =
        static_cast<float>(seconds_in(std::min<Duration>(now - last_drawn_, max_animation_step)));
    last_drawn_ = now;
    configure_window();
    choose_level();
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const int percent = screens_.scale_percent(settings_);
    platform::Window::begin_interface(
        devices_.theme->prepare(now, Vec2f::of(window_.size()) * (1 / density), density, percent));
    ImGui::NewFrame();
    ui::Requests requests;
    connection_.with_driver(
        [&](ClientDriver* driver) { requests = play_and_compose(seconds, input, driver); });
    ImGui::Render();

    window_.draw(draw_list_);
    window_.present();
    play_sounds(input, requests);
    if (environment_.local_server) environment_.local_server->set_in_menu(screens_.in_menu());
    run_requests(requests);
    update_bans(now, requests);
}

void GameWindow::play_sounds(const InputState& input, const ui::Requests& requests) {
    sounds_.play(*devices_.audio, *settings_.volume);
    menu_sounds_.play(*devices_.audio, input);
    if (*settings_.volume == 0) return;
    for (const ui::Sound sound : requests.sounds)
        devices_.audio->play(
            {.sound = devices_.art.of(sound), .volume = static_cast<float>(*settings_.volume) / 100});
}

ui::Track GameWindow::wanted_track(const ui::Model& model) const {
    if (model.demo) return ui::track_for(model.demo->lobby(), model.scene, wanted_track_);
    return model.client ? ui::track_for(model.client->lobby(), model.scene, wanted_track_) : ui::Track::lobby;
}

// Points the view at the map in play or, in the lobby, at the map that would be hosted.
void GameWindow::choose_level() {
    content::LevelPtr level;
    std::uint32_t match = 0;
    if (const client::demo::Playback* demo = demos_.playback()) {
        level = demo->level();
        match = demo->seeks();
    }
    connection_.with_driver([&](const ClientDriver* driver) {
        if (!driver) return;
        level = driver->client().level();
        if (const auto& info = driver->client().lobby().match) match = info->match;
    });
    if (level) backdrop_map_.reset();
    const bool needs_backdrop = !level && (!connection_.connected() || !view_);
    if (needs_backdrop && backdrop_map_ != server_status_.selected_map) {
        backdrop_map_ = server_status_.selected_map;
        level = context_.library.open(server_status_.selected_map)
                    .or_else([&](const std::string&) { return context_.library.open("yard"); })
                    .value_or(nullptr);
    }
    if (level && (!view_ || view_->tiles().level != level || match != viewed_match_)) {
        ui::TileRenderer tiles = view_ && view_->tiles().level == level
                                     ? view_->tiles()
                                     : ui::load_tile_renderer(window_, level, context_.log);
        view_.emplace(devices_.art, settings_, std::move(tiles));
        viewed_match_ = match;
    }
}

// Advances the match or the demo with this frame's input, as late as possible before drawing. Then draws the
// world into the draw list and the screens into ImGui. The driver is locked meanwhile, so nothing here may
// wait for a device.
ui::Requests GameWindow::play_and_compose(float seconds, const InputState& input, ClientDriver* driver) {
    // The network thread may have updated the driver since the frame began, so the clock is read again.
    const Time now = platform::now();
    ui::Model model{.now = now,
                    .input = input,
                    .console = context_.console,
                    .settings = settings_,
                    .maps = maps_,
                    .addresses = addresses_,
                    .key_label = platform::Window::label};
    model.has_lobby = !environment_.in_page;
    model.why_no_browsers = server_status_.why_no_browsers;
    model.firewall_notice = platform::firewall_notice();
    model.opens_links = opens_links_;
    model.hosting = environment_.is_hosting();
    model.hosting_port = server_status_.port;
    model.server_key = server_status_.key;
    if (server_status_.port) model.invite = [this] { return environment_.local_server->invite().text(); };
    model.bans = bans_;
    if (const auto& server = connection_.session().server()) model.server = server->text();

    const std::vector<client::Listing> servers =
        server_list_ ? server_list_->listings() : std::vector<client::Listing>{};
    model.servers = servers;
    model.saved_runs = saved_runs_;
    model.best_runs = best_runs_;
    model.mode_pictures = window_.handle(devices_.art.of(ui::Sheet::modes));
    model.router = server_status_.router;
    model.preview_of = [this](const std::string& map) { return previews_.of(map); };
    model.demos = [this, now] { return demos_.folder().list(now); };
    model.server_frames = server_frames_;
    model.recording = server_status_.recording || connection_.recording();
    std::optional<client::Scene> scene;
    std::vector<ui::Threat> threats;
    if (client::demo::Playback* demo = demos_.playback(); demo && !driver) {
        model.demo = demo;
        scene = play_demo(now, seconds, input, *demo);
        sounds_.hear(demo->lobby());
    } else if (driver) {
        model.client = &driver->client();
        const bool is_voting = !driver->client().lobby().results.ballot.choices.empty();
        if (const auto& level = driver->client().level();
            level && (is_voting || (!screens_.in_match() && !environment_.is_hosting())))
            model.own_preview = previews_.of(level);
        model.migration = driver->client().migration(now);
        if (const auto& loss = connection_.retrying()) model.retrying = loss->reason.message;
        model.looking_up = driver->looking_up();
        scene = play_match(now, seconds, input, *driver);
        sounds_.hear(driver->client().lobby());
    }
    if (scene && view_) {
        model.scene = &*scene;
        model.camera = &view_->camera();
        if (model.client && model.client->lobby().match) {
            threats = ui::find_threats(*scene, *view_->tiles().level->map,
                                       model.client->lobby().match->tuning, view_->camera());
            model.threats = threats;
        }
    } else if (view_) {
        view_->update_backdrop(seconds, window_.size());
        view_->draw_backdrop(draw_list_);
    }
    wanted_track_ = wanted_track(model);
    ui::Images images{};
    std::ranges::transform(devices_.art.sheets, images.begin(),
                           [this](TextureId sheet) { return window_.handle(sheet); });
    return screens_.draw(model, *devices_.theme, images);
}

std::optional<client::Scene> GameWindow::play_match(Time now, float seconds, const InputState& input,
                                                    ClientDriver& driver) {
    client::Client& client = driver.client();
    if (!view_) return std::nullopt;
    // The cursor is mapped with the last frame's camera, because that is the frame the player was aiming at.
    const auto intent = controls_.map(input, screens_.captures_input() || !client.netcode(), view_->camera(),
                                      own_position_, screens_.hud_click(input));
    if (intent) {
        client.controls().set(intent->controls);
    } else {
        client.controls().release();
    }
    connection_.mark_input_read(now);
    driver.update(now);

    auto scene = client.scene(now);
    if (!scene || client.level() != view_->tiles().level) return std::nullopt;
    draw_world(*view_, client.lobby().pause.is_deliberate() ? 0 : seconds,
               intent && scene->aims_with_cursor ? std::optional{intent->cursor} : std::nullopt, *scene,
               client.take_effects(), client.lobby());
    return scene;
}

std::optional<client::Scene> GameWindow::play_demo(Time now, float seconds, const InputState& input,
                                                   client::demo::Playback& demo) {
    if (!view_ || demo.level() != view_->tiles().level) return std::nullopt;
    auto controls = controls_.map(input, screens_.captures_input(), view_->camera(), own_position_)
                        .value_or(ui::Intent{})
                        .controls;
    controls.fire = controls.fire && !ImGui::GetIO().WantCaptureMouse;
    demo.update(now, std::chrono::duration_cast<Duration>(seconds * 1.0s), controls);
    client::Scene scene = demo.scene();
    draw_world(*view_, demo.paused() ? 0 : seconds * static_cast<float>(demo.speed()), std::nullopt, scene,
               demo.take_effects(), demo.lobby());
    return scene;
}

void GameWindow::draw_world(ui::WorldView& view, float seconds, std::optional<Vec2f> cursor,
                            const client::Scene& scene, const client::Effects& effects,
                            const client::LobbyState& lobby) {
    own_position_ = Vec2f::of(ui::rounded(scene.own.position));
    sounds_.hear(effects, ui::focus_of(scene));
    view.update(seconds, window_.size(), cursor, scene, effects);
    view.draw(draw_list_, scene, lobby);
}

void GameWindow::run_requests(const ui::Requests& requests) {
    for (const Words& command : requests.commands) {
        if (const auto done = context_.console.run(command); !done) {
            show_error(done.error());
            break;
        }
    }
    if (!requests.commands.empty()) opens_links_ = platform::links_are_registered();
    if (!requests.console_line) return;
    if (const auto done = context_.console.run_line(*requests.console_line); !done)
        context_.log.answer("{}", done.error());
}

}  // namespace shrapnel::app
