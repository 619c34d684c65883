// The concepts for a player's devices: the renderer, input and audio.
#pragma once

#include <bitset>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/math/fixed.hpp"
#include "engine/result.hpp"

namespace shrapnel::inline engine {

// A position on the screen or, when drawing, in the world.
struct Vec2f {
    float x = 0;
    float y = 0;

    static constexpr Vec2f of(Point point) {
        return {static_cast<float>(point.x), static_cast<float>(point.y)};
    }
    static constexpr Vec2f of(Vec2 vector) {
        return of(Point{vector.x.raw, vector.y.raw}) * (1.0F / Fixed::one);
    }

    constexpr bool operator==(const Vec2f&) const = default;
    constexpr Vec2f operator+(Vec2f other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2f operator-(Vec2f other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2f operator*(float factor) const { return {x * factor, y * factor}; }
};

struct Rect {
    Point corner;
    Point size;

    constexpr bool operator==(const Rect&) const = default;
};

struct Color {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;
    std::uint8_t alpha = 255;

    static constexpr Color rgb(std::uint32_t hex, std::uint8_t opacity = 255) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), opacity};
    }
    constexpr bool operator==(const Color&) const = default;
};

struct Bitmap {
    Point size;
    std::vector<Color> pixels;  // Row by row.
};

// `none` draws a filled rectangle.
enum class TextureId : std::uint16_t { none };

struct Quad {
    TextureId texture = TextureId::none;
    Rect source;
    Rect target;
    Color color;  // Tints the texture, which is slow without a GPU.
    float degrees = 0;
    bool flip_x = false;
    bool flip_y = false;
};

// The quads that draw the world at its native size. The result is scaled once, as a whole, to cover `target`
// in the window.
struct DrawList {
    Point size;
    Rect target{};
    Color background{};
    std::vector<Quad> quads{};
};

template <typename T>
concept Renderer =
    requires(T renderer, const std::string& path, std::optional<Color> key, const DrawList& draw_list) {
        { renderer.load_texture(path) } -> std::same_as<Result<TextureId>>;
        { renderer.decode_texture(path, key) } -> std::same_as<Result<TextureId>>;
        renderer.drop_texture(TextureId::none);
        { renderer.size() } -> std::same_as<Point>;
        renderer.draw(draw_list);
    };

// Identifies a key by its position on the keyboard (its USB usage number), whatever the layout. The mouse and
// gamepad buttons follow the keys.
// NOLINTNEXTLINE(cert-int09-c,readability-enum-initial-value): each run counts on from its first.
enum class Key : std::uint16_t {
    a = 4,
    d = 7,
    e = 8,
    q = 20,
    s = 22,
    w = 26,
    y = 28,
    one = 30,
    two,
    three,
    enter = 40,
    escape = 41,
    tab = 43,
    space = 44,
    grave = 53,
    f1 = 58,
    f3 = 60,
    f5 = 62,
    f6,
    f11 = 68,
    right = 79,
    left,
    down,
    up,
    keypad_enter = 88,
    mouse_left = 512,
    mouse_middle,
    mouse_right,
    mouse_4,
    mouse_5,
    wheel_up,  // A step of the wheel is a press, and is never held.
    wheel_down,
    pad_a = 520,
    pad_b,
    pad_x,
    pad_y,
    pad_back,
    pad_guide,
    pad_start,
    pad_left_stick,
    pad_right_stick,
    pad_left_bumper,
    pad_right_bumper,
    pad_up,
    pad_down,
    pad_left,
    pad_right,
    pad_left_trigger,
    pad_right_trigger,
};

constexpr bool is_wheel(Key key) {
    return key == Key::wheel_up || key == Key::wheel_down;
}

constexpr bool is_gamepad_button(Key key) {
    return key >= Key::pad_a;
}

class KeySet {
public:
    static constexpr std::size_t size = static_cast<std::size_t>(Key::pad_right_trigger) + 1;

    bool has(Key key) const { return bits_[static_cast<std::size_t>(key)]; }
    bool any() const { return bits_.any(); }
    void set(Key key, bool on = true) { bits_[static_cast<std::size_t>(key)] = on; }
    KeySet operator|(const KeySet& other) const { return KeySet{bits_ | other.bits_}; }
    KeySet operator&(const KeySet& other) const { return KeySet{bits_ & other.bits_}; }

    KeySet() = default;

private:
    explicit KeySet(const std::bitset<size>& bits) : bits_{bits} {}
    std::bitset<size> bits_;
};

// A finger on a touch screen. Its places are in the renderer's pixels.
struct Finger {
    std::int64_t id = 0;
    Vec2f start;
    Vec2f position;
    bool began = true;    // Since the last poll.
    bool lifted = false;  // Likewise. It is then listed for the last time.
};

struct InputState {
    KeySet held;
    KeySet pressed;  // Keys pressed since the last poll, even if already released.
    Vec2f cursor;    // In the renderer's pixels, which on a HiDPI screen are not the window's.
    Vec2f cursor_at_click;
    bool repeated_click = false;  // The latest left click was the second of a double click, or a later one.
    Vec2f left_stick;             // Each stick's vector is at most 1 long, and zero at rest.
    Vec2f right_stick;
    bool gamepad = false;  // The gamepad was used more recently than the keyboard or the mouse.
    bool touch = false;    // The touch screen was used more recently than any of them.
    std::vector<Finger> fingers{};
    bool focused = true;
    bool visible = true;
    bool quit = false;                   // The window's close button was pressed since the last poll.
    bool toggle_fullscreen = false;      // Alt+Enter was pressed since the last poll.
    std::vector<std::string> dropped{};  // The files that were dropped on the window since the last poll.
};

template <typename T>
concept Input = requires(T input, Key key) {
    { input.poll() } -> std::same_as<InputState>;
    { input.label(key) } -> std::same_as<std::string>;
};

enum class SoundId : std::uint16_t {};

struct SoundCue {
    static constexpr int max_pitch = 2;
    SoundId sound{};
    float volume = 1;
    float pan = 0;  // From -1, left, to 1.
    int pitch = 0;  // In steps of 4%, up to `max_pitch` either way.
};

// One piece of music plays at a time, in a loop. Its volume runs from 0 to 1.
template <typename T>
concept Audio = requires(T audio, const std::string& path, const SoundCue& cue, float volume) {
    { audio.load_sound(path) } -> std::same_as<Result<SoundId>>;
    audio.play(cue);
    audio.play_music(path);
    audio.stop_music();
    audio.set_music_volume(volume);
};

}  // namespace shrapnel::inline engine
