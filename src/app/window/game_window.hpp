// One frame of the window: input, update, draw, and then the commands that the screens asked for.
#pragma once

#include <memory>

#include "app/client/application.hpp"
#include "app/client/server_list_driver.hpp"
#include "app/window/devices.hpp"
#include "app/window/previews.hpp"
#include "ui/controls.hpp"
#include "ui/screens/menu_sounds.hpp"
#include "ui/screens/screens.hpp"
#include "ui/world/music_player.hpp"
#include "ui/world/sound_player.hpp"
#include "ui/world/world_view.hpp"

namespace shrapnel::app {

struct FrameResult {
    // The earliest time for the next frame. Empty if the run is over.
    std::optional<Time> next_frame;
    Outcome outcome;
};

class GameWindow {
public:
    // `client` must outlive the window.
    static Result<std::unique_ptr<GameWindow>> open(Context& context, ClientApplication& client);
    GameWindow(Context& context, ClientApplication& client, Devices devices);

    // It never sleeps; only presenting the frame may wait, for vsync.
    FrameResult frame(Time now);

    // For a page, which fetches sounds, music and fonts after the first picture, and has the screen keyboard.
    void start_sound() const { devices_.audio->start(); }
    ui::MusicPlayer& music() { return music_; }
    void reload_fonts() const { devices_.reload_fonts(context_.disk); }
    bool needs_cjk_font() const { return devices_.theme->has_seen_cjk(); }
    bool is_typing() const { return screens_.is_typing(); }

private:
    Outcome update_menus(Time now);
    void update_server_status();
    void update_lobby(Time now);
    void read_saved_runs();
    void open_dropped_files(const std::vector<std::string>& files);
    void show_error(const std::string& error);
    void request(Words command);
    void run_requests(const ui::Requests& requests);

    void configure_window();
    void update_bans(Time now, const ui::Requests& requests);
    void draw(Time now, const InputState& input);
    void play_sounds(const InputState& input, const ui::Requests& requests);
    ui::Track wanted_track(const ui::Model& model) const;
    void choose_level();
    ui::Requests play_and_compose(float seconds, const InputState& input, ClientDriver* driver);
    std::optional<client::Scene> play_match(Time now, float seconds, const InputState& input,
                                            ClientDriver& driver);
    std::optional<client::Scene> play_demo(Time now, float seconds, const InputState& input,
                                           client::demo::Playback& demo);
    void draw_world(ui::WorldView& view, float seconds, std::optional<Vec2f> cursor,
                    const client::Scene& scene, const client::Effects& effects,
                    const client::LobbyState& lobby);

    Context& context_;
    const ClientEnvironment& environment_;
    const client::Settings& client_settings_;
    ui::Settings& settings_;
    PlayerConnection& connection_;
    Demos& demos_;
    Devices devices_;
    platform::Window& window_ = devices_.window;

    std::optional<ServerListDriver> server_list_;  // It exists only while the lobby is shown.
    Previews previews_{context_.library, window_, environment_.make_executor};
    ui::Screens screens_;
    ui::ControlMapper controls_{settings_};
    ui::SoundPlayer sounds_{devices_.art};
    ui::MenuSounds menu_sounds_{devices_.art, settings_};
    ui::MusicPlayer music_{context_.assets, settings_,
                           environment_.in_page ? ui::MusicFiles::fetched : ui::MusicFiles::installed};
    ui::Track wanted_track_ = ui::Track::lobby;
    std::optional<ui::WorldView> view_;
    std::uint32_t viewed_match_ = 0;
    std::optional<std::string> backdrop_map_;  // The map behind the lobby, once it has been loaded or tried.
    DrawList draw_list_{{1, 1}};
    Vec2f own_position_;
    Time last_drawn_;
    bool first_frame_ = true;

    LocalServerStatus server_status_;
    std::vector<FrameTimes> server_frames_;
    // The lists below need system calls, so they are refreshed only once a second.
    RateLimit list_refreshes_{1, 1s};
    std::vector<std::string> maps_;
    std::vector<ui::ShareAddress> addresses_;
    std::vector<game::Run> saved_runs_;
    content::BestRuns best_runs_{};
    std::optional<bool> opens_links_;
    std::vector<ui::BanView> bans_;
    std::optional<Time> bans_read_;  // Empty while the bans are not on show.
};

}  // namespace shrapnel::app
