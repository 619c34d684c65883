// The server part of the program. It starts and stops the server with its thread, its database and its
// network services. Dedicated and listen servers share it.
#pragma once

#include "app/common/context.hpp"
#include "app/common/demo_writer.hpp"
#include "app/common/local_server.hpp"
#include "app/server/database/database_writer.hpp"
#include "app/server/inherited_settings.hpp"
#include "app/server/main_thread_queue.hpp"
#include "app/server/map_commands.hpp"
#include "app/server/reachability.hpp"
#include "app/server/server_recorder.hpp"
#include "app/server/server_thread.hpp"
#include "app/server/services/services.hpp"

namespace shrapnel::app {

struct HostOptions {
    bool dedicated = false;
    // For --check-config: the server starts as ever, but it only tries its ports, and its database is a copy.
    bool dry_run = false;
    // Gives the server's name while sv_name is empty.
    std::function<std::string()> default_name;
};

// It belongs to the main thread, which must call `run_tasks` regularly.
class ServerHost final : public LocalServer {
public:
    // Adds the server's variables and commands to the console. Each run of the server adds to `figures`.
    ServerHost(Context& context, const NetSettings& net_settings, HostOptions options,
               std::optional<ServerFigures>& figures);
    ServerHost(const ServerHost&) = delete;
    ServerHost& operator=(const ServerHost&) = delete;
    ~ServerHost() override { stop(); }

    Result<> start(protocol::Phase phase, Audience audience, std::unique_ptr<net::Transport> local_player,
                   net::SharedSockets* sockets) override;
    Result<> check_start(Audience audience) override;
    void stop() override;
    void end_game() override;
    bool running() const override { return thread_ != nullptr; }
    bool hosting() const override { return hosting_; }
    void set_in_menu(bool in_menu) override;

    Result<protocol::HostAddress> address_on(std::span<const net::Address> sockets) override;
    void carry_out(const protocol::ServerDuty& duty) override;
    std::vector<protocol::Introduce> take_introductions() override {
        return std::exchange(introductions_, {});
    }
    LocalServerStatus status() const override;
    std::vector<ui::ShareAddress> addresses_to_share() const override {
        return reachability_.addresses_to_share();
    }
    net::Invite invite() const override { return reachability_.invite(); }
    std::vector<BanEntry> bans() override;
    std::optional<FrameTimes> take_frame_times() override {
        return thread_ ? thread_->take_frame_times() : std::nullopt;
    }
    Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use) override;
    bool dedicated() const override { return options_.dedicated; }
    bool command_is_from_admin() const override { return dedicated() || main_thread_.in_remote_command(); }
    Result<> announce(const std::string& text) override;
    Result<> print_stats(const protocol::AskStats& query) override;
    Result<> print_round_answer(std::string_view question) override;

    // Runs the remote commands and the map changes that the other threads have queued.
    void run_tasks();
    // Reads the config again, all or nothing, and logs that it has.
    Result<> reload();
    // Runs `task` on the server's thread and waits for it.
    Result<> call(const std::function<void(server::Server&, ServerThread&)>& task);
    // Runs `task` in the same way, and prints the lines that it returns.
    Result<> print(const std::function<Result<Words>(server::Server&)>& task);
    // `listener` is called on the main thread once the server has sent its players off for a restart.
    void on_restart_due(std::function<void()> listener) { on_restart_due_ = std::move(listener); }

    // Null unless the server is hosting.
    DatabaseWriter* database_writer() { return hosting_ ? database_writer_.get() : nullptr; }
    std::string database_path() const;
    StorePolicy store_policy() const;
    // Who gave the command that is running.
    server::Issuer issuer() const { return main_thread_.issuer(); }
    // False for a private game and for --check-config.
    bool listens() const { return audience_ != Audience::local_player && !options_.dry_run; }
    bool dry_run() const { return options_.dry_run; }
    const server::Settings& settings() const { return settings_; }
    Time listening_since() const { return listening_since_; }

private:
    void add_commands();
    Result<> decide(Result<> (server::Migration::*answer)());
    Result<> check_maps();
    Result<> check_ports();
    Result<net::Transports> open_transports(std::unique_ptr<net::Transport> local_player,
                                            net::SharedSockets* shared);
    Result<> launch(protocol::Phase phase, std::unique_ptr<net::Transport> local_player,
                    net::SharedSockets* shared);
    Result<server::MatchConfig> load_first_match();
    void on_took_over(const server::TookOver& match);
    Result<> configure_services();
    Result<> start_services();
    Result<> post(ServerThread::Task task);
    server::Settings effective_settings() const;
    void apply_settings();
    std::string why_no_browsers() const;
    // This runs on the server's thread.
    ServerRecorder& recorder_of(server::Server& server);

    Context& context_;
    const NetSettings& net_settings_;
    HostOptions options_;
    std::optional<ServerFigures>& figures_;
    server::Settings settings_;
    InheritedSettings inherited_{settings_};
    MainThreadQueue main_thread_{context_};
    MapCommands map_commands_{context_, settings_, main_thread_, options_.dedicated};
    Reachability reachability_{context_, settings_, net_settings_,
                               [this] { return why_no_browsers().empty(); }};
    DemoWriter demo_writer_;
    std::string web_files_problem_;  // As it was at the launch.

    Audience audience_ = Audience::network;
    bool hosting_ = false;
    bool in_menu_ = false;     // As the server was last told.
    bool has_hosted_ = false;  // Since it was started.
    // One that was set as a guest is another server's, whose admins must not get this machine's console with
    // it.
    bool rcon_password_is_own_ = true;
    std::vector<protocol::Introduce> introductions_;
    bool adds_bots_ = false;  // A private game does, until the player sets the number of bots.
    Time listening_since_;
    std::uint16_t last_port_ = 0;  // A dedicated server keeps the port that it has picked when it restarts.
    std::function<void()> on_restart_due_;
    std::unique_ptr<ServerRecorder> recorder_;  // It belongs to the server's thread while that runs.
    std::unique_ptr<DatabaseWriter> database_writer_;
    std::shared_ptr<platform::WebSocketQueues> websockets_;
    std::unique_ptr<ServerThread> thread_;
    std::unique_ptr<Services> services_;
};

}  // namespace shrapnel::app
