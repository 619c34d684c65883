// The local player's connection: it makes and ends the Client, and applies client::Session's rules to it.
#pragma once

#include <atomic>
#include <mutex>

#include "app/client/client_driver.hpp"
#include "app/client/environment.hpp"
#include "app/client/own_server.hpp"
#include "app/common/context.hpp"
#include "app/common/demo_writer.hpp"
#include "client/retry.hpp"
#include "client/session.hpp"
#include "client/settings.hpp"

namespace shrapnel::app {

// It belongs to the main thread, but one other thread may call `update`. So the driver is reached only
// under a lock, and the main thread must never wait for a device or a disk while it holds that lock.
class PlayerConnection {
public:
    // Each connection that ends is added to `figures`.
    PlayerConnection(Context& context, const ClientEnvironment& environment, client::Settings& settings,
                     ClientFigures& figures);
    PlayerConnection(const PlayerConnection&) = delete;
    PlayerConnection& operator=(const PlayerConnection&) = delete;
    ~PlayerConnection() { disconnect(); }

    // If one of these four is refused, the present connection stays.
    Result<> host(protocol::Phase phase, Audience audience = Audience::network);
    Result<> connect(const std::string& address);
    Result<> reconnect();
    Result<> trust();
    // Also stops the player's own server, which hands its match over if it can.
    void disconnect();
    // Leaves, and hands the match to nobody.
    Result<> end_game();

    // Call once a frame. It logs the join and the chat, joins again if the server has gone away, and returns
    // the reason if the connection has just ended for good.
    std::optional<client::DisconnectReason> poll(Time now);
    // Receives, predicts and sends, whether or not frames are being drawn. Returns when to call it again, or
    // nothing if there is no connection.
    std::optional<Time> update();
    // Call whenever the controls have been read. If that stops, `update` releases the player's keys.
    void mark_input_read(Time now) { input_read_at_ = now; }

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

    bool connected() const { return driver_ != nullptr; }
    // Why the connection was lost, while it is being made again.
    const std::optional<client::Retry::Loss>& retrying() const { return retry_.loss(); }
    bool recording() const { return demo_writer_.recording(); }
    const client::Session& session() const { return session_; }

private:
    Result<> connect(const net::Invite& invite);
    void dial(const net::Invite& invite, const net::KeyPair& identity);
    void start(const net::Endpoint& server, const net::KeyPair& identity,
               const client::Session::Credentials& credentials, ClientDriver::Lookups lookups);
    void exchange_with_own_server();
    client::Retry new_retry() const;
    bool retry(Time now, const client::DisconnectReason& reason);
    void close_client();
    void close();
    void apply_settings(ClientDriver& driver);
    void log_chat(const client::LobbyState& lobby);

    Context& context_;
    const ClientEnvironment& environment_;
    client::Settings& settings_;
    ClientFigures& figures_;
    client::Session session_;
    client::Retry retry_ = new_retry();
    Time dialed_at_;
    std::string restart_notice_;  // A restart is over too soon to read its reason, so the chat repeats that.
    std::unique_ptr<OwnServer> own_server_;  // Null while there is no connection.
    std::uint64_t chat_logged_ = 0;
    std::atomic<Time> input_read_at_;
    DemoWriter demo_writer_;
    std::unique_ptr<Executor> map_executor_;

    std::mutex mutex_;  // Guards the two members below. Only the main thread replaces `driver_`.
    client::demo::Recorder recorder_{demo_writer_.sink()};
    std::unique_ptr<ClientDriver> driver_;
};

}  // namespace shrapnel::app
