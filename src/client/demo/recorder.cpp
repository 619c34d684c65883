#include "client/demo/recorder.hpp"

#include "engine/overloaded.hpp"

namespace shrapnel::client::demo {

Bytes pack(const Piece& piece) {
    using protocol::demo::BlockType;
    return std::visit(
        Overloaded{
            [](const Opening& opening) {
                Bytes bytes = protocol::demo::file_start();
                append(bytes, pack_block(BlockType::header, {}, encode_header(opening.header)));
                return bytes;
            },
            [](const Chunk& chunk) { return pack_block(BlockType::chunk, chunk.span, chunk.samples); },
            [](Closing) { return pack_block(BlockType::end, {}, {}); },
        },
        piece);
}

void Recorder::set_every_match(bool on) {
    if (std::exchange(every_match_, on) && !on && take_ && !take_->by_command) end_match();
}

void Recorder::record(std::string name) {
    end_match();
    asked_ = std::move(name);
}

void Recorder::stop() {
    end_match();
    asked_.reset();
    stopped_ = true;
}

void Recorder::end_match() {
    if (take_) flush(*take_);
    if (std::exchange(take_, std::nullopt)) sink_(Closing{});
    stopped_ = false;
}

void Recorder::flush(Recording& take) {
    take.board.clear();
    if (take.chunk.samples.empty() || sink_(std::exchange(take.chunk, {}))) return;
    take_.reset();
    stopped_ = true;
}

void Recorder::observe(Time now, const LobbyState& lobby, const content::LevelPtr& level,
                       const Effects& effects, const std::function<Scene()>& scene) {
    constexpr std::size_t max_chunk_bytes = 1 << 20;
    if (!wanted() || !lobby.match) return;
    const bool is_ball = lobby.match->mode == game::ModeId::ball;
    if (!take_) {
        const auto name = std::exchange(asked_, std::nullopt);
        stopped_ = !sink_(Opening{name.value_or(""), {*lobby.match, level}});
        if (stopped_) return;
        take_ = {now, name.has_value()};
    }
    Recording& take = *take_;
    take.effects.insert(take.effects.end(), effects.begin(), effects.end());

    // A little early is on time: a server's ticks fall right on the edges.
    const std::int64_t slot = ticks_in(now - take.began + 1ms) / (is_ball ? 1 : ticks_per_frame);
    const auto ms = static_cast<std::uint32_t>(milliseconds_in(now - take.began));
    if (slot <= take.last_slot || ms <= take.last_ms) return;
    take.last_slot = slot;
    take.last_ms = ms;

    Sample sample = sample_of(ms, scene(), std::exchange(take.effects, {}));
    if (Bytes board = encode_board(lobby, take.began); board != take.board)
        sample.board = take.board = std::move(board);
    Chunk& chunk = take.chunk;
    chunk.span = {chunk.samples.empty() ? ms : chunk.span.first_ms, ms};
    append_sample(chunk.samples, sample);
    if ((ms - chunk.span.first_ms) * 1ms >= chunk_length || chunk.samples.size() > max_chunk_bytes)
        flush(take);
}

}  // namespace shrapnel::client::demo
