// Turns the scenes of matches into demos, one for each match. The recorder does nothing slow: it hands each
// part of the file to a sink, whose owner compresses and writes it.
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

// About two seconds of samples. A chunk can be played without those before it.
struct Chunk {
    protocol::demo::Span span;
    Bytes samples;
};

struct Closing {};

// A demo file is an Opening, any number of Chunks and a Closing.
using Part = std::variant<Opening, Chunk, Closing>;

// Returns the bytes that a part adds to its file.
Bytes pack(const Part& part);

class Recorder {
public:
    // A crash loses at most this much of a recording.
    static constexpr Duration chunk_length = 2s;
    // A sink must not block. If it returns false, the rest of that match is not recorded.
    using Sink = std::function<bool(Part)>;

    explicit Recorder(Sink sink) : sink_{std::move(sink)} {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { end_match(); }

    void set_every_match(bool on);
    // Records from now to the end of this match, or the next match if none is running.
    void record(std::string name);
    // Stops recording until the next match, or the next call of `record`.
    void stop();
    bool recording() const { return recording_.has_value(); }
    bool wanted() const { return recording_ || requested_name_ || (every_match_ && !stopped_); }

    // Call this at least once a tick. `scene` is called only when a sample is due, which depends on the
    // netcode model of the mode.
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
        Bytes scoreboard{};
        Effects effects{};
    };

    void flush(Recording& current);

    Sink sink_;
    bool every_match_ = false;
    bool stopped_ = false;
    std::optional<std::string> requested_name_;
    std::optional<Recording> recording_;
};

}  // namespace shrapnel::client::demo
