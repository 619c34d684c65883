// What is kept between runs: settings, keys and known servers. Several processes may share it, so each
// change is merged, under a lock, into what the file holds at that moment. A failure to save is only a
// warning.
#pragma once

#include <map>
#include <set>

#include "client/session.hpp"
#include "engine/console/console.hpp"
#include "platform/disk.hpp"
#include "platform/folders.hpp"

namespace shrapnel::app {

class UserData final : public client::KnownServerStore {
public:
    // An empty `folder` means the XDG folders.
    UserData(const std::string& folder, std::string_view settings_file, Log& log);
    UserData(const UserData&) = delete;
    UserData& operator=(const UserData&) = delete;
    // Settings that could not be saved get one more try.
    ~UserData() override;

    // From now on no setting or key is saved, and no file is moved.
    void make_read_only() { read_only_ = true; }

    const std::string& settings_path() const { return settings_path_; }
    std::string maps_folder() const { return folders_.data + "/maps"; }
    std::string map_cache_folder() const { return folders_.data + "/map-cache"; }
    std::string database_path() const { return folders_.data + "/shrapnel.db"; }
    std::string runs_folder() const { return folders_.data + "/runs"; }
    std::string demos_folder() const { return folders_.data + "/demos"; }

    // A setting that cannot be used is reported, skipped and left in the file: a later version may know it. A
    // file with other damage is set aside, and what was good in it is kept.
    void load_settings(Console& console);
    // The variable's value is written by the next `save_settings`.
    void mark_changed(const Variable& variable);
    void save_settings();

    // Reads the key pair, and creates it on first use. One that cannot be saved lasts for this run. `owner`
    // is "player" or "server".
    Result<net::KeyPair> identity(std::string_view owner);

    const client::KnownServers& known_servers() const override { return known_servers_; }
    void load_known_servers();
    void remember(const client::KnownServer& server) override;

private:
    Result<std::string> read_text(const std::string& path) const;
    // Renames a damaged file. Returns false if it could not be moved.
    bool set_aside(const std::string& path, const std::string& why);
    bool save(const std::string& path, std::string_view text);
    void write_settings();
    void remove_from_settings(const std::set<std::string>& bad_lines, const std::string& why);

    platform::Disk disk_;
    platform::UserFolders folders_;
    std::string settings_path_;
    Log& log_;
    std::map<std::string, std::string> unsaved_;
    bool settings_changed_ = false;
    std::map<std::string, net::KeyPair> unsaved_keys_;
    client::KnownServers known_servers_;
    bool servers_readable_ = true;
    bool read_only_ = false;
    bool warned_ = false;
};

}  // namespace shrapnel::app
