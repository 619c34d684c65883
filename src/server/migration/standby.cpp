#include "server/migration/standby.hpp"

#include "net/byte_stream.hpp"
#include "server/connections/disconnect.hpp"

namespace shrapnel::server {

bool Standby::receive(const net::Datagram& datagram) {
    Context& context = parts_.context;
    const auto header = net::SealedHeader::of(datagram.packet.view());
    if (!header) {
        if (link_) return false;
        link_ = dialer_.receive(context.now, datagram.packet.view());
        if (link_) protocol::send_to_server(*link_, {protocol::OpenStandbyLink{term_}});
        return link_.has_value();
    }
    if (link_ && link_->id() == header->id) {
        receive_from_host(*link_, datagram);
        return true;
    }
    const auto found = paths_.find(header->id);
    if (found == paths_.end()) return false;
    Path& path = found->second;
    const auto payload = path.connection.receive(context.now, datagram, context.outbox);
    const auto status = payload ? net::decode<protocol::PathStatus>(payload->view()) : std::nullopt;
    if (status) path.lost_host_at = status->host_lost ? context.now : Time::min();
    return true;
}

void Standby::receive_from_host(net::Connection& link, const net::Datagram& datagram) {
    const auto payload = link.receive(parts_.context.now, datagram, parts_.context.outbox);
    if (!payload || resigned_) return;
    if (const std::optional<net::Close>& close = link.closed_by_peer()) {
        told_at_ = told_at_.value_or(parts_.context.now);
        if (close->code != static_cast<std::uint8_t>(protocol::DisconnectCode::moved)) resign();
        return;
    }
    const auto part = net::decode<CheckpointPart>(payload->view());
    const auto bytes = part ? receiver_.receive(*part) : std::nullopt;
    if (!bytes) return;
    read_checkpoint(*bytes);
    next_report_ = parts_.context.now;  // Scores are waiting for it.
}

void Standby::read_checkpoint(ByteView bytes) {
    without_map_ = net::ByteReader::decode<Checkpoint>(bytes);
    if (!without_map_) {
        refuse("it cannot be read");
        return;
    }
    seats_ = without_map_->seats;
    if (without_map_->hands_over) told_at_ = parts_.context.now;
    look_for_map();
}

void Standby::look_for_map() {
    const content::LevelPtr level = without_map_ ? parts_.find_level(without_map_->match.map) : nullptr;
    if (!level || !without_map_) return;
    if (const auto valid = without_map_->check(*level); !valid) {
        refuse(valid.error());
        return;
    }
    usable_ = Inheritance{.checkpoint = std::move(*without_map_), .level = level, .term = term_};
    without_map_.reset();
}

void Standby::refuse(std::string_view why) {
    parts_.context.log.warn("you cannot take over from this host, because its checkpoint is refused: {}",
                            why);
    resign();
}

// A map that has only just been announced may still be loading. And right after the appointment, the own
// player may not have opened a path yet, and would have to join the match again.
bool Standby::is_time_to_take_over() const {
    constexpr Duration max_wait = 200ms;
    if (!told_at_) return support() == Support::majority;
    const bool has_own_path = std::ranges::any_of(
        paths_, [](const auto& entry) { return entry.second.connection.peer().via == net::Via::memory; });
    return (!without_map_ && has_own_path) || parts_.context.now >= *told_at_ + max_wait;
}

void Standby::add_path(net::Connection connection, game::ActorId player) {
    constexpr std::size_t max_paths = 4 * protocol::max_migrating_players;
    Path path{.connection = std::move(connection), .player = player};
    if (resigned_ || (paths_.size() >= max_paths && !is_seated(path))) return;
    // A guest has one path. It dials again only once it has given the old one up.
    std::erase_if(paths_, [&](const auto& entry) {
        return entry.second.player == player &&
               entry.second.connection.peer_key() == path.connection.peer_key();
    });
    const net::ConnectionId id = path.connection.id();
    paths_.emplace(id, std::move(path));
}

bool Standby::is_seated(const Path& path) const {
    return find_seat(seats_, path.player, path.connection.peer_key()) != nullptr;
}

// See quorum.hpp for why a majority means that the host has stopped. The own player's word is needed too,
// because it binds the own client to follow.
Standby::Support Standby::support() const {
    const Context& context = parts_.context;
    if (!usable_ || !link_ || context.waited_since(link_->last_heard()) < protocol::host_lost_after)
        return Support::too_little;
    bool own_player_agrees = false;
    std::ptrdiff_t agreeing = 1;
    for (const auto& [id, path] : paths_) {
        const Seat* seat = find_seat(seats_, path.player, path.connection.peer_key());
        if (!seat || path.lost_host_at < context.now - protocol::report_valid_for) continue;
        if (path.connection.peer().via == net::Via::memory) {
            own_player_agrees = true;
        } else if (seat->votes) {
            ++agreeing;
        }
    }
    const std::ptrdiff_t all = std::ranges::count(seats_, true, &Seat::votes) + 2;
    if (!own_player_agrees || 2 * agreeing < all) return Support::too_little;
    return 2 * agreeing > all ? Support::majority : Support::half;
}

Result<> Standby::agree_to_take_over() {
    if (resigned_ || support() == Support::too_little)
        return fail("the host is not lost, as far as the players can tell");
    told_at_ = parts_.context.now;
    return {};
}

std::optional<Inheritance> Standby::update() {
    Context& context = parts_.context;
    look_for_map();
    if (resigned_) return std::nullopt;
    if (!link_ || !link_->ever_heard()) dialer_.update(context.now, context.outbox);
    if (!link_) return std::nullopt;
    std::erase_if(paths_, [&](const auto& entry) {
        const net::Connection& connection = entry.second.connection;
        return connection.closed_by_peer() ||
               context.waited_since(connection.last_heard()) > net::Connection::timeout;
    });
    if (!usable_ || !is_time_to_take_over()) {
        send(*link_);
        return std::nullopt;
    }
    link_->close(context.now, close_reason(protocol::DisconnectCode::moved), context.outbox);
    usable_->old_host = link_->peer();
    for (auto& [id, path] : paths_) usable_->paths.push_back(std::move(path));
    return std::exchange(usable_, std::nullopt);
}

void Standby::send(net::Connection& link) {
    constexpr Duration path_status_interval = 250ms;
    constexpr Duration punch_time = 2s;
    Context& context = parts_.context;
    if (context.now < next_report_) return;
    next_report_ = context.now + frame_duration;
    StandbyReport report{.ack = receiver_.ack(), .has_map = !without_map_};
    for (const Seat& seat : seats_) {
        const bool reached = std::ranges::any_of(paths_, [&](const auto& entry) {
            const Path& path = entry.second;
            return path.player == seat.player && is_seated(path) &&
                   context.now - path.connection.last_heard() < punch_time;
        });
        if (reached) report.reached.push_back(seat.player);
        if (reached || !seat.address) continue;
        for (const net::Address& address : protocol::with_outside_guess(*seat.address, link.peer()))
            parts_.puncher.aim_at(address, punch_time, term_);
    }
    link.send(context.now, net::Packet::of(report).view(), net::max_datagram_bytes, context.outbox);
    if (context.now < next_path_status_) return;
    next_path_status_ = context.now + path_status_interval;
    const net::Packet status = net::Packet::of(protocol::StandbyStatus{.tied = support() == Support::half});
    for (auto& [id, path] : paths_)
        path.connection.send(context.now, status.view(), net::max_datagram_bytes, context.outbox);
}

void Standby::resign() {
    Context& context = parts_.context;
    const net::Close close = close_reason(protocol::DisconnectCode::left);
    if (link_ && !resigned_) link_->close(context.now, close, context.outbox);
    for (auto& [id, path] : paths_) path.connection.close(context.now, close, context.outbox);
    paths_.clear();
    without_map_.reset();
    usable_.reset();
    resigned_ = true;
}

}  // namespace shrapnel::server
