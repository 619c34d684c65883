// Who is on the server and how they stand, as the messages that say so, and which of those each listener has
// had. On a crowded server a listener is told only of those who matter to it.
#pragma once

#include "net/datagram.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class Bulletin {
public:
    // Up to this many players, everyone is told of everyone.
    static constexpr std::size_t intimate = 64;
    static constexpr std::size_t leaders_per_team = 12;

    // For the name and side, the score and the ping. Each counts its changes round from 1; 0 is never told.
    using Revisions = std::array<std::uint8_t, 3>;
    enum class Detail : std::uint8_t { name = 1, all = 3 };

    struct Listener {
        std::vector<Revisions> told;  // By id.
        std::uint64_t caught_up_at = 0;
    };

    void post(const protocol::PlayerInfo& player);
    void post(const protocol::PlayerInfo& player, game::Score score, std::int32_t ping);
    void rank();
    void remove(game::ActorId id);

    bool crowded() const { return ids_.size() > intimate; }
    // These two only while it is crowded.
    const std::vector<game::ActorId>& leaders() const { return leaders_; }
    protocol::PlayerCounts census_for(game::ActorId id) const;

    // Calls `send(bytes)` with each message about that player that the listener lacks.
    template <typename Send>
    void tell(game::ActorId id, Detail detail, Listener& listener, const Send& send) const {
        if (index_of(id) >= cards_.size() || !cards_[index_of(id)].present) return;
        if (listener.told.size() < cards_.size()) listener.told.resize(cards_.size());
        const Card& card = cards_[index_of(id)];
        for (std::size_t part = 0; part < game::index_of(detail); ++part) {
            if (std::exchange(listener.told[index_of(id)][part], card.revisions[part]) !=
                card.revisions[part])
                send(ByteView{card.messages[part]});
        }
    }

    template <typename Send>
    void tell_all(Listener& listener, const Send& send) const {
        if (std::exchange(listener.caught_up_at, changes_) == changes_) return;
        for (const game::ActorId id : ids_) tell(id, Detail::all, listener, send);
    }

    // True if the listener knew of them, and so must hear that they left.
    static bool forget(game::ActorId id, Listener& listener) {
        return index_of(id) < listener.told.size() && std::exchange(listener.told[index_of(id)], {})[0] != 0;
    }

private:
    struct Card {
        bool present = false;
        Revisions revisions{};
        std::int32_t ping = 0;
        std::int32_t place = 0;  // In their team, from 1.
        game::Score score;
        protocol::PlayerInfo player;
        std::array<Bytes, 3> messages;
    };

    void revise(Card& card, std::size_t part, const protocol::ServerMessage& message);

    std::vector<Card> cards_;  // By id.
    std::vector<game::ActorId> ids_;
    std::vector<game::ActorId> leaders_;
    std::int32_t playing_ = 0;
    std::uint64_t changes_ = 0;
    std::uint64_t ranked_at_ = 0;
};

}  // namespace shrapnel::server
