// Small pictures of maps for the lobby, made in the background as they are first asked for.
#pragma once

#include "app/drivers/worker.hpp"
#include "content/map_library.hpp"
#include "engine/bounded_queue.hpp"
#include "platform/media/window.hpp"
#include "ui/screens/model.hpp"

namespace shrapnel::app {

class Previews {
public:
    Previews(content::MapLibrary& library, platform::Window& window) : library_{library}, window_{window} {}

    // Null until it is ready. `map` is a name or a path.
    const ui::Preview* of(const std::string& map);
    const ui::Preview* of(const content::LevelPtr& level);
    // Call between pictures.
    void update();
    // The files may have changed. The old pictures stay until the new are ready.
    void renew() { ++edition_; }

private:
    struct Made {
        std::string key;
        Result<content::LevelPtr> level;
        Bitmap bitmap;
    };
    struct Entry {
        std::optional<ui::Preview> preview;
        std::optional<TextureId> texture;
        int edition = 0;
    };

    const ui::Preview* find(const std::string& key, const std::function<Result<content::LevelPtr>()>& load);

    content::MapLibrary& library_;
    platform::Window& window_;
    std::map<std::string, Entry> entries_;
    int edition_ = 1;
    BoundedQueue<Made> made_{256};
    Worker worker_;
};

}  // namespace shrapnel::app
