// The run with a window: input, update, draw, commands, and again.
#include <algorithm>

#include "app/drivers/server_list_driver.hpp"
#include "app/maps/previews.hpp"
#include "app/run/run.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/media/audio_device.hpp"
#include "platform/media/window.hpp"
#include "ui/controls.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/screens.hpp"
#include "ui/world/sound_player.hpp"
#include "ui/world/world_view.hpp"

namespace shrapnel::app {
namespace {

ui::FontData read_fonts(const Files& files) {
    const auto read = [&](const std::string& path) { return files.read(path, 32 << 20).value_or(""); };
    const platform::FontFiles paths = platform::find_fonts();
    return {read(paths.regular), read(paths.bold), read(paths.mono), read(paths.cjk)};
}

class WindowLoop {
public:
    WindowLoop(Context& context, ServerHost& hosting, ClientSession& playing, Demos& demos, ConsoleLog& log,
               ui::Theme& theme, platform::Window& window, platform::AudioDevice& speakers,
               const ui::Art& art)
        : context_{context},
          hosting_{hosting},
          playing_{playing},
          demos_{demos},
          log_{log},
          theme_{theme},
          window_{window},
          speakers_{speakers},
          art_{art} {}

    Outcome run() {
        const auto& duration = context_.options.duration;
        const Time launched = platform::now();
        log_.info("keys: {}", ui::controls_hint(context_.ui_settings, platform::Window::label));
        while (!context_.should_stop()) {
            const Time start = platform::now();
            const InputState input = window_.poll();
            if (input.quit) break;
            if (auto failure = attend(start)) return failure;
            if (!input.dropped.empty()) take_drop(input.dropped);
            if (input.visible) show_picture(start, input);

            const auto since =
                playing_.server() ? playing_.joined_at()
                                  : std::optional{hosting_.running() ? hosting_.listening_since() : launched};
            if (duration && since && start >= *since + *duration) break;
            // Vsync may be off, missing or, for a hidden window, free of charge; none of them should spin.
            platform::sleep_until(start + (input.visible ? Duration{950ms} / window_.refresh_rate() : 50ms));
        }
        return std::nullopt;
    }

private:
    Outcome attend(Time now) {
        context_.run_chores();
        playing_.attend();
        if (auto ending = playing_.take_ending()) {
            if (context_.options.unattended()) return Failure{ending->message};
            screens_.notify(std::move(*ending), playing_.server().has_value());
        }
        playing_.with_driver([&](const ClientDriver* driver) { connected_ = driver != nullptr; });
        if (connected_) demos_.close();
        attend_lobby(now);
        if (const auto error = demos_.playback() ? demos_.playback()->error() : std::nullopt) {
            demos_.close();
            if (context_.options.unattended()) return Failure{*error};
            screens_.notify({client::DisconnectReason::Kind::other, *error}, false);
        }
        while (auto line = log_.take()) screens_.print(line->level, std::move(line->text));
        if (!hosting_.running()) server_frames_.clear();
        while (const auto times = hosting_.take_frame_times()) {
            if (server_frames_.size() == ui::Model::frames_plotted)
                server_frames_.erase(server_frames_.begin());
            server_frames_.push_back(*times);
        }
        if (chores_.allow(now)) {
            context_.home.save_settings();
            maps_ = context_.library.names();
            demo_names_ = demos_.names();
            addresses_ = hosting_.addresses_to_share();
        }
        return std::nullopt;
    }

    void attend_lobby(Time now) {
        if (connected_ || demos_.playback()) {
            browser_.reset();
        } else {
            (browser_ ? *browser_ : browser_.emplace(context_)).update(now);
        }
        if (std::exchange(maps_loaded_, hosting_.maps_loaded()) != hosting_.maps_loaded()) {
            previews_.renew();
            previewed_.reset();
        }
        previews_.update();
    }

    // Of a map that is dropped together with its tileset and images, the map counts.
    void take_drop(const std::vector<std::string>& files) {
        const auto map = std::ranges::find_if(files, content::is_map_file);
        if (connected_ && !hosting_.running()) {
            complain("only the host can change the map");
        } else {
            carry_out({{{"map", map == files.end() ? files.front() : *map}}, {}});
        }
    }

    // The lobby has a dialog for it. On a server there is only the console.
    void complain(const std::string& error) {
        log_.warn("{}", error);
        playing_.with_driver([&](const ClientDriver* driver) {
            driver ? screens_.show_console()
                   : screens_.notify({client::DisconnectReason::Kind::other, without_controls(error)}, false);
        });
    }

    void show_picture(Time now, const InputState& input) {
        const auto seconds = static_cast<float>(
            seconds_in(std::min<Duration>(now - std::exchange(last_picture_, now), 100ms)));
        window_.configure(*context_.ui_settings.fullscreen, *context_.ui_settings.vsync);
        choose_scenery();
        const float density = ImGui::GetIO().DisplayFramebufferScale.x;
        const int percent = std::min(*context_.ui_settings.scale, screens_.in_match() ? INT32_MAX : 100);
        platform::Window::begin_interface(
            theme_.prepare(now, Vec2f::of(window_.size()) * (1 / density), density, percent));
        ImGui::NewFrame();
        ui::Requests requests;
        playing_.with_driver([&](ClientDriver* driver) { requests = compose(seconds, input, driver); });
        ImGui::Render();

        window_.draw(picture_);
        window_.present();
        sounds_.play(speakers_, *context_.ui_settings.volume);
        carry_out(requests);
    }

    // The map in play, or in the lobby the one that would be hosted.
    void choose_scenery() {
        content::LevelPtr level;
        std::uint32_t match = 0;
        if (const client::demo::Playback* demo = demos_.playback()) {
            level = demo->level();
            match = demo->seeks();
        }
        playing_.with_driver([&](const ClientDriver* driver) {
            if (!driver) return;
            level = driver->client().level();
            if (const auto& info = driver->client().lobby().match) match = info->match;
        });
        if (level) previewed_.reset();
        if (const std::string map = context_.server_settings.map_or_default();
            !level && (!connected_ || !view_) && std::exchange(previewed_, map) != map) {
            level = context_.library.open(map)
                        .or_else([&](const std::string&) { return context_.library.open("yard"); })
                        .value_or(nullptr);
        }
        if (level && (!view_ || view_->scenery().level != level || match != viewed_match_)) {
            ui::TileRenderer scenery = view_ && view_->scenery().level == level
                                           ? view_->scenery()
                                           : ui::load_scenery(window_, level, log_);
            view_.emplace(art_, context_.ui_settings, std::move(scenery));
            viewed_match_ = match;
        }
    }

    ui::Requests compose(float seconds, const InputState& input, ClientDriver* driver) {
        const Time now = platform::now();
        ui::Model model{now,   input,      context_.console,       context_.ui_settings,
                        maps_, addresses_, platform::Window::label};
        if (hosting_.running()) model.hosting_port = hosting_.port();
        if (const auto& server = playing_.server()) model.server = server->text();

        const std::vector<client::Listing> servers =
            browser_ ? browser_->listings() : std::vector<client::Listing>{};
        model.servers = servers;
        model.router = hosting_.router_news();
        model.preview_of = [this](const std::string& map) { return previews_.of(map); };
        model.demos = demo_names_;
        model.server_frames = server_frames_;
        model.recording = hosting_.recording() || playing_.recording();
        std::optional<client::Scene> scene;
        if (client::demo::Playback* demo = demos_.playback(); demo && !driver) {
            model.demo = demo;
            scene = watch(now, seconds, input, *demo);
            sounds_.hear(demo->lobby());
        } else if (driver) {
            model.client = &driver->client();
            if (const auto& level = driver->client().level();
                level && !screens_.in_match() && !hosting_.running())
                model.own_preview = previews_.of(level);
            model.looking_up = driver->looking_up();
            scene = play(now, seconds, input, *driver);
            sounds_.hear(driver->client().lobby());
        }
        if (scene && view_) {
            model.scene = &*scene;
            model.camera = &view_->camera();
        } else if (view_) {
            view_->update_backdrop(seconds, window_.size());
            view_->draw_backdrop(picture_);
        }
        ui::Images images{};
        std::ranges::transform(art_.sheets, images.begin(),
                               [this](TextureId sheet) { return window_.handle(sheet); });
        return screens_.draw(model, theme_, images);
    }

    std::optional<client::Scene> play(Time now, float seconds, const InputState& input,
                                      ClientDriver& driver) {
        client::Client& client = driver.client();
        if (!view_) return std::nullopt;
        // Against the last picture: that is what the player was aiming at.
        const auto intent = controls_.map(input, screens_.captures_input() || !client.netcode(),
                                          view_->camera(), own_position_);
        if (intent) {
            client.controls().set(intent->controls);
        } else {
            client.controls().release();
        }
        playing_.note_window_alive(now);
        driver.update(now);

        auto scene = client.scene(now);
        if (!scene || client.level() != view_->scenery().level) return std::nullopt;
        show(*view_, seconds,
             intent && scene->aims_with_cursor ? std::optional{intent->cursor} : std::nullopt, *scene,
             client.take_effects(), client.lobby());
        return scene;
    }

    std::optional<client::Scene> watch(Time now, float seconds, const InputState& input,
                                       client::demo::Playback& demo) {
        if (!view_ || demo.level() != view_->scenery().level) return std::nullopt;
        auto controls = controls_.map(input, screens_.captures_input(), view_->camera(), own_position_)
                            .value_or(ui::Intent{})
                            .controls;
        controls.fire = controls.fire && !ImGui::GetIO().WantCaptureMouse;
        demo.update(now, std::chrono::duration_cast<Duration>(seconds * 1.0s), controls);
        client::Scene scene = demo.scene();
        show(*view_, demo.paused() ? 0 : seconds * static_cast<float>(demo.speed()), std::nullopt, scene,
             demo.take_effects(), demo.lobby());
        return scene;
    }

    void show(ui::WorldView& view, float seconds, std::optional<Vec2f> cursor, const client::Scene& scene,
              const client::Effects& effects, const client::LobbyState& lobby) {
        own_position_ = Vec2f::of(ui::rounded(scene.own.position));
        sounds_.hear(effects, scene.own);
        view.update(seconds, window_.size(), cursor, scene, effects);
        view.draw(picture_, scene, lobby);
    }

    void carry_out(const ui::Requests& requests) {
        for (const Words& command : requests.commands) {
            if (const auto done = context_.console.run(command); !done) {
                complain(done.error());
                break;
            }
        }
        if (!requests.console_line) return;
        if (const auto done = context_.console.run_line(*requests.console_line); !done)
            log_.answer("{}", done.error());
    }

    Context& context_;
    ServerHost& hosting_;
    ClientSession& playing_;
    Demos& demos_;
    ConsoleLog& log_;
    ui::Theme& theme_;
    platform::Window& window_;
    platform::AudioDevice& speakers_;
    const ui::Art& art_;

    std::optional<ServerListDriver> browser_;
    Previews previews_{context_.library, window_};
    int maps_loaded_ = 0;
    bool connected_ = false;
    ui::Screens screens_;
    ui::ControlMapper controls_{context_.ui_settings};
    ui::SoundPlayer sounds_{art_};
    std::optional<ui::WorldView> view_;
    std::uint32_t viewed_match_ = 0;
    std::optional<std::string> previewed_;
    DrawList picture_{{1, 1}};
    Vec2f own_position_;
    Time last_picture_;
    RateLimit chores_{1, 1s};
    std::vector<std::string> maps_;
    std::vector<std::string> demo_names_;
    std::vector<FrameTimes> server_frames_;
    std::vector<ui::ShareAddress> addresses_;
};

}  // namespace

Outcome run_window(Context& context, ServerHost& hosting, ClientSession& playing, Demos& demos,
                   ConsoleLog& log) {
    ui::Theme theme{read_fonts(context.disk)};
    auto window = platform::Window::open(context.assets + "/sprites/icon.png");
    if (!window) return Failure{window.error()};
    platform::AudioDevice speakers{log};
    const auto art = ui::load_art(*window, speakers, context.assets);
    if (!art) return Failure{art.error()};
    context.home.load_known_servers();

    Result<> started;
    if (context.options.host) started = playing.host(protocol::Phase::playing);
    if (context.options.connect) started = playing.connect(*context.options.connect);
    if (!started) return Failure{started.error()};
    if (auto failure = context.run_launch_commands()) return failure;
    return WindowLoop{context, hosting, playing, demos, log, theme, *window, speakers, *art}.run();
}

}  // namespace shrapnel::app
