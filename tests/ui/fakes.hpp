// A renderer, input devices and an audio device that only record what is asked of them.
#pragma once

#include <algorithm>
#include <utility>

#include "engine/io/devices.hpp"

namespace shrapnel::ui {

struct FakeRenderer {
    Result<TextureId> load_texture(const std::string& path) {
        if (path.find("missing") != std::string::npos) return fail("cannot load {}", path);
        paths.push_back(path);
        return static_cast<TextureId>(paths.size());
    }
    Result<TextureId> decode_texture(const std::string& file, std::optional<Color> /*key*/) {
        return load_texture(file);
    }
    void drop_texture(TextureId texture) { dropped.push_back(texture); }
    Point size() const { return window; }
    void draw(const DrawList& draw_list) { drawn = draw_list; }

    // The positions at which a part of a texture was drawn, in window pixels.
    std::vector<Point> places_of(TextureId texture, const Rect& source) const {
        std::vector<Point> places;
        for (const Quad& quad : drawn.quads) {
            const Point centre = quad.target.corner + Point{quad.target.size.x / 2, quad.target.size.y / 2};
            if (quad.texture != texture || quad.source != source) continue;
            places.push_back(drawn.target.corner + Point{centre.x * drawn.target.size.x / drawn.size.x,
                                                         centre.y * drawn.target.size.y / drawn.size.y});
        }
        return places;
    }

    Point window{1280, 720};
    std::vector<std::string> paths;
    std::vector<TextureId> dropped;
    DrawList drawn;
};

struct FakeInput {
    void press(Key key) {
        state.held.set(key);
        state.pressed.set(key);
        state.cursor_at_click = state.cursor;
    }
    void release(Key key) { state.held.set(key, false); }

    InputState poll() {
        const InputState polled = state;
        state.pressed = {};
        return polled;
    }
    static std::string label(Key key) { return std::to_string(static_cast<int>(key)); }

    InputState state;
};

struct FakeAudio {
    Result<SoundId> load_sound(const std::string& path) {
        names.push_back(path.substr(path.rfind('/') + 1));
        return static_cast<SoundId>(names.size() - 1);
    }
    void play(const SoundCue& cue) {
        played.emplace_back(names.at(static_cast<std::size_t>(cue.sound)), cue);
    }
    void play_music(const std::string& path) {
        music = path.substr(path.rfind('/') + 1);
        ++music_starts;
    }
    void stop_music() { music.clear(); }
    void set_music_volume(float volume) { music_volume = volume; }

    std::string music;  // Empty while none plays.
    int music_starts = 0;
    float music_volume = 0;
    std::vector<std::string> names;
    std::vector<std::pair<std::string, SoundCue>> played;
};

static_assert(Renderer<FakeRenderer> && Input<FakeInput> && Audio<FakeAudio>);

}  // namespace shrapnel::ui
