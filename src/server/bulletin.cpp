#include "server/bulletin.hpp"

#include "game/modes/mode.hpp"

namespace shrapnel::server {

void Bulletin::revise(Card& card, std::size_t part, const protocol::ServerMessage& message) {
    card.revisions[part] = static_cast<std::uint8_t>(card.revisions[part] % UINT8_MAX + 1);

    card.messages[part].clear();
    append(card.messages[part], net::Packet::of(message).view());
    ++changes_;
}

void Bulletin::post(const protocol::PlayerInfo& player) {
    if (index_of(player.id) >= cards_.size()) cards_.resize(index_of(player.id) + 1);
    Card& card = cards_[index_of(player.id)];
    const bool is_new = !std::exchange(card.present, true);
    if (is_new) {
        constexpr std::size_t longest_score = 24;
        for (Bytes& message : card.messages) message.reserve(longest_score);
        ids_.push_back(player.id);
    }
    if (is_new || card.player != player) revise(card, 0, {card.player = player});
}

// A score or a ping of zero goes without saying.
void Bulletin::post(const protocol::PlayerInfo& player, game::Score score, std::int32_t ping) {
    post(player);
    Card& card = cards_[index_of(player.id)];
    if (card.score != score) revise(card, 1, {protocol::PlayerScore{player.id, card.score = score}});
    if (card.ping != ping) revise(card, 2, {protocol::PlayerPing{player.id, card.ping = ping}});
}

void Bulletin::remove(game::ActorId id) {
    if (std::erase(ids_, id) > 0) cards_[index_of(id)] = {};
    ++changes_;
}

void Bulletin::rank() {
    if (!crowded() || std::exchange(ranked_at_, changes_) == changes_) return;
    std::ranges::sort(ids_, [this](game::ActorId one, game::ActorId other) {
        const game::Score& first = cards_[index_of(one)].score;
        const game::Score& second = cards_[index_of(other)].score;
        return first == second ? one < other : game::ranks_above(first, second);
    });
    std::array<std::int32_t, game::team_names.size()> ahead{};
    leaders_.clear();
    playing_ = 0;
    for (const game::ActorId id : ids_) {
        Card& card = cards_[index_of(id)];
        const std::optional<game::Team> team = card.player.team;
        card.place = team ? ++ahead[index_of(*team)] : 0;
        playing_ += team ? 1 : 0;
        if (team && std::cmp_less_equal(card.place, leaders_per_team)) leaders_.push_back(id);
    }
}

protocol::PlayerCounts Bulletin::census_for(game::ActorId id) const {
    if (!crowded() || index_of(id) >= cards_.size()) return {};
    return {playing_, static_cast<std::int32_t>(ids_.size()) - playing_, cards_[index_of(id)].place};
}

}  // namespace shrapnel::server
