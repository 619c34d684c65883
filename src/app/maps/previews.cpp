#include "app/maps/previews.hpp"

#include "content/visuals/render.hpp"
#include "platform/media/images.hpp"

namespace shrapnel::app {

namespace {

Bitmap picture_of(const content::Level& level) {
    std::vector<Bitmap> images;
    images.reserve(level.visuals.images.size());
    for (const content::Image& image : level.visuals.images)
        images.push_back(platform::decode_image(image.file, image.key).value_or(Bitmap{}));
    return content::render_preview(level, images, ui::Preview::room);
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
    if (std::exchange(entry.edition, edition_) != edition_) {
        worker_.post([this, key, load] {
            Made made{key, load(), {}};
            if (made.level) made.bitmap = picture_of(**made.level);
            made_.push(std::move(made));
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
    while (const auto made = made_.pop()) {
        Entry& entry = entries_[made->key];
        if (const auto old = std::exchange(entry.texture, std::nullopt)) window_.drop_texture(*old);
        if (!made->level) {
            entry.preview = {.problem = made->level.error()};
        } else if (const auto texture = window_.make_texture(made->bitmap, true)) {
            entry.texture = *texture;
            entry.preview = {window_.handle(*texture), made->bitmap.size, (*made->level)->map->size,
                             (*made->level)->warnings.size()};
        }
    }
}

}  // namespace shrapnel::app
