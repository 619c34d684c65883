#include "content/generated.hpp"
#include "ui/screens/night/results.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

constexpr float map_card_height = 98;
constexpr float map_card_gap = 6;
constexpr std::array map_vote_keys{Key::one, Key::two, Key::three};
constexpr std::array map_vote_buttons{Key::pad_left, Key::pad_up, Key::pad_right};

// The server names the map, so only a name in this machine's own list is ever opened.
const Preview* preview_of_choice(const Model& model, const std::string& map, const client::MatchView& match) {
    if (map == match.map_name && model.own_preview) return model.own_preview;
    return std::ranges::count(model.maps, map) > 0 ? model.preview_of(map) : nullptr;
}

void draw_map_picture(const Placard& card, const Preview* preview, Vec2f corner, Vec2f size) {
    card.box(corner, size, colors::night);
    if (!preview || !preview->image) {
        card.text("?", corner + size * 0.5F, middle, colors::edge, Font::title);
        return;
    }
    // The picture fills its box, and what overlaps is cut off.
    const Vec2f own = Vec2f::of(preview->size);
    const Vec2f shown = own * std::max(size.x / own.x, size.y / own.y);
    const ImVec2 cut{(1 - size.x / shown.x) / 2, (1 - size.y / shown.y) / 2};
    ImGui::GetBackgroundDrawList()->AddImage(preview->image, card.at(corner), card.at(corner + size), cut,
                                             {1 - cut.x, 1 - cut.y});
}

std::string map_vote_hint(const Model& model, std::size_t choice) {
    if (model.input.touch) return "Tap";
    return model.input.gamepad ? model.key_label(map_vote_buttons[choice]) : std::to_string(choice + 1);
}

void draw_map_card_texts(const Placard& card, const client::BallotView& ballot, std::size_t choice,
                         Vec2f size) {
    constexpr float left = 158;
    const float room = size.x - left - 8;
    const client::BallotView::Choice& shown = ballot.choices[choice];
    const bool leads =
        &*std::ranges::max_element(ballot.choices, {}, &client::BallotView::Choice::votes) == &shown;
    const std::string hint = map_vote_hint(card.widgets.model, choice);
    const float hint_width = card.width_of(hint, Font::small) + 14;
    card.box({4, 4}, {hint_width, 20}, colors::night);
    card.text(hint, {4 + hint_width / 2, 14}, middle, colors::accent, Font::small);
    card.text(shown.map == content::generated_name ? "random map" : shown.map, {left, 22}, left_middle,
              colors::text, Font::heading, room);
    card.text(counted(shown.votes, "vote"), {left, 48}, left_middle,
              shown.votes > 0 ? colors::text : colors::dim, Font::regular);
    if (leads) card.text("UP NEXT", {left, 78}, left_middle, colors::good, Font::small);
    if (ballot.own_pick == choice)
        card.text("YOURS", {size.x - 8, 78}, right_middle, colors::accent, Font::small);
}

}  // namespace

float map_vote_height(const client::BallotView& ballot) {
    if (ballot.choices.empty()) return 0;
    return Placard::title_height +
           (map_card_height + map_card_gap) * static_cast<float>(ballot.choices.size());
}

void draw_map_vote(const Placard& placard, const client::BallotView& ballot, const client::MatchView& match,
                   Vec2f size, bool takes_input) {
    Widgets& widgets = placard.widgets;
    const InputState& input = widgets.model.input;
    const Vec2f card_size{size.x - 2 * map_card_gap, map_card_height};
    placard.panel(size, "VOTE FOR THE NEXT MAP");
    if (ballot.mode != match.mode)
        placard.text(row_of(ballot.mode).title, {size.x - 12, 16}, right_middle, colors::dim, Font::small,
                     116);
    for (std::size_t choice = 0; choice < ballot.choices.size(); ++choice) {
        const float top =
            Placard::title_height + (map_card_height + map_card_gap) * static_cast<float>(choice);
        const Placard card = placard.moved({map_card_gap, top});
        const HudTarget target{.low = card.at({}), .high = card.at(card_size), .click = {}};
        widgets.add_hud_target(target);
        const ImGuiIO& io = ImGui::GetIO();
        const bool hovered = !input.gamepad && !io.WantCaptureMouse && target.contains(io.MousePos);
        card.box({}, card_size, hovered ? colors::edge : colors::field);
        draw_map_picture(card, preview_of_choice(widgets.model, ballot.choices[choice].map, match), {4, 4},
                         {144, map_card_height - 8});
        draw_map_card_texts(card, ballot, choice, card_size);
        if (ballot.own_pick == choice) card.frame({}, card_size, colors::accent, 2);
        const bool picked = (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ||
                            input.pressed.has(map_vote_keys[choice]) ||
                            input.pressed.has(map_vote_buttons[choice]);
        if (picked && takes_input && ballot.own_pick != choice)
            widgets.run({"pick_map", std::to_string(choice + 1)});
    }
}

}  // namespace shrapnel::ui
