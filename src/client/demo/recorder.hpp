// Turns the scenes of matches into the pieces of demos, one demo for each match. It does nothing slow:
// whoever takes the pieces packs and writes them.
#pragma once

#include <functional>
#include <variant>

#include "client/demo/header.hpp"
#include "client/demo/sample.hpp"
#include "protocol/demo/container.hpp"

namespace shrapnel::client::demo {

struct Opening {
    std::string name;  // Empty unless the user chose one.
    Header header;
};

// It plays without those before it.
struct Chunk {
    protocol::demo::Span span;
    Bytes samples;
};

struct Closing {};

using Piece = std::variant<Opening, Chunk, Closing>;

// The bytes that a piece adds to its file.
Bytes pack(const Piece& piece);

class Recorder {
public:
    // What a crash can cost.
    static constexpr Duration chunk_length = 2s;
    // It must not wait. After a refusal the rest of that match is not recorded.
    using Sink = std::function<bool(Piece)>;

    explicit Recorder(Sink sink) : sink_{std::move(sink)} {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { end_match(); }

    void set_every_match(bool on);
    // From now to the end of this match, or if none is on, the next.
    void record(std::string name);
    // Until the next match, or the next `record`.
    void stop();
    bool recording() const { return take_.has_value(); }
    bool wanted() const { return take_ || asked_ || (every_match_ && !stopped_); }

    // Call at least once a tick. `scene` is asked for once a frame, and in ball once a tick.
    void observe(Time now, const LobbyState& lobby, const content::LevelPtr& level, const Effects& effects,
                 const std::function<Scene()>& scene);
    void end_match();

private:
    struct Recording {
        Time began;
        bool by_command = false;
        std::int64_t last_slot = -1;
        std::int64_t last_ms = -1;
        Chunk chunk{};
        Bytes board{};
        Effects effects{};
    };

    void flush(Recording& take);

    Sink sink_;
    bool every_match_ = false;
    bool stopped_ = false;
    std::optional<std::string> asked_;
    std::optional<Recording> take_;
};

}  // namespace shrapnel::client::demo
