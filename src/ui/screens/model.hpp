// The read-only state that the screens show. A screen changes nothing itself, but asks for console commands
// to be run.
#pragma once

#include <functional>

#include "client/client.hpp"
#include "client/demo/playback.hpp"
#include "client/demo/summary.hpp"
#include "client/joining/server_list.hpp"
#include "content/saved_run.hpp"
#include "engine/console/console.hpp"
#include "engine/measure/frame_timer.hpp"
#include "ui/rebinding.hpp"
#include "ui/settings.hpp"
#include "ui/share_address.hpp"
#include "ui/world/art.hpp"
#include "ui/world/camera.hpp"
#include "ui/world/threats.hpp"

namespace shrapnel::ui {

struct Preview {
    static constexpr Point max_size{300, 188};
    void* image = nullptr;  // The ImGui texture id.
    Point size{};
    Point tiles{};
    std::size_t warnings = 0;
    bool has_goals = false;
    bool has_flags = false;
    std::string problem{};  // Why the map cannot be played. If this is set, the other fields are not.
};

struct BanView {
    std::string target;  // What `unban` takes.
    std::string description;
};

struct Model {
    Time now;
    const InputState& input;
    const Console& console;
    const Settings& settings;
    const std::vector<std::string>& maps;
    const std::vector<ShareAddress>& addresses;
    KeyLabel key_label;

    bool has_lobby = true;  // A web page does the lobby's job itself.
    bool hosting = false;
    std::optional<std::uint16_t> hosting_port{};  // A private game has none.
    std::string server_key{};                     // The fingerprint of the hosted server's key.
    std::span<const BanView> bans{};              // Filled only once Requests::wants_bans has asked for them.
    std::string server{};  // The last address joined. It is empty for the player's own server.
    const client::Client* client = nullptr;
    bool looking_up = false;
    std::string retrying{};  // Why the connection was lost, while it is being made again.
    client::MigrationView migration{};
    const client::Scene* scene = nullptr;
    const Camera* camera = nullptr;  // Set whenever `scene` is.
    std::span<const Threat> threats{};
    const client::demo::Playback* demo = nullptr;  // Set instead of `client` while a demo plays.
    // The files are read only once this has been called. Its result lasts until the next call.
    std::function<std::span<const client::demo::ListedDemo>()> demos = [] {
        return std::span<const client::demo::ListedDemo>{};
    };
    std::span<const client::Listing> servers{};
    std::span<const game::Run> saved_runs{};  // The newest first. Not kept up to date during a match.
    content::BestRuns best_runs{};
    void* mode_pictures = nullptr;                  // The ImGui texture id of Sheet::modes.
    std::function<std::string()> invite = nullptr;  // Makes the link. Set while others can join.
    PortMappingStatus router{};
    std::string why_no_browsers{};  // Empty if the addresses have browser links.
    std::string_view firewall_notice{};
    std::optional<bool> opens_links{};  // Empty unless the game itself can register for links.
    // `preview_of` takes a map's name or path, and `own_preview` is of the client's map. Both give null while
    // the preview is being rendered.
    std::function<const Preview*(const std::string&)> preview_of = [](const std::string&) { return nullptr; };
    const Preview* own_preview = nullptr;
    bool recording = false;
    std::span<const FrameTimes> server_frames{};  // The oldest first.
    // If set, it is told of each text and button that is drawn, with its centre in ImGui's coordinates.
    std::function<void(std::string_view, Vec2f)> on_text = nullptr;

    static constexpr std::size_t frames_plotted = 200;
};

}  // namespace shrapnel::ui
