// The wire encodings of a campaign run and of the flags.
#pragma once

#include "game/campaign/areas.hpp"
#include "game/progress.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

void tile_field(auto& stream, Point& tile) {
    for (std::int32_t* coordinate : {&tile.x, &tile.y}) stream.small(*coordinate, 6, game::max_map_tiles - 1);
}

void run_field(auto& stream, game::Run& run) {
    auto& [seed, difficulty, level, party, seconds, kills, best, stage, exit, awaited, deadline, killed_by,
           marks] = run;
    stream.ranged(seed, 0, game::Run::max_seed);
    stream.choice(difficulty, game::Skill::hard);
    for (std::int32_t* levels : {&level, &best}) stream.small(*levels, 3, game::max_level);
    stream.ranged(party, 1, game::Run::max_party);
    for (std::int32_t* count : {&seconds, &kills}) stream.small(*count, 8, game::max_count);
    stream.choice(stage, game::Run::Stage::finished);
    tile_field(stream, exit);
    stream.small(awaited, 1, game::max_players);
    stream.maybe(deadline, [&](Tick& tick) { tick_field(stream, tick); });
    stream.maybe(killed_by, [&](game::Weapon& weapon) { weapon_field(stream, weapon); });
    stream.list(marks, game::Run::max_marks, [&](game::Mark& mark) {
        actor_field(stream, mark.id);
        tile_field(stream, mark.tile);
        stream.flag(mark.down);
    });
}

void flag_game_field(auto& stream, game::FlagGame& game) {
    auto& [flags, overtime] = game;
    for (auto& [state, position, carrier, returns] : flags) {
        stream.choice(state, game::Flag::State::dropped);
        for (std::int32_t* coordinate : {&position.x, &position.y})
            stream.small(*coordinate, 10, game::max_map_pixels);
        player_field(stream, carrier);
        tick_field(stream, returns);
    }
    stream.flag(overtime);
}

// The parts of game::Progress that protocol 2 lacks.
void later_progress_fields(auto& stream, game::Progress& progress) {
    stream.maybe(progress.run, [&](game::Run& run) { run_field(stream, run); });
    stream.maybe(progress.flag_game, [&](game::FlagGame& game) { flag_game_field(stream, game); });
}

}  // namespace shrapnel::protocol
