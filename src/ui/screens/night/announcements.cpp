#include "ui/screens/night/announcements.hpp"

#include <ranges>

#include "ui/screens/match/hud_parts.hpp"
#include "ui/screens/night/placard.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

using client::Announcement;

constexpr Duration frag_shown_for = 2200ms;
constexpr Duration banner_shown_for = 2600ms;
constexpr Duration notice_shown_for = 3500ms;
// Opponents must stay visible through a banner.
constexpr Color banner_shade = faded(colors::night, 0.66F);

bool is_banner(Announcement::Kind kind) {
    using enum Announcement::Kind;
    return kind == multi_kill || kind == streak || kind == match_point || kind == overtime ||
           kind == flag_captured;
}

bool is_about_the_lead(Announcement::Kind kind) {
    using enum Announcement::Kind;
    return kind == lead_taken || kind == lead_lost || kind == lead_changed;
}

Color color_of_announcement(const Announcement& announcement) {
    using enum Announcement::Kind;
    if (announcement.kind == lead_taken) return colors::good;
    if (announcement.kind == lead_lost || announcement.kind == downed) return colors::bad;
    return announcement.suit ? name_color(*announcement.suit) : colors::accent;
}

Strip emblem_of(const Announcement& announcement) {
    using enum Announcement::Kind;
    if (announcement.kind == flag_captured)
        return sprite::flag(announcement.suit == client::red_suit ? game::Team::blue : game::Team::red);
    if (announcement.kind == multi_kill) return sprite::skull;
    return announcement.kind == streak ? sprite::medal : sprite::crown;
}

// It is below the notices, however low the window is.
Anchor banner_anchor(const Widgets& widgets) {
    return {top_centre, {0, std::max(widgets.room().y * 0.27F, 186.0F)}};
}

void draw_frag_line(Widgets& widgets, const Announcement& frag) {
    const Placard placard{widgets, {{0.5F, 0.66F}}, opacity_at(widgets.model.now, frag.time, frag_shown_for)};
    const float lead = placard.width_of(frag.text, Font::heading) + 7;
    const float name = std::min(placard.width_of(frag.detail, Font::heading), 220.0F);
    const float left = 16 - (lead + name) / 2;
    placard.band({}, {lead + name + 240, 36}, banner_shade);
    placard.icon(sprite::skull, {left - 22, 0}, 48);
    placard.text(frag.text, {left, 0}, left_middle, colors::text, Font::heading);
    placard.text(frag.detail, {left + lead, 0}, left_middle, color_of_announcement(frag), Font::heading,
                 name);
}

// It opens from its middle.
void draw_announcement_banner(Widgets& widgets, const Announcement& banner) {
    const Time now = widgets.model.now;
    // Ball has its own banner in the usual place.
    const bool gives_way = widgets.model.scene && widgets.model.scene->rollback.ball;
    const Placard placard{widgets, gives_way ? Anchor{{0.5F, 0.72F}} : banner_anchor(widgets),
                          opacity_at(now, banner.time, banner_shown_for)};
    const float opened = std::min(static_cast<float>(seconds_in(now - banner.time)) / 0.15F, 1.0F);
    const Color color = color_of_announcement(banner);
    const float height = banner.detail.empty() ? 56 : 78;
    const float width = 300 + 440 * opened;
    placard.band({0, height / 2 - 28}, {width, height}, banner_shade);
    for (const float y : {-28.0F, height - 28}) placard.band({0, y}, {width, 2}, color);
    placard.text(banner.text, {}, middle, color, Font::title);
    const float aside = placard.width_of(banner.text, Font::title) / 2 + 36;
    for (const float x : {-aside, aside}) placard.icon(emblem_of(banner), {x, 0}, 64);
    if (!banner.detail.empty()) placard.text(banner.detail, {0, 33}, middle, colors::text, Font::regular);
}

void draw_notice_line(Widgets& widgets, const Announcement& notice, float y) {
    const Placard placard{
        widgets, {top_centre, {0, y}}, opacity_at(widgets.model.now, notice.time, notice_shown_for)};
    const std::string text = notice.detail.empty() ? notice.text : notice.text + "  •  " + notice.detail;
    placard.band({}, {placard.width_of(text, Font::regular) + 200, 22}, faded(colors::night, 0.85F));
    placard.text(text, {}, middle, color_of_announcement(notice), Font::regular);
}

const char* cause_of_death(game::Weapon weapon) {
    if (weapon == game::Weapon::fuel) return "A barrel";
    if (weapon == game::Weapon::ricochet) return "A ricochet";
    return is_carried(weapon) ? row_of(weapon).title : "A blast";
}

// Marks the killer, and returns their health if they are in view.
std::optional<float> mark_killer(Widgets& widgets, const client::Scene& scene, game::ActorId killer) {
    const auto actor = std::ranges::find(scene.others, killer, &client::SceneActor::id);
    if (actor == scene.others.end() || !actor->alive()) return std::nullopt;
    if (widgets.model.camera->sees(actor->position + Vec2f{0, -50}))
        widgets.sized_icon(sprite::skull, on_screen(widgets, actor->position + Vec2f{0, -37}), 48,
                           colors::bad);
    return actor->health;
}

void draw_killer(const Placard& card, const client::Death& death, const client::Tag& killer,
                 std::optional<float> health) {
    card.player(killer.color, {56, 46}, 96);
    if (health) {
        card.box({26, 86}, {60, 6}, colors::field);
        card.box({26, 86}, {60 * *health, 6}, *health > 0.3F ? colors::good : colors::bad);
    }
    card.text("FRAGGED BY", {112, 22}, left_middle, colors::bad, Font::small);
    card.text(killer.name, {112, 47}, left_middle, name_color(killer.color), Font::heading, 210);
    card.text(fmt::format("This round: you {}, they {}", death.duels_won, death.duels_lost), {112, 76},
              left_middle, colors::dim, Font::regular);
}

}  // namespace

void draw_announcements(Widgets& widgets, const client::Announcer& announcer, bool has_banner) {
    constexpr int max_notices = 3;
    const float top = widgets.is_narrow() ? 104 : 92;
    bool has_frag_line = true;
    bool has_told_lead = false;
    int notices = 0;
    for (const Announcement& each : std::views::reverse(announcer.announcements())) {
        const Duration age = widgets.model.now - each.time;
        const bool is_outdated = (is_banner(each.kind) && age >= banner_shown_for) ||
                                 (is_about_the_lead(each.kind) && has_told_lead);
        has_told_lead = has_told_lead || is_about_the_lead(each.kind);
        if (is_outdated) continue;
        if (each.kind == Announcement::Kind::frag) {
            if (has_frag_line && age < frag_shown_for) draw_frag_line(widgets, each);
            has_frag_line = false;
        } else if (is_banner(each.kind) && has_banner) {
            draw_announcement_banner(widgets, each);
            has_banner = false;
        } else if (age < notice_shown_for && notices < max_notices) {
            draw_notice_line(widgets, each, top + 24 * static_cast<float>(notices++));
        }
    }
}

// A player can be dead with no death on record, as after coming back to the server.
void draw_death_card(Widgets& widgets, const client::Announcer& announcer, const client::Scene& scene) {
    constexpr Vec2f size{440, 130};
    const Anchor banner = banner_anchor(widgets);
    const Placard card{widgets, {banner.share, banner.offset + Vec2f{-size.x / 2, -22}}};
    const std::optional<client::Death>& death = announcer.death();
    const client::Tag* killer = death && death->killer ? &*death->killer : nullptr;
    const bool by_another = killer && killer->id != scene.own.id;
    const std::optional<float> health = by_another ? mark_killer(widgets, scene, killer->id) : std::nullopt;
    card.panel(size);
    card.box({}, {size.x, 3}, colors::bad);
    if (death && by_another) {
        draw_killer(card, *death, *killer, health);
    } else {
        card.icon(sprite::skull, {56, 52}, 96);
        card.text(killer ? "You blew yourself up" : "FRAGGED", {112, 52}, left_middle, colors::bad,
                  Font::heading, 210);
    }
    if (death) {
        card.icon(is_carried(death->weapon) ? art_of(death->weapon).sprite : sprite::explosion.frame(2),
                  {378, 42}, 64);
        card.text(cause_of_death(death->weapon), {378, 76}, middle, colors::text, Font::small, 104);
    }
    card.box({1, 101}, {size.x - 2, 28}, colors::field);
    card.text(fmt::format("Back in {} s", scene.respawn_ticks / ticks_per_second + 1), {14, 115}, left_middle,
              colors::text, Font::small);
    if (death && death->streak > 1)
        card.text("That life had " + counted(death->streak, "frag"), {size.x - 14, 115}, right_middle,
                  colors::dim, Font::small);
}

}  // namespace shrapnel::ui
