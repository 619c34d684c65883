#include "game/campaign/levels.hpp"

#include <algorithm>

#include "engine/math/rng.hpp"
#include "engine/state/grid.hpp"
#include "game/campaign/areas.hpp"

namespace shrapnel::game {
namespace {

// A bot's search for a path covers 48 tiles each way, so it always reaches across the open part of a level.
constexpr Point level_size{52, 44};
constexpr int level_rim = 2;

struct Room {
    Point centre;
    int depth = 0;  // How many links lie between it and the start.
};

// Rooms lie on a grid, and a maze of links joins them. All open ground is carved so that it touches what is
// open already, and nothing is put down without a ring of open tiles around it. So the level is connected.
class LevelGenerator {
public:
    LevelGenerator(std::int32_t seed, std::int32_t level)
        : level_{level},
          area_{area_of(level).id},
          rng_{static_cast<std::uint64_t>(seed) << 32 | static_cast<std::uint32_t>(level)} {}

    Map generate() {
        lay_out_rooms();
        const Point start = rooms_[start_].centre;
        Point exit = std::ranges::max(rooms_, {}, &Room::depth).centre;
        if (has_boss(level_)) exit = carve_arena(exit);
        carve_box(start, {2, 2});
        carve_box(exit, {2, 2});
        for (const Point way : neighbours) map_.spawns.push_back({tile_centre(start + way), Team::blue});
        map_.add({exit, Kind::exit, {}});
        if (has_boss(level_)) {
            for (const int side : {-6, 6}) map_.add({exit + Point{side, 0}, Kind::ammo, {}});
        }
        keep_clear_ = {start, exit};
        place_cover();
        place_objects();
        return map_;
    }

private:
    Point grid() const {
        constexpr std::array<Point, area_table.size()> grids{{{3, 3}, {5, 4}, {4, 4}}};
        return grids[index_of(area_)];
    }

    // A depth-first walk from a corner makes a long way with few branches. Some extra links make loops.
    void lay_out_rooms() {
        const Point cells = grid();
        const int jitter = area_ == Area::vault ? 0 : 2;
        for (int index = 0; index < cells.x * cells.y; ++index) {
            const Point middle{(2 * (index % cells.x) + 1) * level_size.x / (2 * cells.x),
                               (2 * (index / cells.x) + 1) * level_size.y / (2 * cells.y)};
            const Point offset{rng_.between(-jitter, jitter), rng_.between(-jitter, jitter)};
            rooms_.push_back({.centre = inside(middle + offset, 2), .depth = -1});
            carve_room(rooms_.back().centre);
        }
        const Point corner{rng_.between(0, 1) * (cells.x - 1), rng_.between(0, 1) * (cells.y - 1)};
        start_ = corner.y * cells.x + corner.x;
        explore(corner, 0);
    }

    void explore(Point cell, int depth) {
        const Point cells = grid();
        Room& room = rooms_[cell.y * cells.x + cell.x];
        room.depth = depth;
        const int first = rng_.between(0, 3);
        for (int turn = 0; turn < 4; ++turn) {
            const Point next = cell + neighbours[(first + turn) % 4];
            if (next.x < 0 || next.y < 0 || next.x >= cells.x || next.y >= cells.y) continue;
            const Room& other = rooms_[next.y * cells.x + next.x];
            const bool unvisited = other.depth < 0;
            if (unvisited || (std::abs(other.depth - depth) == 3 && rng_.one_in(4)))
                carve_link(room.centre, other.centre);
            if (unvisited) explore(next, depth + 1);
        }
    }

    void carve_room(Point centre) {
        switch (area_) {
            case Area::scrapyard:
                carve_oval(centre, {rng_.between(5, 7), rng_.between(4, 6)});
                carve_oval(centre + Point{rng_.between(-3, 3), rng_.between(-2, 2)}, {4, 4});
                break;
            case Area::hollow:
                for (int walk = 0; walk < 3; ++walk) {
                    Point tile = centre;
                    for (int step = rng_.between(2, 6); step > 0; --step) {
                        carve_box(tile, {1, 1});
                        tile = inside(tile + neighbours[rng_.between(0, 3)], 1);
                    }
                }
                break;
            default: carve_box(centre, {rng_.between(3, 5), rng_.between(2, 4)});
        }
    }

    void carve_link(Point tile, Point goal) {
        while (tile != goal) {
            const Point gap = goal - tile;
            const bool sideways = rng_.between(1, std::abs(gap.x) + std::abs(gap.y)) <= std::abs(gap.x);
            const Point onward =
                sideways ? Point{std::clamp(gap.x, -1, 1), 0} : Point{0, std::clamp(gap.y, -1, 1)};
            const bool strays = area_ == Area::hollow && rng_.one_in(3);
            tile = inside(tile + (strays ? neighbours[rng_.between(0, 3)] : onward), 1);
            if (area_ == Area::scrapyard) {
                carve_oval(tile, {2, 2});
            } else if (area_ == Area::hollow) {
                carve(Box::at(tile).with(Box::at(tile + Point{1, 1})));
            } else {
                carve_box(tile, {1, 1});
            }
        }
    }

    // Returns its centre.
    Point carve_arena(Point room) {
        constexpr Point half{9, 7};
        const Point centre{inside(room, half.x).x, inside(room, half.y).y};
        carve_link(room, centre);
        if (area_ == Area::vault) {
            carve_box(centre, half - Point{1, 1});
        } else {
            carve_oval(centre, half);
        }
        return centre;
    }

    static Point inside(Point tile, int margin) {
        const int edge = level_rim + margin;
        return {std::clamp(tile.x, edge, level_size.x - 1 - edge),
                std::clamp(tile.y, edge, level_size.y - 1 - edge)};
    }

    static void each_tile(const Box& box, const auto& visit) {
        for (Point tile = box.low; tile.y <= box.high.y; ++tile.y) {
            for (tile.x = box.low.x; tile.x <= box.high.x; ++tile.x) visit(tile);
        }
    }

    void carve(const Box& box) {
        each_tile(box, [&](Point tile) { map_.walls[map_.cell(inside(tile, 0))] = 0; });
    }

    void carve_box(Point centre, Point half) { carve({centre - half, centre + half}); }

    void carve_oval(Point centre, Point half) {
        const Point axes{2 * half.x + 1, 2 * half.y + 1};
        each_tile({centre - half, centre + half}, [&](Point tile) {
            const Point scaled{2 * (tile.x - centre.x) * axes.y, 2 * (tile.y - centre.y) * axes.x};
            if (scaled.x * scaled.x + scaled.y * scaled.y <= axes.x * axes.x * axes.y * axes.y)
                carve(Box::at(tile));
        });
    }

    // Finds an empty box of `size` tiles with an empty ring around it, away from the start and the exit.
    std::optional<Box> find_clear(Point size) {
        constexpr int tries = 300;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Point corner{rng_.between(0, level_size.x), rng_.between(0, level_size.y)};
            const Box box{corner, corner + size - Point{1, 1}};
            bool clear =
                std::ranges::none_of(keep_clear_, [&](Point tile) { return box.grown(3).contains(tile); });
            each_tile(box.grown(1),
                      [&](Point tile) { clear = clear && !map_.solid(tile) && !map_.map_object_at(tile); });
            if (clear) return box;
        }
        return std::nullopt;
    }

    // Heaps of scrap in the yards, and pillars elsewhere.
    void place_cover() {
        const bool heaps = area_ == Area::scrapyard;
        for (int count = heaps ? 20 : 12; count > 0; --count) {
            const Point size = heaps ? Point{rng_.between(1, 3), rng_.between(1, 2)} : Point{1, 1};
            if (const auto box = find_clear(size))
                each_tile(*box, [&](Point tile) { map_.walls[map_.cell(tile)] = 1; });
        }
    }

    void place_objects() {
        const auto place = [&](int count, Kind kind) {
            for (; count > 0; --count) {
                if (const auto box = find_clear({1, 1})) map_.add({box->low, kind, {}});
            }
        };
        place(3, Kind::chest);
        place(2, Kind::health);
        place(3, Kind::ammo);
        place(area_ == Area::scrapyard ? 12 : 6, Kind::barrel);
        place(area_ == Area::vault ? 14 : 7, Kind::crate);
    }

    std::int32_t level_;
    Area area_;
    Rng rng_;
    Map map_{level_size, std::vector<std::uint8_t>(std::size_t{level_size.x} * level_size.y, 1), {}};
    std::vector<Room> rooms_;
    int start_ = 0;
    std::array<Point, 2> keep_clear_{};
};

}  // namespace

Map generate_campaign_map(std::int32_t seed, std::int32_t level) {
    return LevelGenerator{seed, level}.generate();
}

}  // namespace shrapnel::game
