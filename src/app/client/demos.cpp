#include "app/client/demos.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

using client::demo::Playback;
using client::demo::Recorder;

tl::unexpected<std::string> none_playing() {
    return fail("no demo is playing");
}

// Parses seconds, with or without minutes before a colon and up to three decimals.
std::optional<Duration> parse_time(std::string_view text) {
    const auto around_point = split(text, '.');
    const auto parts = split(around_point[0], ':');
    const auto digits = [](std::string_view word) {
        return word.size() > 7 || word.starts_with('-') ? std::nullopt : parse_integer(word);
    };
    const auto minutes = parts.size() == 2 ? digits(parts[0]) : 0;
    const auto seconds = digits(parts.back());
    const auto ms =
        around_point.size() == 2 ? digits((std::string{around_point[1]} + "000").substr(0, 3)) : 0;
    if (parts.size() > 2 || around_point.size() > 2 || !minutes || !seconds || !ms) return std::nullopt;
    return *minutes * 1min + *seconds * 1s + *ms * 1ms;
}

std::string facts_line(const client::demo::ListedDemo& demo) {
    if (!demo.summary) return "still being read; ask again in a moment";
    std::string note = demo.summary->cut_short ? "cut short" : demo.summary->problem;
    if (demo.recording) note = "being recorded";
    const std::string facts = describe(*demo.summary, ", ");
    return facts.empty() || note.empty() ? facts + note : fmt::format("{} ({})", facts, note);
}

}  // namespace

Demos::Demos(Context& context, const ClientEnvironment& environment, PlayerConnection& connection)
    : context_{context},
      environment_{environment},
      connection_{connection},
      folder_{context.disk, context.user_data.demos_folder(), environment.make_executor} {
    add_commands();
    if (!environment.in_page) add_folder_commands();
}

void Demos::add_commands() {
    Console& console = context_.console;
    console.add({"record", "[NAME]", "Records a demo of the rest of this match, or outside one, of the next.",
                 0, 1, [this](Arguments arguments) { return record(arguments); }});
    console.add({"stop", "", "Ends the recording of this match, or the demo that is playing.", 0, 0,
                 [this](Arguments) {
                     if (!playback_) return with_recorder([](Recorder& recorder) { recorder.stop(); });
                     close();
                     return Result<>{};
                 }});
    console.add({"demos", "", "Lists the demos in your folder, with their mode, map, length and result.", 0,
                 0, [this](Arguments) { return list(); }});
    console.add({"demo", "NAME|FILE", "Leaves any server and plays a demo.", 1, 1,
                 [this](Arguments arguments) { return play(arguments[0]); },
                 [this] { return folder_.names(); }});
    console.add({"demo_pause", "", "Pauses the demo, or lets it go on.", 0, 0, [this](Arguments) -> Result<> {
                     if (!playback_) return none_playing();
                     playback_->set_paused(!playback_->paused());
                     return {};
                 }});
    console.add({"demo_seek", "TIME",
                 "Goes to a time such as 75 or 1:15, or with + or - that far on or back.", 1, 1,
                 [this](Arguments arguments) { return seek(arguments[0]); }});
    console.add({"demo_speed", "PERCENT", "Sets the demo's speed, from 12 to 800 percent.", 1, 1,
                 [this](Arguments arguments) { return set_speed(arguments[0]); }});
}

// A demo that is playing is in memory, so it plays on when its file is renamed or deleted.
void Demos::add_folder_commands() {
    const auto names = [this] { return folder_.names(); };
    context_.console.add({"demo_rename", "NAME NEW_NAME", "Renames a demo in your folder.", 2, 2,
                          [this](Arguments arguments) -> Result<> {
                              const auto name = folder_.rename(arguments[0], arguments[1]);
                              if (!name) return fail(name);
                              context_.log.answer(R"(renamed the demo "{}" to "{}")", arguments[0], *name);
                              return {};
                          },
                          names});
    context_.console.add({"demo_delete", "NAME", "Deletes a demo from your folder, for good.", 1, 1,
                          [this](Arguments arguments) {
                              auto erased = folder_.erase(arguments[0]);
                              if (erased) context_.log.answer("deleted the demo \"{}\"", arguments[0]);
                              return erased;
                          },
                          names});
}

Result<> Demos::list() {
    // A window or a connection is served by this thread, and must not be held up for long.
    const bool is_idle = environment_.headless && !connection_.connected() && !environment_.is_hosting();
    const auto demos = folder_.list_within(is_idle ? 3000ms : 100ms);
    context_.log.answer("{} in {}", demos.size(), context_.user_data.demos_folder());
    for (const client::demo::ListedDemo& demo : demos)
        context_.log.answer("{}: {}", without_controls(demo.name), facts_line(demo));
    return {};
}

// A host records the whole match on the server. Any other player records what their client sees.
Result<> Demos::with_recorder(const std::function<void(Recorder&)>& use) {
    if (environment_.is_hosting() && !connection_.recording())
        return environment_.local_server->with_recorder(use);
    connection_.with_recorder(use);
    return {};
}

Result<> Demos::record(Arguments arguments) {
    std::string name = arguments.empty() ? "" : arguments[0];
    if (name.ends_with(demo_extension)) name.resize(name.size() - demo_extension.size());
    return check_demo_name(name).and_then(
        [&] { return with_recorder([name](Recorder& recorder) { recorder.record(name); }); });
}

Result<> Demos::play(const std::string& name_or_path) {
    if (environment_.headless) return fail("playing a demo needs a window");
    std::string path = fmt::format("{}/{}", context_.user_data.demos_folder(), name_or_path);
    if (!path.ends_with(demo_extension) || context_.disk.exists(path + std::string{demo_extension}))
        path += demo_extension;
    if (!context_.disk.exists(path)) path = context_.console.locate(name_or_path);
    if (!context_.disk.exists(path)) return fail("there is no demo \"{}\"; demos lists them", name_or_path);
    auto file = context_.disk.read(path, protocol::demo::max_file_bytes);
    if (!file) return fail(file);
    auto opened = Playback::open(std::move(*file));
    if (!opened) return fail("{}: {}", path, opened.error());

    connection_.disconnect();
    playback_ = std::make_unique<Playback>(std::move(*opened));
    context_.log.info("playing {}: {:.0f} s{}", path, seconds_in(playback_->length()),
                      playback_->cut_short() ? ", up to where it was cut short" : "");
    return {};
}

Result<> Demos::seek(const std::string& time) {
    if (!playback_) return none_playing();
    const bool relative = time.starts_with('+') || time.starts_with('-');
    const auto parsed = parse_time(std::string_view{time}.substr(relative ? 1 : 0));
    if (!parsed) return fail("the time must be like 75, 1:15, +10 or -2.5");
    playback_->seek((relative ? playback_->position() : Duration{}) +
                    (time.starts_with('-') ? -*parsed : *parsed));
    return {};
}

Result<> Demos::set_speed(const std::string& percent) {
    if (!playback_) return none_playing();
    const std::int64_t number = parse_integer(percent).value_or(0);
    if (number < 12 || number > 800) return fail("the speed must be a whole number from 12 to 800");
    playback_->set_speed(static_cast<double>(number) / 100);
    return {};
}

}  // namespace shrapnel::app
