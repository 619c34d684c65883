// How a demo stores a campaign run and the flags. Format 1 has neither.
#pragma once

#include "client/demo/fields.hpp"
#include "game/campaign/areas.hpp"
#include "game/progress.hpp"

namespace shrapnel::client::demo {

void point_field(auto& stream, Point& point, std::int64_t max) {
    stream.number(point.x, 0, max);
    stream.number(point.y, 0, max);
}

void run_fields(auto& stream, game::Run& run) {
    stream.number(run.seed, 0, game::Run::max_seed);
    stream.number(run.difficulty, 0, index_of(game::Skill::hard));
    stream.number(run.stage, 0, game::index_of(game::Run::Stage::finished));
    for (std::int32_t* levels : {&run.level, &run.best}) stream.number(*levels, 0, game::max_level);
    for (std::int32_t* count : {&run.party, &run.seconds, &run.kills, &run.awaited})
        stream.number(*count, 0, game::max_count);
    point_field(stream, run.exit, game::max_map_tiles);
    stream.maybe(run.deadline, [&](Tick& tick) { tick_field(stream, tick); });
    stream.maybe(run.killed_by, [&](game::Weapon& weapon) { stream.word(weapon, game::all_weapons); });
    stream.list(run.marks, game::Run::max_marks, [&](game::Mark& mark) {
        id_field(stream, mark.id);
        point_field(stream, mark.tile, game::max_map_tiles);
        stream.flags(mark.down);
    });
}

void flag_game_fields(auto& stream, game::FlagGame& game) {
    for (game::Flag& flag : game.flags) {
        stream.number(flag.state, 0, game::index_of(game::Flag::State::dropped));
        point_field(stream, flag.position, max_coordinate);
        id_field(stream, flag.carrier);
        tick_field(stream, flag.returns);
    }
    stream.flags(game.overtime);
}

}  // namespace shrapnel::client::demo
