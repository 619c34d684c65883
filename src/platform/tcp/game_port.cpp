#include "platform/tcp/game_port.hpp"

#include <future>

#include "platform/clock.hpp"
#include "platform/native/worker_thread.hpp"
#include "platform/tcp/stream_service.hpp"
#include "platform/tcp/websocket_hub.hpp"

namespace shrapnel::platform {
namespace {

bool is_served(std::span<const net::Address> bound, const net::Address& local) {
    return std::ranges::any_of(bound,
                               [&](const net::Address& each) { return takes_connections_to(each, local); });
}

Result<> check_own_address(asio::io_context& context, const net::Address& address) try {
    const tcp::socket probe{context, {ip_to_asio(address), 0}};
    return {};
} catch (const boost::system::system_error& error) {
    return cannot_listen_on_tcp(address, error.code());
}

}  // namespace

// All but the constructor, the destructor and `call` runs on the worker's thread.
class GamePort::State {
public:
    State(StreamHandler rcon_handler, std::shared_ptr<WebSocketQueues> queues)
        : queues_{std::move(queues)}, rcon_{worker_.context(), std::move(rcon_handler)} {
        web_.upgrade = std::bind_front(&State::upgrade, this);
        queues_->set_listener([this] { worker_.post([this] { websockets_.flush(); }); });
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    // NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be joined should end the program.
    ~State() {
        constexpr Duration max_linger = 300ms;
        queues_->set_listener(nullptr);
        call([this] { configure({}); });
        const Time deadline = now() + max_linger;
        while (!call([this] { return websockets_.empty(); }) && now() < deadline) sleep_until(now() + 5ms);
        worker_.stop();
    }

    template <typename Task>
    std::invoke_result_t<Task> call(const Task& task) {
        const auto packaged = std::make_shared<std::packaged_task<std::invoke_result_t<Task>()>>(task);
        auto result = packaged->get_future();
        worker_.post([packaged] { (*packaged)(); });
        return result.get();
    }

    Outcome configure(GamePortSetup setup) {
        if (setup.rcon_addresses != setup_.rcon_addresses) rcon_.close_all();
        if (setup.web_addresses != setup_.web_addresses) close_web_connections();
        setup_ = std::move(setup);
        web_.handler = setup_.web_handler;
        web_.bytes_per_second = setup_.download_bytes_per_second;
        return update_listeners();
    }

private:
    void close_web_connections() {
        websockets_.close_all();
        for (const TcpPeerPtr& peer : peers_) {
            if (!peer->in_use) peer->close();
        }
    }

    // The system refuses a listener that overlaps another. So the addresses that stand for all others are
    // opened first, and an address that one of them covers gets no listener of its own.
    Outcome update_listeners() {
        std::vector<net::Address> wanted = setup_.rcon_addresses;
        wanted.insert(wanted.end(), setup_.web_addresses.begin(), setup_.web_addresses.end());
        std::ranges::sort(wanted);
        if (wanted == listening_for_) return outcome_;
        listening_for_ = wanted;
        for (const auto& listener : std::exchange(listeners_, {})) listener->close();

        outcome_ = {};
        std::vector<net::Address> opened;
        for (const net::Address& address : wanted) {
            const bool for_rcon = std::ranges::count(setup_.rcon_addresses, address) > 0;
            if (is_served(opened, address)) {
                if (for_rcon && outcome_.rcon) outcome_.rcon = check_own_address(worker_.context(), address);
                continue;
            }
            const auto listener =
                TcpListener::open(worker_.context(), address, TcpListener::Families::own_only,
                                  std::bind_front(&State::accept, this));
            if (listener) {
                listeners_.push_back(*listener);
                opened.push_back(address);
                continue;
            }
            if (for_rcon) outcome_.rcon = fail(listener);
            if (std::ranges::count(setup_.web_addresses, address) > 0 && outcome_.web)
                outcome_.web = fail(listener);
        }
        if (!outcome_.rcon) listening_for_.reset();  // The next call tries again.
        return outcome_;
    }

    // Returns false, and closes the connection, if there is no room for it.
    bool admit(const TcpPeerPtr& peer, bool may_be_rcon) {
        std::erase_if(peers_,
                      [&](const TcpPeerPtr& each) { return each == peer || !each->socket.is_open(); });
        std::vector<net::OpenConnection> open;
        open.reserve(peers_.size());
        for (const TcpPeerPtr& each : peers_) open.push_back({.peer = each->address, .in_use = each->in_use});
        net::ConnectionLimits limits = setup_.limits;
        if (setup_.is_proxy(peer->address)) limits.per_address = 0;
        // These places are beyond the reach of WebSockets, so an admin gets in even if those take all others.
        if (may_be_rcon) limits.total += 16;

        const net::ConnectionVerdict verdict = net::check_limits(peer->address, open, limits);
        if (verdict.close) peers_[*verdict.close]->close();
        verdict.admitted ? peers_.push_back(peer) : peer->close();
        return verdict.admitted;
    }

    void accept(const TcpPeerPtr& peer) {
        error_code error;
        const net::Address local = from_asio(peer->socket.local_endpoint(error).address(), 0);
        const bool offers_rcon = is_served(setup_.rcon_addresses, local);
        if (!is_served(setup_.web_addresses, local)) {
            if (offers_rcon) {
                start_rcon(peer, now());
            } else {
                peer->close();
            }
            return;
        }
        if (peer->socket.set_option(tcp::no_delay{true}, error) || !admit(peer, offers_rcon)) return;
        peer->close_after(WebRequest::timeout);
        choose_service(peer, local, now());
    }

    void choose_service(const TcpPeerPtr& peer, const net::Address& local, Time opened) {
        std::array<std::uint8_t, net::bytes_to_tell_http> first{};
        error_code error;
        const std::size_t count = peer->socket.receive(asio::buffer(first), tcp::socket::message_peek, error);
        const auto try_again = [=, this](auto&&...) { choose_service(peer, local, opened); };
        if (error == asio::error::would_block) {
            peer->socket.async_wait(tcp::socket::wait_read, try_again);
        } else if (!error && count < first.size()) {
            // The socket stays readable, so it cannot be waited on for the rest.
            worker_.post_after(50ms, try_again);
        } else if (!error && net::opens_like_http(first)) {
            serve_web_connection(peer, web_);
        } else if (!error && is_served(setup_.rcon_addresses, local)) {
            start_rcon(peer, opened);
        } else {
            peer->close();
        }
    }

    void start_rcon(const TcpPeerPtr& peer, Time opened) {
        peer->clear_deadline();
        peer->in_use = true;
        rcon_.add(peer, opened);
    }

    void upgrade(const TcpPeerPtr& peer, const net::Address& player, const UpgradeRequest& request) {
        peer->address = player;
        if (admit(peer, false)) websockets_.add(peer, request);
    }

    WorkerThread worker_;  // It comes first because the sockets and timers below need its event loop.
    std::shared_ptr<WebSocketQueues> queues_;
    StreamService rcon_;
    WebService web_;
    WebSocketHub websockets_{*queues_};
    GamePortSetup setup_;
    std::optional<std::vector<net::Address>> listening_for_;
    std::vector<std::shared_ptr<TcpListener>> listeners_;
    Outcome outcome_;
    std::vector<TcpPeerPtr> peers_;  // The oldest first.
};

GamePort::GamePort(StreamHandler rcon_handler, std::shared_ptr<WebSocketQueues> websockets)
    : state_{std::make_unique<State>(std::move(rcon_handler), std::move(websockets))} {}

GamePort::~GamePort() = default;

GamePort::Outcome GamePort::configure(GamePortSetup setup) {
    return state_->call([&] { return state_->configure(std::move(setup)); });
}

}  // namespace shrapnel::platform
