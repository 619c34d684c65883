// The count before a round and at the end of a pause, and the notice of the pause itself.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Countdown {
public:
    // Returns the sound of a number that has just come up.
    std::optional<Sound> update(Time now, const client::LobbyState& lobby, const client::Scene* scene);
    void draw(Widgets& widgets, const client::MatchView& match) const;

private:
    std::optional<std::int64_t> number_;  // 0 is "GO".
    bool opens_round_ = false;
    Time since_;
};

// The match as its clock should read. That stands still during a countdown, although the ticks go on.
client::MatchView with_clock_held(client::MatchView match, const client::PauseView& pause,
                                  const client::Scene* scene);

// The host gets a button to go on, which has the key for "yes" if `takes_keys`.
void draw_pause(Widgets& widgets, const client::LobbyState& lobby, bool takes_keys);

}  // namespace shrapnel::ui
