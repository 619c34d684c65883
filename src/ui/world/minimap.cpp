#include "ui/world/minimap.hpp"

#include <algorithm>

#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

constexpr int minimap_zoom = 2;

// `first` is the tile at the corner of `area`.
void draw_minimap_walls(Canvas& canvas, const game::Map& map, const Rect& area, Point first, bool faint) {
    constexpr int zoom = minimap_zoom;
    const Point tiles{area.size.x / zoom, area.size.y / zoom};
    const Color wall = Color::rgb(0x675a88, faint ? 70 : 255);
    canvas.fill({area.corner - Point{1, 1}, area.size + Point{2, 2}}, Color::rgb(0x14101e, faint ? 50 : 215));
    for (int y = 0; y < tiles.y; ++y) {
        for (int x = 0; x < tiles.x; ++x) {
            const int start = x;
            while (x < tiles.x && map.solid(first + Point{x, y})) ++x;
            if (x > start)
                canvas.fill({area.corner + Point{start * zoom, y * zoom}, {(x - start) * zoom, zoom}}, wall);
        }
    }
}

class MinimapMarks {
public:
    // `first` is the tile at the corner of `area`.
    MinimapMarks(Canvas& canvas, const Rect& area, Point first)
        : canvas_{canvas}, area_{area}, first_{first} {}

    void dot(Vec2f position, int size, Color color) const {
        const Point place = place_of(position);
        if (std::min(place.x, place.y) < 0 || place.x >= area_.size.x || place.y >= area_.size.y) return;
        square(area_.corner + place, size, color);
    }

    void draw_actors(const client::Scene& scene) const {
        for (const client::SceneActor& other : scene.others) {
            if (other.relation == client::Relation::friendly)
                dot(other.position, 3, friend_color(!other.alive()));
            if (is_pickup(other.kind) && other.alive())
                dot(other.position, other.kind == game::Kind::chest ? 3 : 1, Color::rgb(0xf5d33f));
            if (is_enemy(other.kind) && other.alive())
                dot(other.position, is_boss(other.kind) ? 5 : 2, horde_color);
        }
    }

    void draw_run(const game::Run& run, const client::Scene& scene) const {
        if (run.stage == game::Run::Stage::arriving) return;
        const Point exit = pinned(centre_of(run.exit));
        square(exit, 5, exit_is_open(run) ? exit_color : Color::rgb(0xa69db8));
        square(exit, 3, exit_is_open(run) ? Color{} : Color::rgb(0x14101e));
        for (const game::Mark& mark : run.marks) {
            if (mark.id != scene.own.id)
                square(pinned(place_of_mark(mark, scene)), 3,
                       is_player(mark.id) ? friend_color(mark.down) : horde_color);
        }
    }

    void draw_flags(const game::FlagGame& flag_game, const client::Scene& scene) const {
        for (const game::Team team : flag_owners) {
            const Point foot = pinned(place_of_flag(flag_of(flag_game, team), scene));
            canvas_.fill({foot - Point{1, 7}, {7, 6}}, Color::rgb(0x14101e));
            canvas_.fill({foot - Point{0, 6}, {5, 4}}, flag_color(team));
            canvas_.fill({foot - Point{0, 6}, {1, 7}}, Color{});
        }
    }

private:
    static Color friend_color(bool down) { return down ? healing_color : Color::rgb(0x4ab4f5); }

    Point place_of(Vec2f position) const {
        return rounded((position * (1.0F / game::tile_pixels) - Vec2f::of(first_)) * minimap_zoom);
    }

    // What lies beyond the minimap is held at its edge.
    Point pinned(Vec2f position) const {
        const Point place = place_of(position);
        return area_.corner + Point{std::max(std::min(place.x, area_.size.x - 2), 1),
                                    std::max(std::min(place.y, area_.size.y - 2), 1)};
    }

    void square(Point centre, int size, Color color) const {
        canvas_.fill({centre - Point{size / 2, size / 2}, {size, size}}, color);
    }

    Canvas& canvas_;
    Rect area_;
    Point first_;
};

}  // namespace

void draw_minimap(Canvas& canvas, const game::Map& map, const client::Scene& scene,
                  const game::Progress& progress) {
    constexpr int zoom = minimap_zoom;
    constexpr int margin = 6;
    const Rect view = canvas.view();
    if (map.size.x * game::tile_pixels <= view.size.x && map.size.y * game::tile_pixels <= view.size.y)
        return;

    const Point tiles{std::min(map.size.x, minimap_size.x / zoom),
                      std::min(map.size.y, minimap_size.y / zoom)};
    const Vec2f focus = focus_of(scene).position;
    const Point own = game::tile_at(Vec2::pixels(rounded(focus)));
    const Point first{std::clamp(own.x - tiles.x / 2, 0, map.size.x - tiles.x),
                      std::clamp(own.y - tiles.y / 2, 0, map.size.y - tiles.y)};
    const Rect area{view.corner + Point{view.size.x - margin - tiles.x * zoom, margin},
                    {tiles.x * zoom, tiles.y * zoom}};
    // In the map's top right corner the player walks under the minimap, which then fades.
    const Point from_area = rounded(focus) - area.corner;
    const bool in_the_way = from_area.x > -game::tile_pixels && from_area.y < area.size.y + game::tile_pixels;
    draw_minimap_walls(canvas, map, area, first, in_the_way);

    const MinimapMarks marks{canvas, area, first};
    marks.draw_actors(scene);
    if (progress.run) marks.draw_run(*progress.run, scene);
    if (progress.flag_game) marks.draw_flags(*progress.flag_game, scene);
    marks.dot(focus, 4, Color{});
}

}  // namespace shrapnel::ui
