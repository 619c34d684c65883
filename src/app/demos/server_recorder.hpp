// Records a server's matches whole, with every player in them.
#pragma once

#include "client/ball/ball_view.hpp"
#include "client/demo/recorder.hpp"
#include "client/demo/world_watcher.hpp"
#include "server/witness.hpp"

namespace shrapnel::app {

class ServerRecorder final : public server::Witness {
public:
    explicit ServerRecorder(client::demo::Recorder::Sink sink) : recorder_{std::move(sink)} {}

    client::demo::Recorder& recorder() { return recorder_; }
    // Bots left to themselves would only fill the disk, so their matches do not count.
    void set_every_match(bool on) { every_match_ = on; }

    void hear(Time now, const protocol::ServerMessage& message) override;
    void see(Time due, const server::Match& match) override;

private:
    client::demo::Recorder recorder_;
    bool every_match_ = false;
    client::LobbyState lobby_;
    client::demo::WorldWatcher watcher_;
    std::optional<client::BallView> ball_view_;
};

}  // namespace shrapnel::app
