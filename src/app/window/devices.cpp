#include "app/window/devices.hpp"

#include "platform/folders.hpp"

namespace shrapnel::app {
namespace {

ui::FontData read_fonts(const Files& files) {
    constexpr std::size_t max_font_bytes = 32 << 20;
    const auto read = [&](const std::string& path) { return files.read(path, max_font_bytes).value_or(""); };
    const platform::FontFiles paths = platform::find_fonts();
    return {read(paths.regular), read(paths.bold), read(paths.mono), read(paths.cjk)};
}

}  // namespace

Result<Devices> Devices::open(Context& context) {
    ui::FontData fonts = read_fonts(context.disk);
    if (fonts.regular.empty())
        context.log.warn("the font DejaVu Sans is missing, so text is coarse and has only Latin letters");
    auto theme = std::make_unique<ui::Theme>(std::move(fonts));
    auto window = platform::Window::open(context.assets + "/sprites/icon.png");
    if (!window) return fail(window);
    auto audio = std::make_unique<platform::AudioDevice>(context.log);
    const auto art = ui::load_art(*window, *audio, context.assets);
    if (!art) return fail(art);
    return Devices{
        .theme = std::move(theme), .window = std::move(*window), .audio = std::move(audio), .art = *art};
}

void Devices::reload_fonts(const Files& files) const {
    theme->replace_fonts(read_fonts(files));
}

}  // namespace shrapnel::app
