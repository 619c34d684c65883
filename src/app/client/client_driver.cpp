#include "app/client/client_driver.hpp"

namespace shrapnel::app {
namespace {

class KnownLookup final : public net::Lookup {
public:
    explicit KnownLookup(std::vector<net::Address> addresses) : addresses_{std::move(addresses)} {}
    std::optional<Result<std::vector<net::Address>>> poll() override { return addresses_; }

private:
    std::vector<net::Address> addresses_;
};

}  // namespace

ClientDriver::Lookups known_lookup(std::vector<net::Address> addresses) {
    ClientDriver::Lookups lookups;
    lookups.push_back(std::make_unique<KnownLookup>(std::move(addresses)));
    return lookups;
}

ClientDriver::ClientDriver(Time now, client::Setup setup, Lookups lookups, Open open)
    : client_{now, std::move(setup)}, lookups_{std::move(lookups)}, open_{std::move(open)} {}

void ClientDriver::update(Time now) {
    constexpr std::size_t max_per_update = 256;
    poll_lookups(now);
    transports_.drain(max_per_update, [&](const net::Datagram& datagram, const net::Transport& from) {
        // A headless client polls rarely, and that wait must not be counted as network delay.
        const Time arrived = client_.headless() ? now - from.waited() : now;
        if (fake_link_ == net::LinkProfile{}) {
            client_.receive(arrived, datagram);
        } else {
            downward_.send(arrived, fake_link_, datagram);
        }
    });
    for (Time arrived; const auto datagram = downward_.receive(now, &arrived);)
        client_.receive(client_.headless() ? arrived : now, *datagram);
    client_.update(now);
    send(now);
    note_snapshots(now);
}

// A Client knows only the gaps between its own snapshots, and not the one before its first.
void ClientDriver::note_snapshots(Time now) {
    if (client_.stats().snapshots == snapshots_seen_) return;
    if (snapshots_seen_ == 0 && earlier_play_ && last_snapshot_)
        earlier_play_->longest_snapshot_gap =
            std::max(earlier_play_->longest_snapshot_gap, now - *last_snapshot_);
    snapshots_seen_ = client_.stats().snapshots;
    last_snapshot_ = now;
}

void ClientDriver::take_over_from(const ClientDriver& lost) {
    if (!lost.client_.joined() && !lost.earlier_play_) return;
    client::PlayStats play = lost.earlier_play_.value_or(client::PlayStats{});
    play += lost.client_.stats();
    earlier_play_ = play;
    last_snapshot_ = lost.last_snapshot_;
}

// A name that cannot be used is an error only if no other can.
void ClientDriver::poll_lookups(Time now) {
    for (auto lookup = lookups_.begin(); lookup != lookups_.end();) {
        const auto answer = (*lookup)->poll();
        if (!answer) {
            ++lookup;
            continue;
        }
        lookup = lookups_.erase(lookup);
        const auto dialed = answer->and_then([&](const auto& candidates) { return dial(now, candidates); });
        if (!dialed && lookups_.empty() && looking_up())
            client_.end(now, {client::DisconnectReason::Kind::no_answer, dialed.error()});
    }
}

Result<> ClientDriver::dial(Time now, std::vector<net::Address> candidates) {
    if (looking_up()) {
        auto transports = open_(candidates);
        if (!transports) return fail(transports);
        transports_ = std::move(*transports);
    }
    client_.dial(now, candidates);
    return {};
}

void ClientDriver::send(Time now) {
    net::Outbox& outbox = client_.outbox();
    // The closing datagrams skip the fake lag, since no later update would send them.
    if (!client_.disconnect_reason() && (fake_link_ != net::LinkProfile{} || !upward_.empty())) {
        for (const net::Datagram& datagram : outbox) upward_.send(now, fake_link_, datagram);
        outbox.clear();
        while (const auto datagram = upward_.receive(now)) outbox.push_back(*datagram);
    }
    transports_.send(outbox);
}

void ClientDriver::finish(Time now, ClientFigures& figures) {
    add_to(figures);
    client_.end(now, {client::DisconnectReason::Kind::own_choice, {}});
    send(now);
}

void ClientDriver::add_to(ClientFigures& figures) const {
    const bool is_in = client_.joined() && !client_.disconnect_reason();
    const bool has_joined = client_.joined() || earlier_play_;
    figures.joined += has_joined ? 1 : 0;
    figures.dropped += has_joined && !is_in ? 1 : 0;
    if (earlier_play_) figures.play += *earlier_play_;
    figures.play += client_.stats();
    if (!transports_.members().empty()) figures.transport = transports_.members().front()->name();
}

}  // namespace shrapnel::app
