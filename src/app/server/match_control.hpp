// Chooses what the server plays: the map commands, the rotation and the results of votes.
#pragma once

#include "app/common/context.hpp"
#include "app/server/server_thread.hpp"
#include "server/match.hpp"

namespace shrapnel::app {

// It belongs to the main thread. Map files are read there, so a slow disk costs the match no frames.
class MatchControl {
public:
    MatchControl(Context& context, const server::Settings& settings, bool dedicated);
    MatchControl(const MatchControl&) = delete;
    MatchControl& operator=(const MatchControl&) = delete;

    // Loads sv_map and every map of the rotation, to find what is wrong before anybody plays.
    Result<> check_stages();
    // Loads the match that a new server starts with.
    Result<server::MatchConfig> load_first_stage();
    // Call these when the server has started, and before it stops.
    void attach(ServerThread& thread) { thread_ = &thread; }
    void detach();

    void obey(const server::VotedStage& vote);
    void prepare_next_round();
    // Call after a reload. A changed map, mode or tuning takes effect with the next round.
    void apply_reloaded_settings();

    int maps_loaded() const { return maps_loaded_; }

private:
    void add_commands(bool dedicated);
    bool running() const { return thread_ != nullptr; }
    Result<> post(ServerThread::Task task);
    Result<server::MatchConfig> load_stage(const server::Settings& settings);
    server::Settings as_played() const;
    void adopt(const server::Settings& played);
    Result<> change_map(Arguments arguments);
    Result<> begin(protocol::Phase phase);
    Result<> switch_to(const server::Settings& wanted);
    void count_load_and_warn(const content::Level& level);

    Context& context_;
    const server::Settings& settings_;
    ServerThread* thread_ = nullptr;
    std::size_t next_in_rotation_ = 0;
    // What the rotation or a vote has put in place of sv_map and sv_mode.
    std::optional<std::pair<std::string, std::string>> adopted_;
    int maps_loaded_ = 0;
};

}  // namespace shrapnel::app
