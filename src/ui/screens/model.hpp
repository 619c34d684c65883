// What the screens are shown of the program. They change nothing themselves: they ask for commands.
#pragma once

#include <functional>

#include "client/client.hpp"
#include "client/demo/playback.hpp"
#include "client/joining/server_list.hpp"
#include "engine/console/console.hpp"
#include "ui/settings.hpp"
#include "ui/share_address.hpp"
#include "ui/world/art.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

using KeyLabel = std::function<std::string(Key)>;

struct Preview {
    static constexpr Point room{300, 188};
    void* image = nullptr;  // As ImGui calls it.
    Point size{};
    Point tiles{};
    std::size_t warnings = 0;
    std::string problem{};  // Why it cannot be played, in place of all else.
};

struct Model {
    Time now;
    const InputState& input;
    const Console& console;
    const Settings& settings;
    const std::vector<std::string>& maps;
    const std::vector<ShareAddress>& addresses;
    KeyLabel key_label;

    std::optional<std::uint16_t> hosting_port{};
    std::string server{};  // Where the last connection went; empty for the own server.
    const client::Client* client = nullptr;
    bool looking_up = false;
    const client::Scene* scene = nullptr;
    const Camera* camera = nullptr;                // With the scene.
    const client::demo::Playback* demo = nullptr;  // In place of the client.
    std::span<const std::string> demos{};
    std::span<const client::Listing> servers{};
    RouterNews router{};
    // Of a map by its name or path, and of the client's. Null while it is being made.
    std::function<const Preview*(const std::string&)> preview_of = [](const std::string&) { return nullptr; };
    const Preview* own_preview = nullptr;
    bool recording = false;
    std::span<const FrameTimes> server_frames{};  // The oldest first.

    static constexpr std::size_t frames_plotted = 200;
};

}  // namespace shrapnel::ui
