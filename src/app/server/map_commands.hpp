// The commands that change the map, and the link between a running server and its server::Rotation.
#pragma once

#include "app/common/context.hpp"
#include "app/server/main_thread_queue.hpp"
#include "app/server/run_commands.hpp"
#include "app/server/server_thread.hpp"
#include "server/match/rotation.hpp"

namespace shrapnel::app {

// It belongs to the main thread. Map files are read there, so a slow disk costs the match no frames.
class MapCommands {
public:
    MapCommands(Context& context, const server::Settings& settings, const MainThreadQueue& remote,
                bool dedicated);
    MapCommands(const MapCommands&) = delete;
    MapCommands& operator=(const MapCommands&) = delete;

    // Call once the variables have been added to the console.
    void add_path_filters();

    Result<> check_maps() const { return rotation_.check(); }
    Result<server::MatchConfig> load_first_match();
    // For a server that starts without hosting, whatever the variables say.
    Result<server::MatchConfig> load_placeholder() { return load({}); }
    // Call these when the server has started, and before it stops.
    void attach(ServerThread& thread, protocol::Phase phase);
    // In place of `attach`, for a server that goes on with another host's match. Its tuning and its map are
    // used until `detach`, whatever this machine's files say.
    void take_over(ServerThread& thread, const server::TookOver& match);
    void detach();

    void handle(const server::VotePassed& vote);
    void handle(server::RoundOver);
    void handle(const server::MapsWanted& wanted);
    void handle(const server::MapPicked& picked);
    // Call after a reload. A changed map, mode or tuning takes effect with the next round.
    void apply_reloaded_settings();

    RunCommands& runs() { return runs_; }
    int maps_loaded() const { return maps_loaded_; }

private:
    void add_commands();
    std::string locate_map(const std::string& name_or_path) const;
    bool running() const { return thread_ != nullptr; }
    Result<> post(ServerThread::Task task);
    Result<game::Tuning> load_tuning(const server::Overrides& overrides) const;
    Result<server::MatchConfig> load(const server::MapChoice& choice);
    server::MapChoice current() const;
    Result<> map_command(Arguments arguments);
    Result<> choose_map(Arguments arguments, const server::Settings& wanted);
    Result<> begin(protocol::Phase phase);
    Result<> change_map(const server::MatchConfig& config);
    void play_next(const std::optional<server::MatchConfig>& config);
    void warn_of_saved_choice() const;
    void count_load_and_warn(const content::Level& level);

    Context& context_;
    const server::Settings& settings_;
    const MainThreadQueue& remote_;
    bool dedicated_;
    RunCommands runs_{context_, settings_};
    server::Rotation rotation_;
    ServerThread* thread_ = nullptr;
    std::optional<server::MatchConfig> inherited_;
    bool in_room_ = false;
    bool has_run_ = false;
    int maps_loaded_ = 0;
};

}  // namespace shrapnel::app
