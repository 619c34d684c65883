// The successor's side of migration, for one term: it collects the host's checkpoints and the guests' paths,
// and decides when to take over.
#pragma once

#include <functional>
#include <map>

#include "net/dialer.hpp"
#include "server/migration/checkpoint.hpp"
#include "server/migration/checkpoint_stream.hpp"
#include "server/migration/hole_punching.hpp"

namespace shrapnel::server {

// Returns null unless the own client has that map. It must not wait for a disk.
using FindLevel = std::function<content::LevelPtr(const content::MapHash&)>;

// A guest's connection to a server that does not host yet.
struct Path {
    net::Connection connection;
    game::ActorId player{};           // As the guest claims. It counts only if the key is that player's.
    Time lost_host_at = Time::min();  // When the guest last said so, unless it has taken that back.
};

// All that a takeover starts from.
struct Inheritance {
    Checkpoint checkpoint;
    content::LevelPtr level;
    protocol::Term term = 0;
    net::Address old_host{};
    std::vector<Path> paths{};
};

class Standby {
public:
    struct Parts {
        Context& context;
        HolePuncher& puncher;
        const FindLevel& find_level;
    };

    // `dialer` must lead to the host, with this server's key.
    Standby(const Parts& parts, protocol::Term term, net::Dialer dialer)
        : parts_{parts}, term_{term}, dialer_{std::move(dialer)} {}

    protocol::Term term() const { return term_; }
    // Returns false if the datagram is none of its business.
    bool receive(const net::Datagram& datagram);
    void add_path(net::Connection connection, game::ActorId player);
    // Call often. Returns something once it is time to take over, which ends this object's use.
    std::optional<Inheritance> update();
    // The tick from which it would go on. Nothing until it could.
    std::optional<Tick> checkpoint_tick() const {
        return usable_ ? std::optional{usable_->checkpoint.match.world.tick} : std::nullopt;
    }
    // The player's answer to a tie.
    Result<> agree_to_take_over();
    // Tells the host and the guests that this server will not take over.
    void resign();

private:
    enum class Support : std::uint8_t { too_little, half, majority };

    void receive_from_host(net::Connection& link, const net::Datagram& datagram);
    void read_checkpoint(ByteView bytes);
    void look_for_map();
    void refuse(std::string_view why);
    bool is_time_to_take_over() const;
    bool is_seated(const Path& path) const;
    Support support() const;
    void send(net::Connection& link);

    Parts parts_;
    protocol::Term term_;
    net::Dialer dialer_;
    std::optional<net::Connection> link_;
    CheckpointReceiver receiver_;
    std::vector<Seat> seats_;                // Those of the newest checkpoint.
    std::optional<Checkpoint> without_map_;  // The newest, until its map is here and it has been checked.
    std::optional<Inheritance> usable_;      // The newest checkpoint whose map is here.
    std::map<net::ConnectionId, Path> paths_;
    std::optional<Time> told_at_;  // When the host or the own player said to take over.
    bool resigned_ = false;
    Time next_report_ = Time::min();
    Time next_path_status_ = Time::min();
};

}  // namespace shrapnel::server
