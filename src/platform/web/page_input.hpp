// Input that the page knows of and SDL does not, such as text that comes by other ways than key presses.
#pragma once

#include <string>

namespace shrapnel::platform {

// Call this before the window is opened. SDL then reads only the keys that are pressed inside the element
// with this CSS selector, and leaves the page's own forms alone.
void read_keys_only_from(const char* selector);

// The game then shows its touch controls before the screen has been touched.
void assume_touch_screen();

// For what an input method has composed.
void type_text(const std::string& text);
void paste_text(const std::string& text);
// For a screen keyboard: replaces the content of the field that has the focus, and presses Enter.
void enter_line(const std::string& text);

}  // namespace shrapnel::platform
