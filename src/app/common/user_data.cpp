#include "app/common/user_data.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

constexpr std::string_view settings_header = "// shrapnel settings 1";
constexpr std::string_view key_header = "shrapnel key 1";

// Returns the name of the variable that a line of the settings sets, or an empty string.
std::string variable_set_by(std::string_view line) {
    const auto commands = parse_line(line);
    if (!commands || commands->size() != 1 || commands->front().size() < 3) return {};
    return lower_ascii(commands->front()[0]) == "set" ? lower_ascii(commands->front()[1]) : "";
}

}  // namespace

UserData::UserData(const std::string& folder, std::string_view settings_file, Log& log)
    : folders_{folder.empty() ? platform::user_folders() : platform::UserFolders{folder, folder}},
      settings_path_{fmt::format("{}/{}", folders_.config, settings_file)},
      log_{log} {}

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
UserData::~UserData() {
    write_settings();
}

// A missing file reads as an empty one.
Result<std::string> UserData::read_text(const std::string& path) const {
    if (!disk_.exists(path)) return "";
    const auto bytes = disk_.read(path, Console::max_script_bytes);
    if (!bytes) return fail(bytes);
    return decode_text_file(*bytes).map_error([&](const std::string& why) { return path + ": " + why; });
}

// A link's target is replaced and not written through, so that a full disk cannot leave it empty.
bool UserData::save(const std::string& path, std::string_view text) {
    const auto written = disk_.write(platform::follow_links(path), text, Secrecy::open);
    if (!written && !std::exchange(warned_, true))
        log_.warn("{}; changes last only for this run", written.error());
    return written.has_value();
}

void UserData::load_settings(Console& console) {
    const auto text = read_text(settings_path_);
    if (!text && !set_aside(settings_path_, text.error()))
        log_.warn("{}; using the default settings", text.error());
    const std::string lines = text.value_or("");
    std::set<std::string> bad_lines;
    std::string first_damage;
    int number = 0;
    for (const std::string_view line : split_lines(lines)) {
        ++number;
        const auto done = console.run_line(line);
        if (done) continue;
        const std::string error = fmt::format("{}:{}: {}", settings_path_, number, done.error());
        if (read_only_ || !variable_set_by(line).empty()) {
            log_.warn("{}", error);
            continue;
        }
        if (bad_lines.empty()) first_damage = error;
        bad_lines.emplace(line);
    }
    if (!bad_lines.empty()) remove_from_settings(bad_lines, first_damage);
}

// The file is read again, because another process may have changed or mended it meanwhile.
void UserData::remove_from_settings(const std::set<std::string>& bad_lines, const std::string& why) {
    const platform::FolderLock lock{settings_path_};
    const std::string lines = read_text(settings_path_).value_or("");
    std::string good;
    bool damaged = false;
    for (const std::string_view line : split_lines(lines)) {
        const bool bad = bad_lines.contains(std::string{line});
        if (!bad) good += fmt::format("{}\n", line);
        damaged = damaged || bad;
    }
    if (!damaged) return;
    // On a full disk the file stays, since its good lines could not be written back.
    const std::string mended = settings_path_ + ".mended";
    if (disk_.write(mended, good, Secrecy::open) && set_aside(settings_path_, why)) {
        platform::move_regular_file(mended, settings_path_);
    } else {
        disk_.remove(mended);
        log_.warn("{}", why);
    }
}

bool UserData::set_aside(const std::string& path, const std::string& why) {
    std::string aside = path + ".damaged";
    for (int copy = 2; disk_.exists(aside); ++copy) aside = fmt::format("{}.damaged-{}", path, copy);
    const bool moved = !read_only_ && platform::move_regular_file(path, aside);
    if (moved) log_.warn("{}; the damaged file is set aside as {}", why, aside);
    return moved;
}

void UserData::mark_changed(const Variable& variable) {
    unsaved_[std::string{variable.about().name}] = variable.text();
    settings_changed_ = true;
}

void UserData::save_settings() {
    if (std::exchange(settings_changed_, false)) write_settings();
}

// Changes that cannot be written are kept, and go with the next ones.
void UserData::write_settings() {
    if (unsaved_.empty() || read_only_) return;
    const platform::FolderLock lock{settings_path_};
    const auto old = read_text(settings_path_);
    if (!old) return;
    std::string text = old->empty() ? fmt::format("{}\n", settings_header) : "";
    for (const std::string_view line : split_lines(*old)) {
        if (!unsaved_.contains(variable_set_by(line))) text += fmt::format("{}\n", line);
    }
    for (const auto& [name, value] : unsaved_) text += fmt::format("set {} {}\n", name, quote(value));
    if (save(settings_path_, text)) unsaved_.clear();
}

Result<net::KeyPair> UserData::identity(std::string_view owner) {
    const std::string path = fmt::format("{}/{}.key", folders_.data, owner);
    if (const auto unsaved = unsaved_keys_.find(path); unsaved != unsaved_keys_.end()) return unsaved->second;
    net::Key secret = net::Entropy::from_system().key();
    if (!disk_.exists(path)) {
        if (read_only_) return net::KeyPair::from_secret(secret);
        if (const auto made =
                platform::create_secret_file(path, fmt::format("{}\n{}\n", key_header, to_hex(secret)));
            !made) {
            log_.warn("{}; this {} key lasts only for this run", made.error(), owner);
            return unsaved_keys_.emplace(path, net::KeyPair::from_secret(secret)).first->second;
        }
    }
    const auto text = read_text(path);
    if (!text) return fail(text);
    const auto lines = split_lines(*text);
    if (lines.size() < 2 || trim(lines[0]) != key_header || !from_hex(trim(lines[1]), secret)) {
        return fail("{} is damaged or from a newer version; restore it, or move it away to get a new key",
                    path);
    }
    return net::KeyPair::from_secret(secret);
}

void UserData::load_known_servers() {
    const std::string path = folders_.data + "/servers.txt";
    const auto known = read_text(path).and_then([&](const std::string& text) -> Result<client::KnownServers> {
        if (text.empty()) return known_servers_;
        return client::KnownServers::parse(text).map_error(
            [&](const std::string& why) { return path + ": " + why; });
    });
    if (known) known_servers_ = *known;
    if (!known && servers_readable_)
        log_.warn("{}; it is left as it is, and servers are not remembered", known.error());
    servers_readable_ = known.has_value();
}

void UserData::remember(const client::KnownServer& server) {
    const std::string path = folders_.data + "/servers.txt";
    const platform::FolderLock lock{path};
    load_known_servers();
    known_servers_.remember(server);
    if (servers_readable_) save(path, known_servers_.text());
}

}  // namespace shrapnel::app
