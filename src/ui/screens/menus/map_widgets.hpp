// Choosing a map, seeing it, and waiting for it.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// In a box of `size` layout pixels. `preview` is null while it is being made.
void draw_preview(Widgets& widgets, const Preview* preview, Vec2f size);
// A list of the maps with their pictures, for a host. `current` is a name or a path.
void map_picker(Widgets& widgets, const std::string& current);
// A bar, with words on how far the map has come.
void fetch_progress(Widgets& widgets, const client::MapFetch& fetch);
// The same with Cancel, for when the others are playing already.
void draw_fetch_panel(Widgets& widgets, const client::MapFetch& fetch, const std::string& map);

}  // namespace shrapnel::ui
