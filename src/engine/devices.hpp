// The three ways a scene meets a player: a renderer, the input devices and the speakers.
#pragma once

#include <bitset>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/fixed.hpp"
#include "engine/result.hpp"

namespace shrapnel::inline engine {

// A place on the screen or, when drawing, in the world.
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

// `none` draws a filled rectangle.
enum class TextureId : std::uint16_t { none };

struct Quad {
    TextureId texture = TextureId::none;
    Rect source;
    Rect target;
    Color color;  // A texture takes only the alpha: tinting is slow without a GPU.
    float degrees = 0;
    bool flip_x = false;
    bool flip_y = false;
};

// The world at its native size. It is scaled once, as a whole, and its corner put at `offset` in the window.
struct Picture {
    Point size;
    int scale = 1;
    Point offset;
    Color background;
    std::vector<Quad> quads;
};

template <typename T>
concept Renderer = requires(T renderer, const std::string& path, const Picture& picture) {
    { renderer.load_texture(path) } -> std::same_as<Result<TextureId>>;
    { renderer.size() } -> std::same_as<Point>;
    renderer.draw(picture);
};

// A key by its place on the keyboard (its USB usage number), whatever the layout prints on it.
enum class Key : std::uint16_t {
    a = 4,
    d = 7,
    s = 22,
    w = 26,
    enter = 40,
    escape = 41,
    tab = 43,
    grave = 53,
    f1 = 58,
    f3 = 60,
    right = 79,
    left = 80,
    down = 81,
    up = 82,
    keypad_enter = 88,
    mouse_left = 512,
};

class KeySet {
public:
    static constexpr std::size_t size = 520;

    bool has(Key key) const { return bits_[static_cast<std::size_t>(key)]; }
    void set(Key key, bool on = true) { bits_[static_cast<std::size_t>(key)] = on; }
    KeySet operator|(const KeySet& other) const { return KeySet{bits_ | other.bits_}; }
    KeySet operator&(const KeySet& other) const { return KeySet{bits_ & other.bits_}; }

    KeySet() = default;

private:
    explicit KeySet(const std::bitset<size>& bits) : bits_{bits} {}
    std::bitset<size> bits_;
};

struct InputState {
    KeySet held;
    KeySet pressed;  // Since the last poll, even if released again.
    Vec2f cursor;    // In the renderer's pixels, which on a HiDPI screen are not the window's.
    Vec2f cursor_at_click;
    bool focused = true;
    bool visible = true;
    bool quit = false;
};

template <typename T>
concept Input = requires(T input, Key key) {
    { input.poll() } -> std::same_as<InputState>;
    { input.label(key) } -> std::same_as<std::string>;
};

enum class SoundId : std::uint16_t {};

struct SoundCue {
    SoundId sound{};
    float volume = 1;
    float pan = 0;  // From -1, left, to 1.
};

template <typename T>
concept Audio = requires(T audio, const std::string& path, const SoundCue& cue) {
    { audio.load_sound(path) } -> std::same_as<Result<SoundId>>;
    audio.play(cue);
};

}  // namespace shrapnel::inline engine
