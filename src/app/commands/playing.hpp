// The local player's connection, and the commands that make and end it.
#pragma once

#include <mutex>
#include <thread>

#include "app/commands/hosting.hpp"
#include "app/drivers/client_driver.hpp"
#include "app/drivers/worker.hpp"

namespace shrapnel::app {

// A thread of its own keeps the connection alive and the usercmds on time, whatever holds up the window.
// The main thread reaches the driver only through `with_driver`, and never waits for a device in there.
class ClientSession {
public:
    ClientSession(Context& context, ServerHost& hosting);
    ClientSession(const ClientSession&) = delete;
    ClientSession& operator=(const ClientSession&) = delete;
    ~ClientSession() { disconnect(); }

    Result<> host(protocol::Phase phase);
    Result<> connect(const std::string& address);
    void disconnect();
    // Call once a picture: notices a join, chat and an end.
    void attend();

    // Fails when there is no connection.
    Result<> with_client(const std::function<void(client::Client&)>& use);
    // `use` is given null when there is no connection.
    template <typename Use>
    void with_driver(const Use& use) {
        const std::scoped_lock lock{mutex_};
        use(driver_.get());
    }

    template <typename Use>
    void with_recorder(const Use& use) {
        const std::scoped_lock lock{mutex_};
        use(recorder_);
    }
    // Says that the window is alive. When it has not been for a moment, the player's keys are let go.
    void note_window_alive(Time now) { window_alive_ = now; }

    // Where the last connection went; nothing if that was to the own server.
    const std::optional<net::Endpoint>& server() const { return server_; }
    // Why it ended, once.
    std::optional<client::DisconnectReason> take_ending() { return std::exchange(ending_, std::nullopt); }
    bool recording() const { return demo_writer_.recording(); }
    std::optional<Time> joined_at() const { return joined_at_; }

private:
    void add_commands();
    void apply_settings(ClientDriver& driver);
    Result<> start(const net::Endpoint& endpoint, std::unique_ptr<net::Lookup> lookup,
                   ClientDriver::Open open);
    Result<> play_against_bots();
    Result<> choose_side(const std::string& word);
    Result<> set_favourite(const std::string& address, bool wanted);
    Result<> reconnect();
    Result<> trust();
    void log_chat(const client::LobbyState& lobby);
    void pump(const std::stop_token& stop);

    Context& context_;
    ServerHost& hosting_;
    std::optional<net::Endpoint> server_;
    std::string used_password_;
    std::optional<net::Key> offered_key_;  // By a server that was known with another.
    std::optional<client::DisconnectReason> ending_;
    std::optional<Time> joined_at_;
    std::uint64_t chat_logged_ = 0;
    std::atomic<Time> window_alive_;
    std::mutex mutex_;
    DemoWriter demo_writer_{context_.disk, context_.home.demos_folder(), context_.log};
    client::demo::Recorder recorder_{demo_writer_.sink()};
    Worker map_worker_;
    std::unique_ptr<ClientDriver> driver_;
    std::jthread thread_;
};

// Notes a server that was joined. If its key has changed, it warns and keeps the old one.
void note_joined_server(Context& context, const client::KnownServer& server);

}  // namespace shrapnel::app
