#include "server/social/targets.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::server {
namespace {

// The keys are shown with as many digits as it takes to tell them apart.
std::string list_candidates(std::span<const KnownPlayer> players) {
    constexpr std::size_t max_listed = 5;
    std::vector<std::string> listed;
    for (const KnownPlayer& player : players.first(std::min(players.size(), max_listed))) {
        std::string digits = key_prefix(player.key);
        const auto fits = [&](const KnownPlayer& other) { return has_prefix(other.key, digits); };
        while (std::ranges::count_if(players, fits) > 1)
            digits = to_hex(player.key).substr(0, digits.size() + 1);
        listed.push_back(fmt::format("{} ({})", digits, player.name));
    }
    return join(listed, ", ") + (players.size() > max_listed ? " and more" : "");
}

}  // namespace

std::string KnownPlayer::text() const {
    if (id) return fmt::format("{} (player {})", name, game::index_of(*id));
    return name.empty() ? "the key " + key_prefix(key) : fmt::format("{} (key {})", name, key_prefix(key));
}

std::string key_prefix(const net::Key& key) {
    return to_hex(key).substr(0, key_prefix_digits);
}

bool is_key_prefix(std::string_view text) {
    return text.size() >= key_prefix_digits && text.size() <= 2 * sizeof(net::Key) &&
           text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool has_prefix(const net::Key& key, std::string_view prefix) {
    return to_hex(key).starts_with(lower_ascii(prefix));
}

std::vector<KnownPlayer> players_named(std::string_view text, std::span<const KnownPlayer> candidates) {
    const bool by_key = is_key_prefix(text);
    const std::string name = skeleton(text);
    std::vector<KnownPlayer> found;
    for (const KnownPlayer& player : candidates) {
        const bool fits =
            by_key ? has_prefix(player.key, text) : !name.empty() && skeleton(player.name) == name;
        if (fits && std::ranges::count(found, player.key, &KnownPlayer::key) == 0) found.push_back(player);
    }
    return found;
}

Result<KnownPlayer> pick_player(std::string_view text, std::span<const KnownPlayer> candidates) {
    const std::vector<KnownPlayer> found = players_named(text, candidates);
    if (found.size() == 1) return found.front();
    const std::string shown = clean_line(text, 2 * sizeof(net::Key), protocol::max_title_bytes);
    if (!found.empty())
        return fail(R"("{}" is ambiguous; give one of the keys {})", shown, list_candidates(found));
    if (net::Key key{}; from_hex(text, key)) return KnownPlayer{.key = key};
    return fail(R"(nobody has the id or name "{}", or such a key; status and recent list them)", shown);
}

Result<std::chrono::seconds> parse_length(std::string_view text) {
    using std::chrono::seconds;
    constexpr std::chrono::minutes longest{10'000'000};
    const std::map<char, seconds> units{{'s', 1s}, {'m', 1min}, {'h', 1h}, {'d', 24h}, {'w', 7 * 24h}};
    std::string number = lower_ascii(text);
    seconds unit = 1min;
    if (!number.empty() && units.contains(number.back())) {
        unit = units.at(number.back());
        number.pop_back();
    }
    const std::int64_t count = parse_integer(number).value_or(-1);
    if (count < 0 || count > longest / unit) {
        return fail(
            "the length must be whole minutes from 0, for ever, to {}, or have a unit: 90s, 30m, 12h, 7d or "
            "2w",
            longest.count());
    }
    return count * unit;
}

}  // namespace shrapnel::server
