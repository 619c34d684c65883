#include "app/common/demo_writer.hpp"

#include "client/demo/pruning.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {
namespace {

using namespace client::demo;

// The map's name comes from the server, so only its letters and digits go into the file's name.
std::string automatic_name(const client::MatchView& match) {
    std::string map = lower_ascii(match.map_name.substr(0, 32));
    std::ranges::replace_if(
        map, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '-');
    return fmt::format("{}_{}_{}", platform::local_time("%Y-%m-%d_%H-%M-%S"),
                       game::mode_names[index_of(match.mode)], map);
}

}  // namespace

Result<> check_demo_name(const std::string& name) {
    if (name != clean_line(name, 64, 200) || name.starts_with('.') ||
        name.find_first_of("/\\:") != std::string::npos)
        return fail(
            R"(a demo's name has up to 64 characters, none of them / \ or :, and does not start with a dot)");
    return {};
}

DemoWriter::DemoWriter(Files& files, std::string folder, const ExecutorFactory& make_executor, Log& log)
    : files_{files},
      folder_{std::move(folder)},
      log_{log},
      executor_{make_executor({.shutdown = ExecutorPolicy::Shutdown::finish_queued})} {}

Recorder::Sink DemoWriter::sink() {
    return [this](Part part) {
        // The last place in the queue is kept for closing the file.
        const bool behind = parts_.size() + 1 >= max_waiting && !std::holds_alternative<Closing>(part);
        if (behind) log_.warn("the disk cannot keep up, so this match's demo ends here");
        if (parts_.push(behind ? Closing{} : std::move(part))) executor_->post([this] { write_next(); });
        return !behind;
    };
}

void DemoWriter::set_cap(std::uint64_t bytes) {
    if (cap_.exchange(bytes) != bytes) executor_->post([this] { prune(); });
}

void DemoWriter::prune() {
    const std::uint64_t cap = cap_;
    if (cap == 0) return;
    for (const std::string& name : prune_demos(files_, folder_, cap))
        log_.info("deleted the old demo {}, to stay within sv_demos_mib", name);
}

void DemoWriter::write_next() {
    const auto part = parts_.pop();
    if (!part) return;
    if (const auto done = write(*part); !done) {
        log_.warn("{}; this match's demo ends here", done.error());
        file_.reset();
    }
    if (recording_ && !file_) prune();
    recording_ = file_ != nullptr;
}

// No demo is ever overwritten.
Result<> DemoWriter::create(const Opening& opening) {
    const std::string name = opening.name.empty() ? automatic_name(opening.header.match) : opening.name;
    path_ = fmt::format("{}/{}{}", folder_, name, demo_extension);
    for (int copy = 2; files_.exists(path_); ++copy)
        path_ = fmt::format("{}/{}-{}{}", folder_, name, copy, demo_extension);
    auto file = files_.create(path_);
    if (!file) return fail(file);
    file_ = std::move(*file);
    written_ = 0;
    log_.info("recording to {}", path_);
    return {};
}

Result<> DemoWriter::write(const Part& part) {
    if (const auto* opening = std::get_if<Opening>(&part)) {
        if (auto created = create(*opening); !created) return created;
    }
    if (!file_) return {};
    const Bytes bytes = pack(part);
    written_ += bytes.size();
    if (written_ > protocol::demo::max_file_bytes)
        return fail("{} has reached the limit of {} MiB", path_, protocol::demo::max_file_bytes >> 20);
    if (auto appended = file_->append(bytes); !appended) return appended;
    if (std::holds_alternative<Closing>(part)) {
        file_.reset();
        log_.info("saved {} ({} KiB)", path_, (written_ + 1023) / 1024);
    }
    return {};
}

}  // namespace shrapnel::app
