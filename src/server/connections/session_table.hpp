// Owns the sessions, and finds them by connection, by key and by player id.
#pragma once

#include <set>
#include <unordered_map>

#include "server/connections/session.hpp"

namespace shrapnel::server {

class SessionTable {
public:
    // In order of joining. Adding or removing a session invalidates the span, but no other session.
    std::span<Session* const> all() const { return in_order_; }
    std::size_t size() const { return in_order_.size(); }
    bool empty() const { return in_order_.empty(); }

    // It grows with each new session, so that a part can tell whether there is one.
    std::uint64_t ever_added() const { return ever_added_; }

    // Both return null if there is none.
    Session* find(net::ConnectionId connection) {
        const auto found = by_connection_.find(connection);
        return found == by_connection_.end() ? nullptr : &found->second;
    }
    Session* find(game::ActorId player) const {
        const auto found = std::ranges::find(in_order_, player, &Session::id);
        return found == in_order_.end() ? nullptr : *found;
    }
    bool contains(net::ConnectionId connection) const { return by_connection_.contains(connection); }
    const Session& at(net::ConnectionId connection) const { return by_connection_.at(connection); }
    // Two windows on one machine share a key, so a key may be here more than once.
    const std::multiset<net::Key>& keys() const { return keys_; }

    Session& add(Time now, net::Connection&& connection, protocol::PlayerInfo& player, game::Score score) {
        const net::ConnectionId id = connection.id();
        Session& session =
            by_connection_.try_emplace(id, now, std::move(connection), player, score).first->second;
        in_order_.push_back(&session);
        keys_.insert(session.key());
        ++ever_added_;
        return session;
    }

    // This destroys the session.
    void remove(const Session& session) {
        keys_.erase(keys_.find(session.key()));
        std::erase(in_order_, &session);
        by_connection_.erase(session.connection().id());
    }

    void clear() {
        by_connection_.clear();
        in_order_.clear();
        keys_.clear();
    }

private:
    std::unordered_map<net::ConnectionId, Session> by_connection_;
    // Every frame walks the sessions several times. An array lets the CPU load ahead, which a map does not.
    std::vector<Session*> in_order_;
    std::multiset<net::Key> keys_;
    std::uint64_t ever_added_ = 0;
};

}  // namespace shrapnel::server
