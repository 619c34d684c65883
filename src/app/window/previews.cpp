#include "app/window/previews.hpp"

#include "content/visuals/render.hpp"
#include "platform/media/images.hpp"

namespace shrapnel::app {

namespace {

Bitmap render_map_preview(const content::Level& level) {
    std::vector<Bitmap> images;
    images.reserve(level.visuals.images.size());
    for (const content::Image& image : level.visuals.images)
        images.push_back(platform::decode_image(image.file, image.key).value_or(Bitmap{}));
    return content::render_preview(level, images, ui::Preview::max_size);
}

}  // namespace

const ui::Preview* Previews::of(const std::string& map) {
    return find("map " + map, [this, map] { return library_.open(map); });
}

const ui::Preview* Previews::of(const content::LevelPtr& level) {
    return find(to_hex(level->hash), [level] { return level; });
}

const ui::Preview* Previews::find(const std::string& key,
                                  const std::function<Result<content::LevelPtr>()>& load) {
    Entry& entry = entries_[key];
    if (entry.generation != generation_) {
        entry.generation = generation_;
        executor_->post([this, key, load] {
            Rendered rendered{key, load(), {}};
            if (rendered.level) rendered.bitmap = render_map_preview(**rendered.level);
            rendered_.push(std::move(rendered));
        });
    }
    return entry.preview ? &*entry.preview : nullptr;
}

void Previews::update() {
    constexpr std::size_t most_kept = 200;
    if (entries_.size() > most_kept) {
        for (const auto& [key, entry] : std::exchange(entries_, {})) {
            if (entry.texture) window_.drop_texture(*entry.texture);
        }
    }
    while (const auto rendered = rendered_.pop()) {
        Entry& entry = entries_[rendered->key];
        if (entry.texture) window_.drop_texture(*entry.texture);
        entry.texture.reset();
        if (!rendered->level) {
            entry.preview = {.problem = rendered->level.error()};
        } else if (const auto texture = window_.make_texture(rendered->bitmap, true)) {
            entry.texture = *texture;
            const content::Level& level = **rendered->level;
            entry.preview = {.image = window_.handle(*texture),
                             .size = rendered->bitmap.size,
                             .tiles = level.map->size,
                             .warnings = level.warnings.size(),
                             .has_goals = !level.map->goals.empty(),
                             .has_flags = !level.map->flags.empty()};
        }
    }
}

}  // namespace shrapnel::app
