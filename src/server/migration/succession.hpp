// The host's side of migration: it keeps a successor ready, stops play while that successor may have taken
// over, and hands the match over on leaving.
//
// A term is one appointment of a successor:
//
//   named  -->  ready  --it fails, or another is better-->  revoked  --enough guests know-->  lapsed
//
// It is in force until it is revoked. Until it has lapsed, scores wait for the successor, and no other can be
// named.
#pragma once

#include <functional>
#include <set>

#include "server/migration/candidates.hpp"
#include "server/migration/successor_link.hpp"

namespace shrapnel::server {

class Succession {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        const Match& match;
        ShownScores& scores;
    };
    // Gives all of a checkpoint but who votes.
    using Capture = std::function<Checkpoint(bool hands_over)>;

    Succession(const Parts& parts, Capture capture, net::Entropy entropy)
        : parts_{parts}, capture_{std::move(capture)}, entropy_{entropy} {}

    // Takes the connection if it is the named successor's, and returns whether it did.
    bool accept_link(net::Connection& connection, const protocol::OpenStandbyLink& opening);
    // Returns false if the datagram is not the link's.
    bool receive(net::ConnectionId id, const net::Datagram& datagram);
    // Call at the end of each frame, whether or not it had ticks.
    void update();

    // Whether the next frame may have ticks.
    bool plays() const { return !handed_over_ && pause_ == protocol::Pause::Cause::none; }
    protocol::Pause::Cause pause() const { return pause_; }
    // Ends a pause for lost contact, at the risk that the others play on with a host of their own.
    Result<> play_on();

    // The successor, if it holds enough to take over.
    const protocol::Successor* ready_successor() const;
    // Begins to hand over, if there is a successor. Keep calling `update` until `has_left`.
    void leave();
    bool has_left() const;
    // Closes the link. Returns where the match goes on, if it was handed over.
    std::optional<protocol::HostAddress> finish();

private:
    using Stage = protocol::Successor::Stage;

    struct Term {
        protocol::Successor successor;
        net::ConnectionId session = 0;
        Time began;
        std::optional<SuccessorLink> link{};
        std::set<net::ConnectionId> reached{};  // The guests who have ever had a path open.
        std::optional<Time> lacks_map_since{};
        bool too_large = false;
        std::pair<int, int> logged_reach{-1, -1};

        bool in_force() const { return successor.stage < Stage::revoked; }
        bool has_lapsed() const { return successor.stage == Stage::lapsed; }
    };

    void appoint(const Session& session);
    void review(Term& term);
    bool has_failed(const Term& term) const;
    bool should_replace(const Term& term) const;
    void note_paths(Term& term);
    bool votes(const Term& term, const Session& session) const;
    bool hears(const Term& term) const;
    bool may_have_lost_match(const Term& term) const;
    void lapse(Term& term);
    void send_checkpoints(Term& term, SuccessorLink& link);
    void begin_checkpoint(Term& term, SuccessorLink& link, bool hands_over);
    protocol::Pause::Cause reason_to_pause() const;
    void tell_guests();
    bool is_named_to(const Term& term, const Session& session) const;

    Parts parts_;
    Capture capture_;
    net::Entropy entropy_;
    Quorum quorum_;
    Candidates candidates_{parts_.sessions, parts_.match, quorum_};
    std::optional<Term> term_;
    std::map<net::ConnectionId, protocol::SuccessorInfo> told_;  // What each guest was last sent.
    protocol::Pause::Cause pause_{};
    std::optional<Time> leaving_since_;
    bool handed_over_ = false;  // The last checkpoint has been taken, which is done at the end of a frame.
};

}  // namespace shrapnel::server
