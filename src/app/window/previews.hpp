// Thumbnails of maps for the lobby, made in the background as they are first asked for.
#pragma once

#include "content/map_library.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/io/executor.hpp"
#include "platform/media/window.hpp"
#include "ui/screens/model.hpp"

namespace shrapnel::app {

class Previews {
public:
    Previews(content::MapLibrary& library, platform::Window& window, const ExecutorFactory& make_executor)
        : library_{library},
          window_{window},
          executor_{
              make_executor({.shutdown = ExecutorPolicy::Shutdown::drop_queued, .max_queued = max_queued})} {}

    // These return null until the preview is ready. `map` is a name or a path.
    const ui::Preview* of(const std::string& map);
    const ui::Preview* of(const content::LevelPtr& level);
    // Turns the finished bitmaps into textures. Call it between frames.
    void update();
    // Call when the map files may have changed. The old previews stay until the new ones are ready.
    void invalidate() { ++generation_; }

private:
    static constexpr std::size_t max_queued = 256;

    struct Rendered {
        std::string key;
        Result<content::LevelPtr> level;
        Bitmap bitmap;
    };
    struct Entry {
        std::optional<ui::Preview> preview;
        std::optional<TextureId> texture;
        int generation = 0;
    };

    const ui::Preview* find(const std::string& key, const std::function<Result<content::LevelPtr>()>& load);

    content::MapLibrary& library_;
    platform::Window& window_;
    std::map<std::string, Entry> entries_;
    int generation_ = 1;
    BoundedQueue<Rendered> rendered_{max_queued};
    std::unique_ptr<Executor> executor_;
};

}  // namespace shrapnel::app
