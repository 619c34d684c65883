// Yes and No for a question that is asked during play. They take clicks, F5 and F6, and a gamepad's sticks.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

enum class Answer : std::uint8_t { yes, no };

// Returns true if it was clicked. A width of -1 takes the rest of the line.
bool answer_button(Widgets& widgets, Answer answer, const char* title, float width);
// The answer whose key was pressed in this frame.
std::optional<Answer> pressed_answer(const InputState& input);

}  // namespace shrapnel::ui
