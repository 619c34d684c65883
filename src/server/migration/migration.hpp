// Which part a listen server plays in its match, and the changes between them. docs/migration.md explains it.
//
//                 own client follows another host
//     hosting  ------------------------------------>  guest: it sends newcomers on, if it has hosted before
//   (Succession)                                         | own client is named successor
//        ^                                               v
//        +------------- takes over ---------------  standing by (Standby)
#pragma once

#include "server/migration/match_transfer.hpp"
#include "server/migration/succession.hpp"

namespace shrapnel::server {

class Migration {
public:
    struct Setup {
        net::Version version;
        net::KeyPair identity;
        net::Entropy entropy;
        FindLevel find_level;
        bool has_own_player = false;  // Without one, the server never migrates.
        bool hosts = true;
    };

    Migration(const MatchTransfer::Parts& parts, ShownScores& scores, Setup setup);

    bool hosting() const { return hosting_; }
    // Whether ticks pass.
    bool plays() const { return hosting_ && (!succession_ || succession_->plays()); }
    protocol::Pause::Cause reason_to_pause() const {
        return succession_ ? succession_->pause() : protocol::Pause::Cause::none;
    }
    // Null unless a guest is ready to take over.
    const protocol::Successor* ready_successor() const {
        return succession_ ? succession_->ready_successor() : nullptr;
    }
    // For a successor, the tick from which it would go on.
    std::optional<Tick> checkpoint_tick() const {
        return standby_ ? standby_->checkpoint_tick() : std::nullopt;
    }

    // Returns false if the datagram is none of its business.
    bool receive(const net::Datagram& datagram);
    // Call in every update. Returns true if the server has just taken over.
    bool update_standby();
    // Call once a frame: `admit_pending` first, and `end_frame` once the clients have been sent their
    // datagrams.
    void admit_pending();
    void end_frame();

    void carry_out(const protocol::ServerDuty& duty);
    void introduce(const Session& sender, const protocol::Introduce& introduce);
    // The player's answers when the players are split and nobody can tell who should host.
    Result<> take_over();
    Result<> play_on();

    // Begins to hand over, if somebody can take over. Keep the server running until `has_left`.
    void leave();
    bool has_left() const { return !succession_ || succession_->has_left(); }
    // Disconnects everybody: with `reason`, unless the match has been handed over.
    void shut_down(const net::Close& reason);

private:
    void begin_hosting();
    void stop_hosting(const std::optional<protocol::HostAddress>& new_host, const net::Close& reason);
    void stand_down();
    bool divert(net::Connection& connection, const protocol::ClientMessage& opening);
    bool refer(const JoinRequest& request);
    bool missed_a_host(const net::Key& player, protocol::Term term) const;
    void send_on(net::Connection& connection, const protocol::HostAddress& host);

    MatchTransfer::Parts parts_;
    ShownScores& scores_;
    Setup setup_;
    MatchTransfer transfer_{parts_};
    HolePuncher puncher_{parts_.context};
    bool hosting_ = false;
    bool has_hosted_ = false;
    std::optional<protocol::Term> took_over_in_;
    std::optional<Succession> succession_;
    std::optional<Standby> standby_;
    std::optional<protocol::HostAddress> present_host_;  // Set while the own client plays elsewhere.
};

}  // namespace shrapnel::server
