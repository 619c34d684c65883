// What is kept between runs: settings, keys and known servers. Several processes may share it, so each
// change is merged into what the file holds at that moment. A failure to save is only a warning.
#pragma once

#include <map>

#include "client/session.hpp"
#include "engine/console/console.hpp"
#include "platform/disk.hpp"

namespace shrapnel::app {

class UserData final : public client::KnownServerStore {
public:
    // An empty `folder` means the XDG folders.
    UserData(const std::string& folder, std::string_view settings_file, Log& log);

    std::string maps_folder() const { return folders_.data + "/maps"; }
    std::string map_cache_folder() const { return folders_.data + "/map-cache"; }
    std::string database_path() const { return folders_.data + "/shrapnel.db"; }
    std::string demos_folder() const { return folders_.data + "/demos"; }

    // A setting that cannot be used is reported, skipped and left in the file: a later version may know it. A
    // file with other damage is set aside, and what was good in it is kept.
    void load_settings(Console& console);
    // The variable's value is written by the next `save_settings`.
    void mark_changed(const Variable& variable);
    void save_settings();

    // Reads the key pair, and creates it on first use. `owner` is "player" or "server".
    Result<net::KeyPair> identity(std::string_view owner);

    const client::KnownServers& known_servers() const override { return known_servers_; }
    void load_known_servers();
    void remember(const client::KnownServer& server) override;

private:
    Result<std::string> read_text(const std::string& path) const;
    // Renames a damaged file. Returns false if it could not be moved.
    bool set_aside(const std::string& path, const std::string& why);
    void save(const std::string& path, std::string_view text);

    platform::Disk disk_;
    platform::UserFolders folders_;
    std::string settings_path_;
    Log& log_;
    std::map<std::string, std::string> unsaved_;
    client::KnownServers known_servers_;
    bool servers_readable_ = true;
    bool warned_ = false;
};

}  // namespace shrapnel::app
