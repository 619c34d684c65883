#include "app/web/browser_client.hpp"

#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "platform/web/page_input.hpp"

namespace shrapnel::app {
namespace {

// A page cannot host, reach another server, keep demos, read the user's files or shape its own window.
constexpr std::array absent_in_a_browser{
    "host",        "play",        "connect",       "reconnect",     "trust",
    "favourite",   "unfavourite", "quit",          "exec",          "secret",
    "record",      "stop",        "demos",         "demo",          "demo_pause",
    "demo_seek",   "demo_speed",  "cl_favourites", "cl_record",     "vid_vsync",
    "vid_width",   "vid_height",  "vid_maximised", "cl_perf_graph", "vid_hold_pointer",
    "cl_can_host", "end_game"};

}  // namespace

void BrowserClient::BrowserLog::write(LogLevel level, std::string_view line) {
    if (level != LogLevel::debug) fmt::print("{}\n", line);
}

// The page puts the files into these two folders of the module's file system.
BrowserClient::BrowserClient(std::string server, const std::string& socket_url)
    : server_{std::move(server)},
      context_{"/assets", "/home/player", "settings.cfg", log_},
      network_{socket_url, [this] { update(); }},
      client_{
          context_, {.network = network_, .make_executor = InlineExecutor::make, .in_page = true}, figures_} {
    context_.console.add({&rcon_password_});
    for (const char* name : absent_in_a_browser) context_.console.remove(name);
}

std::string BrowserClient::start(bool touch_screen) {
    // A phone needs larger text. A size that the player has saved replaces this.
    if (touch_screen) context_.console.variable("ui_scale")->set("150");
    // A browser goes to fullscreen only in answer to a click or a key, so the saved value is not used.
    if (const auto failure = context_.config.load({.commands = {{"set", "vid_fullscreen", "0"}}}))
        return failure->message;
    platform::read_keys_only_from("#game");
    auto window = GameWindow::open(context_, client_);
    if (!window) return window.error();
    window_ = std::move(*window);
    if (touch_screen) platform::assume_touch_screen();
    return "";
}

std::string BrowserClient::set(const std::string& variable, const std::string& value) {
    const auto done = context_.console.run({"set", variable, value});
    return done ? "" : done.error();
}

void BrowserClient::join() {
    if (reconnection_) return;
    last_reason_ = {};
    reconnection_.emplace(platform::now());
    connect();
}

void BrowserClient::connect() {
    network_.host_socket().open();
    if (const auto begun = client_.connection().connect(server_); !begun) {
        last_reason_ = {.message = begun.error()};
        stop_connecting();
    }
}

void BrowserClient::leave() {
    client_.connection().disconnect();
    stop_connecting();
    context_.user_data.save_settings();
}

void BrowserClient::stop_connecting() {
    if (reconnection_) figures_.reconnects += reconnection_->reconnects();
    reconnection_.reset();
    network_.close_all();
}

bool BrowserClient::is_joined() {
    return client_.connection().session().joined_at().has_value();
}

void BrowserClient::update() {
    using Step = client::Reconnection::Step;
    PlayerConnection& connection = client_.connection();
    if (!reconnection_) return;
    if (!connection.connected()) {  // The player has left by the menu or the console.
        stop_connecting();
        return;
    }

    client::Reconnection& reconnection = *reconnection_;
    const Step step = reconnection.update(platform::now(), network_.host_socket().status(), is_joined());
    if (step == Step::replace_socket) network_.host_socket().open();
    if (step == Step::end_session) {
        connection.with_client([](client::Client& client) {
            client.end(platform::now(), client::DisconnectReason::timed_out());
        });
    }
    connection.update();
    follow_host(reconnection);
    const Time now = platform::now();
    if (const auto reason = connection.poll(now)) handle_disconnect(now, *reason);
}

void BrowserClient::follow_host(client::Reconnection& reconnection) {
    client_.connection().with_client([&](const client::Client& client) {
        const Time now = platform::now();
        const client::SuccessorPath* path = client.follower().path();
        if (network_.set_host(client.host_address())) reconnection.change_socket(now);
        network_.set_successor(now, path ? &path->server() : nullptr);
    });
}

void BrowserClient::handle_disconnect(Time now, const client::DisconnectReason& reason) {
    if (reconnection_ && reconnection_->should_rejoin(now, reason)) {
        connect();
        return;
    }
    last_reason_ = reason.kind == client::DisconnectReason::Kind::no_answer
                       ? client::DisconnectReason::no_websocket(server_)
                       : reason;
    stop_connecting();
    if (reason.kind == client::DisconnectReason::Kind::no_answer) network_.set_host(PageNetwork::home);
}

void BrowserClient::frame() {
    update();
    window_->frame(platform::now());
}

PageStatus BrowserClient::status() {
    const char* phase = "idle";
    if (reconnection_) phase = reconnection_->rejoining() ? "rejoining" : "joining";
    if (is_joined()) phase = "playing";
    bool has_map = false;
    client_.connection().with_client(
        [&](const client::Client& client) { has_map = client.level() != nullptr; });
    return {.phase = phase,
            .reason = last_reason_.message,
            .needs_password = last_reason_.kind == client::DisconnectReason::Kind::needs_password,
            .needs_reload = last_reason_.kind == client::DisconnectReason::Kind::other_version,
            .name = *client_.settings().name,
            .has_map = has_map,
            .fullscreen = *client_.ui_settings().fullscreen,
            .typing = window_->is_typing(),
            .needs_cjk_font = window_->needs_cjk_font(),
            .missing_music = window_->music().missing_file()};
}

std::string BrowserClient::report() {
    ClientFigures so_far = figures_;
    if (reconnection_) so_far.reconnects += reconnection_->reconnects();
    client_.connection().with_driver([&](const ClientDriver* driver) {
        if (driver) driver->add_to(so_far);
    });
    nlohmann::ordered_json object{{"transport", so_far.transport}};
    so_far.add_to(object);
    return object.dump();
}

}  // namespace shrapnel::app
