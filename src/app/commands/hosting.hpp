// Starts and stops the server with all that serves it, and chooses what it plays. Dedicated and listen
// servers share it.
#pragma once

#include "app/archive/database_writer.hpp"
#include "app/context.hpp"
#include "app/demos/demo_writer.hpp"
#include "app/demos/server_recorder.hpp"
#include "app/drivers/server_thread.hpp"
#include "app/services/port_mapper.hpp"
#include "app/services/services.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

class ServerHost {
public:
    explicit ServerHost(Context& context);
    ServerHost(const ServerHost&) = delete;
    ServerHost& operator=(const ServerHost&) = delete;
    ~ServerHost() { stop(); }

    // `local_player` is the server's end of the link to the host's own player, or null.
    Result<> start(protocol::Phase phase, std::unique_ptr<net::Transport> local_player);
    void stop();

    // Runs `task` on the server's thread and waits for it.
    Result<> call(const std::function<void(server::Server&, ServerThread&)>& task);
    Result<> announce(const std::string& text);
    // `use` runs on the server's thread.
    Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use);
    // Null unless it is running.
    DatabaseWriter* archivist() { return archivist_.get(); }

    std::optional<FrameTimes> take_frame_times() {
        return thread_ ? thread_->take_frame_times() : std::nullopt;
    }
    bool recording() const { return demo_writer_.recording(); }
    bool running() const { return thread_ != nullptr; }
    Time listening_since() const { return listening_since_; }
    std::uint16_t port() const { return addresses_.front().port; }
    // Those that friends could use; with none, the loopback address, which serves a second window.
    std::vector<ui::ShareAddress> addresses_to_share() const;
    ui::RouterNews router_news() const { return port_opener_ ? port_opener_->news() : ui::RouterNews{}; }
    // It grows whenever a map's files have been read anew.
    int maps_loaded() const { return maps_loaded_; }

private:
    void add_commands();
    server::Settings settings() const;
    server::Settings as_played() const;
    Result<> launch(protocol::Phase phase, std::unique_ptr<net::Transport> local_player);
    Result<> start_services();
    Result<> post(ServerThread::Task task);
    ServerRecorder& recorder_of(server::Server& server);
    void apply_settings();
    // On the server's thread.
    void run_errand(server::ServerEvent& errand, const ServerThread::Poster& post_back);

    Result<> change_map(Arguments arguments);
    Result<> begin(protocol::Phase phase);
    Result<> switch_to(const server::Settings& wanted);
    void note_loaded(const content::Level& level);
    void adopt(const server::Settings& played);
    void obey(const server::VotedStage& vote);
    void prepare_next_round();
    Result<> reload();

    Context& context_;
    Time listening_since_;
    net::Key key_{};
    std::vector<net::Address> addresses_;
    std::size_t next_in_rotation_ = 0;
    // What the rotation or a vote has put in place of sv_map and sv_mode.
    std::optional<std::pair<std::string, std::string>> adopted_;
    DemoWriter demo_writer_{context_.disk, context_.home.demos_folder(), context_.log};
    std::unique_ptr<ServerRecorder> recorder_;  // It belongs to the thread while that runs.
    std::unique_ptr<DatabaseWriter> archivist_;
    std::unique_ptr<ServerThread> thread_;
    std::unique_ptr<Services> services_;
    std::optional<PortMapper> port_opener_;
    int maps_loaded_ = 0;
};

}  // namespace shrapnel::app
