// Records a server's matches whole, with every player in them.
#pragma once

#include "app/server/match_capture.hpp"
#include "client/demo/recorder.hpp"
#include "server/match_observer.hpp"

namespace shrapnel::app {

class ServerRecorder final : public server::MatchObserver {
public:
    explicit ServerRecorder(client::demo::Recorder::Sink sink) : recorder_{std::move(sink)} {}

    client::demo::Recorder& recorder() { return recorder_; }
    // Bots left to themselves would only fill the disk, so their matches do not count.
    void set_every_match(bool on) { every_match_ = on; }

    void on_message(Time now, const protocol::ServerMessage& message) override;
    void on_step(Time due, const server::Match& match) override;

private:
    client::demo::Recorder recorder_;
    bool every_match_ = false;
    client::LobbyState lobby_;
    std::unique_ptr<MatchCapture> capture_;
};

}  // namespace shrapnel::app
