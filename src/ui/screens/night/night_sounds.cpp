#include "ui/screens/night/night_sounds.hpp"

#include <algorithm>

namespace shrapnel::ui {
namespace {

// The SoundPlayer has the sounds of a frag and of going down.
std::optional<Sound> sound_of_announcement(client::Announcement::Kind kind) {
    using Kind = client::Announcement::Kind;
    switch (kind) {
        case Kind::multi_kill: return Sound::multi_kill;
        case Kind::streak: return Sound::streak;
        case Kind::lead_taken: return Sound::lead_taken;
        case Kind::lead_lost: return Sound::lead_lost;
        case Kind::match_point: return Sound::match_point;
        case Kind::overtime: return Sound::overtime;
        case Kind::flag_taken: return Sound::flag_taken;
        case Kind::flag_dropped: return Sound::flag_dropped;
        case Kind::flag_returned: return Sound::flag_returned;
        case Kind::flag_captured: return Sound::flag_captured;
        case Kind::frag:
        case Kind::downed:
        case Kind::lead_changed:
        case Kind::news: break;
    }
    return std::nullopt;
}

}  // namespace

// What happened while the window was hidden is not played late.
void NightSounds::hear(Time now, const client::LobbyState& lobby, const client::Announcer& announcer,
                       std::vector<Sound>& sounds) {
    constexpr Duration too_old = 1s;
    constexpr Duration after_the_fanfare = 1200ms;
    const auto& all = announcer.announcements();
    const std::uint64_t unheard = announcer.count() - std::min(announcements_heard_, announcer.count());
    announcements_heard_ = announcer.count();
    for (auto each = all.end() - static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(unheard, all.size()));
         each != all.end(); ++each) {
        const auto sound = sound_of_announcement(each->kind);
        if (sound && now - each->time < too_old && std::ranges::count(sounds, *sound) == 0)
            sounds.push_back(*sound);
    }

    if (lobby.mark_count > marks_heard_ && !lobby.marks.empty() && now - lobby.marks.back().time < too_old)
        sounds.push_back(Sound::ping);
    marks_heard_ = lobby.mark_count;

    const bool has_award = std::ranges::any_of(lobby.results.awards, [&](const client::AwardLine& award) {
        return award.player.id == lobby.own_id;
    });
    award_due_ = has_award ? std::optional{award_due_.value_or(now + after_the_fanfare)} : std::nullopt;
    if (now < award_due_.value_or(Time::max())) return;
    sounds.push_back(Sound::award);
    award_due_ = Time::max();
}

}  // namespace shrapnel::ui
