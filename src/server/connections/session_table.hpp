// Owns the sessions, and finds them by connection, by key and by player id.
#pragma once

#include <set>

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
    Session* find(net::ConnectionId connection) const {
        const std::ptrdiff_t place = place_of(connection);
        return place < std::ssize(ids_) && ids_[place] == connection ? by_id_[place].get() : nullptr;
    }
    Session* find(game::ActorId player) const {
        const auto found = std::ranges::find(in_order_, player, &Session::id);
        return found == in_order_.end() ? nullptr : *found;
    }
    bool contains(net::ConnectionId connection) const { return find(connection) != nullptr; }
    // The session must be here.
    const Session& at(net::ConnectionId connection) const {
        assert(contains(connection));
        return *by_id_[place_of(connection)];
    }
    // Two windows on one machine share a key, so a key may be here more than once.
    const std::multiset<net::Key>& keys() const { return keys_; }

    // The connection's id must be new.
    Session& add(Time now, net::Connection&& connection, protocol::PlayerInfo& player, game::Score score) {
        assert(!contains(connection.id()));
        const std::ptrdiff_t place = place_of(connection.id());
        ids_.insert(ids_.begin() + place, connection.id());
        Session& session = **by_id_.insert(
            by_id_.begin() + place, std::make_unique<Session>(now, std::move(connection), player, score));
        in_order_.push_back(&session);
        keys_.insert(session.key());
        ++ever_added_;
        return session;
    }

    // This destroys the session.
    void remove(const Session& session) {
        keys_.erase(keys_.find(session.key()));
        std::erase(in_order_, &session);
        const std::ptrdiff_t place = place_of(session.connection().id());
        ids_.erase(ids_.begin() + place);
        by_id_.erase(by_id_.begin() + place);
    }

    void clear() {
        ids_.clear();
        by_id_.clear();
        in_order_.clear();
        keys_.clear();
    }

private:
    // As std::lower_bound, but with no branch on the ids, which are random and so cannot be predicted.
    std::ptrdiff_t place_of(net::ConnectionId id) const {
        std::ptrdiff_t place = 0;
        for (std::ptrdiff_t count = std::ssize(ids_); count > 0; count /= 2)
            place += (count + 1) / 2 * static_cast<int>(ids_[place + (count - 1) / 2] < id);
        return place;
    }

    // Each datagram is looked up here. A sorted array fills far fewer cache lines than a hash map.
    std::vector<net::ConnectionId> ids_;
    std::vector<std::unique_ptr<Session>> by_id_;  // In the same order.
    // Every frame walks the sessions several times. An array lets the CPU load ahead, which a map does not.
    std::vector<Session*> in_order_;
    std::multiset<net::Key> keys_;
    std::uint64_t ever_added_ = 0;
};

}  // namespace shrapnel::server
