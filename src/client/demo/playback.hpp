// Plays a demo: its scenes and effects at any moment and speed, through a spectator's camera.
#pragma once

#include "client/demo/header.hpp"
#include "client/demo/sample.hpp"
#include "protocol/demo/container.hpp"

namespace shrapnel::client::demo {

class Playback {
public:
    static constexpr double min_speed = 0.125;
    static constexpr double max_speed = 8;

    static Result<Playback> open(std::string file);

    const content::LevelPtr& level() const { return header_.level; }
    bool cut_short() const { return index_.cut_short; }
    Duration length() const { return index_.chunks.back().span.last_ms * 1ms; }
    Duration position() const { return position_; }
    bool paused() const { return paused_; }
    double speed() const { return speed_; }
    // Counts the seeks, so that the screen can clear the particles and marks from before one.
    std::uint32_t seeks() const { return seeks_; }
    // Set if a part of the demo turned out to be unreadable. Playback then stays where it was.
    const std::optional<std::string>& error() const { return error_; }

    // Resuming at the end restarts the demo.
    void set_paused(bool paused);
    void set_speed(double speed) { speed_ = std::clamp(speed, min_speed, max_speed); }
    // The effects of the part that is skipped are dropped.
    void seek(Duration position);
    // Moving and firing steer the camera, as for a spectator. Roll pauses, swap and use skip five seconds
    // back and forward, and the three upgrade choices select slower, normal and faster.
    void update(Time now, Duration elapsed, const game::Controls& controls);

    Scene scene() const;
    const LobbyState& lobby() const { return lobby_; }
    Effects take_effects() { return std::exchange(effects_, {}); }

private:
    Playback(std::string file, protocol::demo::Index index, Header header);

    Result<std::vector<Sample>> read_chunk(std::size_t chunk) const;
    Result<> enter_chunk(std::size_t chunk);
    const Sample* next_sample() const;
    Result<> play_to(Duration position);
    void load_scoreboard();
    void apply_presses(const game::Presses& presses);
    void move_camera(Duration elapsed, const game::Controls& controls);

    std::string file_;
    protocol::demo::Index index_;
    Header header_;

    std::size_t chunk_ = 0;
    std::vector<Sample> samples_;
    std::vector<Sample> upcoming_;  // The samples of the next chunk.
    std::size_t sample_ = 0;        // Indexes the last sample at or before the position.
    Duration position_{};
    bool paused_ = false;
    double speed_ = 1;
    std::uint32_t seeks_ = 0;
    std::optional<std::string> error_;
    Effects effects_;

    LobbyState lobby_;
    Time lobby_origin_;  // The start of the demo, on the clock of the chat and kill times in `lobby_`.
    Time now_;

    // If neither is set, the camera follows the recorded view.
    std::optional<game::ActorId> following_;
    std::optional<Vec2f> free_camera_;
    bool clicking_ = false;
};

}  // namespace shrapnel::client::demo
