#include "client/demo/recorder.hpp"

#include "client/netcode.hpp"
#include "engine/overloaded.hpp"

namespace shrapnel::client::demo {

Bytes pack(const Part& part) {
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
        part);
}

void Recorder::set_every_match(bool on) {
    const bool turned_off = every_match_ && !on;
    every_match_ = on;
    if (turned_off && recording_ && !recording_->by_command) end_match();
}

void Recorder::record(std::string name) {
    end_match();
    requested_name_ = std::move(name);
}

void Recorder::stop() {
    end_match();
    requested_name_.reset();
    stopped_ = true;
}

void Recorder::end_match() {
    if (recording_) flush(*recording_);
    // A flush that the sink refuses has ended the recording already.
    if (recording_) {
        recording_.reset();
        sink_(Closing{});
    }
    stopped_ = false;
}

void Recorder::flush(Recording& current) {
    current.scoreboard.clear();
    if (current.chunk.samples.empty()) return;
    const bool accepted = sink_(std::exchange(current.chunk, {}));
    if (accepted) return;
    recording_.reset();
    stopped_ = true;
}

void Recorder::observe(Time now, const LobbyState& lobby, const content::LevelPtr& level,
                       const Effects& effects, const std::function<Scene()>& scene) {
    constexpr std::size_t max_chunk_bytes = 1 << 20;
    if (!wanted() || !lobby.match) return;
    const int ticks_per_sample = netcode_factory(lobby.match->mode).ticks_per_demo_sample;
    if (!recording_) {
        const auto name = std::exchange(requested_name_, std::nullopt);
        stopped_ = !sink_(Opening{name.value_or(""), {*lobby.match, level}});
        if (stopped_) return;
        recording_ = Recording{.began = now, .by_command = name.has_value()};
    }
    Recording& current = *recording_;
    current.effects.insert(current.effects.end(), effects.begin(), effects.end());

    // The extra millisecond keeps a server's ticks, which fall exactly on the boundaries, out of the slot
    // before.
    const std::int64_t slot = ticks_in(now - current.began + 1ms) / ticks_per_sample;
    const auto ms = static_cast<std::uint32_t>(milliseconds_in(now - current.began));
    if (slot <= current.last_slot || ms <= current.last_ms) return;
    current.last_slot = slot;
    current.last_ms = ms;

    Sample sample = sample_of(ms, scene(), std::exchange(current.effects, {}));
    if (Bytes scoreboard = encode_scoreboard(lobby, current.began); scoreboard != current.scoreboard) {
        sample.scoreboard = scoreboard;
        current.scoreboard = std::move(scoreboard);
    }
    Chunk& chunk = current.chunk;
    chunk.span = {chunk.samples.empty() ? ms : chunk.span.first_ms, ms};
    append_sample(chunk.samples, sample);
    if ((ms - chunk.span.first_ms) * 1ms >= chunk_length || chunk.samples.size() > max_chunk_bytes)
        flush(current);
}

}  // namespace shrapnel::client::demo
