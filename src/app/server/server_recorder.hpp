// Records a server's matches whole, with every player in them.
#pragma once

#include "client/demo/recorder.hpp"
#include "client/demo/scene_capture.hpp"
#include "client/rollback/ball_view.hpp"
#include "server/match_observer.hpp"

namespace shrapnel::app {

class ServerRecorder final : public server::MatchObserver {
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
    client::demo::SceneCapture watcher_;
    std::optional<client::BallView> ball_view_;
};

}  // namespace shrapnel::app
