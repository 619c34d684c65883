#include "client/demo/summary.hpp"

#include <algorithm>

#include "client/demo/header.hpp"
#include "client/demo/sample.hpp"
#include "engine/text.hpp"
#include "protocol/demo/partial_index.hpp"

namespace shrapnel::client::demo {
namespace {

Result<LobbyState> last_scoreboard(ByteView file, const protocol::demo::Block& chunk,
                                   const MatchView& match) {
    const auto bytes = chunk.unpack(file);
    if (!bytes) return fail(bytes);
    const std::vector<Sample> samples = decode_chunk(*bytes).value_or(std::vector<Sample>{});
    const auto latest = std::ranges::find_if(samples.rbegin(), samples.rend(),
                                             [](const Sample& sample) { return !sample.scoreboard.empty(); });
    LobbyState lobby{.match = match};
    if (latest == samples.rend() || !decode_scoreboard(latest->scoreboard, lobby))
        return fail("the demo is damaged: its scores cannot be read");
    return lobby;
}

Result<> read_facts(ByteView file, const protocol::demo::Index& index, Summary& summary) {
    if (!index.chunks.empty()) summary.length = index.chunks.back().span.last_ms * 1ms;
    if (index.header.offset == 0) return {};
    const auto header = index.header.unpack(file).and_then(decode_header);
    if (!header) return fail(header);
    summary.mode = header->match.mode;
    summary.map = header->match.map_name;
    if (index.chunks.empty()) return {};
    const auto lobby = last_scoreboard(file, index.chunks.back(), header->match);
    if (!lobby) return fail(lobby);
    summary.result = describe_result(*lobby);
    return {};
}

}  // namespace

Summary summarize(ByteView file) {
    protocol::demo::Index index;
    Summary summary;
    const auto blocks = protocol::demo::read_blocks(file, index);
    const auto facts = read_facts(file, index, summary);
    if (!facts) summary.problem = facts.error();
    if (!blocks) summary.problem = blocks.error();
    summary.cut_short = blocks.has_value() && index.cut_short;
    return summary;
}

std::string describe_result(const LobbyState& lobby) {
    if (!lobby.match) return "";
    const MatchView& match = *lobby.match;
    const bool has_sides = game::is_red_against_blue(match.mode);
    const auto [red, blue] = lobby.progress.team_frags;
    const std::string wave = lobby.progress.wave > 0 ? fmt::format(" in wave {}", lobby.progress.wave) : "";
    if (match.phase != Phase::results)
        return has_sides ? fmt::format("Unfinished at {} to {}", red, blue) : "Unfinished" + wave;
    if (match.winning_team == game::Team::none) return lobby.winner ? lobby.winner->name + " won" : "Draw";
    if (!has_sides) return match.winning_team == game::Team::blue ? "Victory" : "Defeat" + wave;
    if (match.winning_team == game::Team::red) return fmt::format("Red won {} to {}", red, blue);
    return fmt::format("Blue won {} to {}", blue, red);
}

std::string describe(const Summary& summary, std::string_view separator) {
    std::vector<std::string> facts;
    if (summary.mode) facts.emplace_back(row_of(*summary.mode).title);
    if (!summary.map.empty()) facts.push_back(summary.map);
    if (summary.length) {
        const auto seconds = std::chrono::round<std::chrono::seconds>(*summary.length).count();
        facts.push_back(fmt::format("{}:{:02}", seconds / 60, seconds % 60));
    }
    if (!summary.result.empty()) facts.push_back(summary.result);
    return join(facts, separator);
}

}  // namespace shrapnel::client::demo
