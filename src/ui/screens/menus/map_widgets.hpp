// The widgets for choosing a map, previewing it, and waiting for its download.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Fits the preview into a box of `size` layout pixels. `preview` is null while it is being rendered.
void draw_preview(Widgets& widgets, const Preview* preview, Vec2f size);
// A list of the maps that suit `mode`, with their previews, for a host. `current` is a name or a path.
void map_picker(Widgets& widgets, const std::string& current, const game::ModeRow& mode);
// A progress bar, with the amount of the map that has been downloaded.
void fetch_progress(Widgets& widgets, const client::MapFetch& fetch);
// A panel with that progress bar and Cancel, for when the match is already running.
void draw_fetch_panel(Widgets& widgets, const client::MapFetch& fetch, const std::string& map);

}  // namespace shrapnel::ui
