// Starts and stops the server, and adds the commands that run it. Dedicated and listen servers share it.
#pragma once

#include "app/context.hpp"
#include "app/demos/demo_writer.hpp"
#include "app/demos/server_recorder.hpp"
#include "app/drivers/server_thread.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

class Hosting {
public:
    explicit Hosting(Context& context);
    Hosting(const Hosting&) = delete;
    Hosting& operator=(const Hosting&) = delete;

    // `local_player` is the server's end of the link to the host's own player, or null.
    Result<> start(protocol::Phase phase, std::unique_ptr<net::Transport> local_player);
    void stop();
    Result<> announce(const std::string& text);
    // `use` runs on the server's thread.
    Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use);

    std::optional<FrameTimes> take_frame_times() {
        return thread_ ? thread_->take_frame_times() : std::nullopt;
    }
    bool recording() const { return demo_writer_.recording(); }
    bool running() const { return thread_.has_value(); }
    Time listening_since() const { return listening_since_; }
    std::uint16_t port() const { return addresses_.front().port; }
    // Those that friends could use; with none, the loopback address, which serves a second window.
    std::vector<ui::ShareAddress> addresses_to_share() const;

private:
    void add_commands();
    server::Settings settings() const;
    Result<server::Stage> load_stage(const server::Settings& settings);
    Result<> post(ServerThread::Task task);
    Result<> call(const std::function<void(server::Server&, ServerThread&)>& task);
    ServerRecorder& recorder_of(server::Server& server);
    void apply_settings();
    Result<> change_map(Arguments arguments);
    Result<> begin(protocol::Phase phase);
    Result<> status(Arguments arguments);
    Result<> kick(Arguments arguments);
    Result<> perf(Arguments arguments);

    Context& context_;
    Time listening_since_;
    std::vector<net::Address> addresses_;
    DemoWriter demo_writer_{context_.disk, context_.home.demos_folder(), context_.log};
    std::unique_ptr<ServerRecorder> recorder_;  // It belongs to the thread while that runs.
    std::optional<ServerThread> thread_;
};

}  // namespace shrapnel::app
