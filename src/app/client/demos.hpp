// The commands that record, manage and play demos, and the demo that is playing.
#pragma once

#include "app/client/connection.hpp"
#include "app/client/demo_folder.hpp"
#include "client/demo/playback.hpp"

namespace shrapnel::app {

class Demos {
public:
    Demos(Context& context, const ClientEnvironment& environment, PlayerConnection& connection);
    Demos(const Demos&) = delete;
    Demos& operator=(const Demos&) = delete;

    DemoFolder& folder() { return folder_; }
    // Null if no demo is playing.
    client::demo::Playback* playback() { return playback_.get(); }
    void close() { playback_.reset(); }

private:
    void add_commands();
    void add_folder_commands();
    Result<> list();
    Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use);
    Result<> record(Arguments arguments);
    Result<> play(const std::string& name_or_path);
    Result<> seek(const std::string& time);
    Result<> set_speed(const std::string& percent);

    Context& context_;
    const ClientEnvironment& environment_;
    PlayerConnection& connection_;
    DemoFolder folder_;
    std::unique_ptr<client::demo::Playback> playback_;
};

}  // namespace shrapnel::app
