#include "server/match/night_tally.hpp"

#include <algorithm>

namespace shrapnel::server {

void NightTally::note(const net::Key& key, const protocol::PlayerInfo& player, bool won,
                      const std::function<bool(const std::string&)>& is_present) {
    auto entry = std::ranges::find_if(
        entries_, [&](const Entry& each) { return each.key == key && each.row.name == player.name; });
    if (entry == entries_.end() && player.role != protocol::PlayerRole::bot) {
        entry = std::ranges::find_if(
            entries_, [&](const Entry& each) { return each.key == key && !is_present(each.row.name); });
    }
    if (entry == entries_.end()) {
        if (!won) return;
        if (entries_.size() == max_entries)
            entries_.erase(
                std::ranges::min_element(entries_, {}, [](const Entry& each) { return each.row.wins; }));
        entry = entries_.insert(entries_.end(), Entry{.key = key});
    }
    entry->row.name = player.name;
    entry->row.color = player.color;
    if (won) game::add_to_count(entry->row.wins, 1);
}

protocol::Tally NightTally::message() const {
    protocol::Tally tally{.rounds = rounds_};
    for (const Entry& entry : entries_) tally.rows.push_back(entry.row);
    std::ranges::stable_sort(tally.rows, std::greater{}, &protocol::Tally::Row::wins);
    tally.rows.resize(std::min(tally.rows.size(), protocol::Tally::max_rows));
    return tally;
}

}  // namespace shrapnel::server
