// The commands that record and play demos, and the demo that is playing.
#pragma once

#include "app/client/connection.hpp"
#include "client/demo/playback.hpp"

namespace shrapnel::app {

class Demos {
public:
    Demos(Context& context, const ClientEnvironment& environment, PlayerConnection& connection);
    Demos(const Demos&) = delete;
    Demos& operator=(const Demos&) = delete;

    // The names of the demos in the user's folder. Names that start with a date come newest first.
    std::vector<std::string> names() const;
    // Null if no demo is playing.
    client::demo::Playback* playback() { return playback_.get(); }
    void close() { playback_.reset(); }

private:
    void add_commands();
    Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use);
    Result<> record(Arguments arguments);
    Result<> play(const std::string& name_or_path);
    Result<> seek(const std::string& time);
    Result<> set_speed(const std::string& percent);

    Context& context_;
    const ClientEnvironment& environment_;
    PlayerConnection& connection_;
    std::unique_ptr<client::demo::Playback> playback_;
};

}  // namespace shrapnel::app
