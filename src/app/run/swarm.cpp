// --swarm: many headless clients in one process, as a load test.
#include <deque>
#include <memory>
#include <queue>
#include <utility>

#include "app/common/version.hpp"
#include "app/run/run.hpp"
#include "client/load_bot.hpp"
#include "client/retry.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/native/process.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {
namespace {

// This stays well within a server's rate limit for handshakes.
constexpr Duration join_interval = 4ms;
constexpr Duration max_join_backlog = 100ms;

// This many members also compute the scene that a screen would show, which the figures for hits need.
constexpr int members_with_scenes = 16;

class Swarm {
public:
    Swarm(Program& program, const net::Invite& invite, std::vector<net::Address> addresses)
        : program_{program},
          server_{invite.endpoints.front()},
          invited_key_{invite.key},
          addresses_{std::move(addresses)} {}
    Swarm(const Swarm&) = delete;
    Swarm& operator=(const Swarm&) = delete;
    ~Swarm() {
        for (Member& member : members_) member.driver->finish(platform::now(), program_.report.client);
    }

    void add(Time now) {
        const auto number = static_cast<int>(members_.size()) + 1;
        const int seed = *program_.host.settings().seed;
        Member& member = members_.emplace_back();
        member.number = number;
        member.identity = net::KeyPair::from_secret(entropy_.key());
        member.load_bot =
            client::LoadBot{seed >= 0 ? std::uint64_t{game::max_players} * seed + number : entropy_.number()};
        dial(now, member);
        schedule_.emplace(now, &member);
    }

    void say(const std::string& text) {
        for (Member& member : members_) member.driver->client().say(text);
    }

    // Returns when to call it again.
    Time update() {
        const Time start = platform::now();
        for (Batch batch = take_due(start); !batch.empty(); batch = take_due(start)) {
            prefetch_members(batch);
            for (Member* member : batch) {
                update(platform::now(), *member);
                if (!member->ended) schedule_.emplace(member->due, member);
            }
        }
        const Time now = platform::now();
        const Time next = schedule_.empty() ? Time::max() : schedule_.top().first;
        // Waking for each member alone would cost more than its update.
        return std::clamp(next, now + 1ms, now + join_interval);
    }

    std::size_t size() const { return members_.size(); }
    // The time by which every member had either joined or failed to. Empty until then.
    std::optional<Time> settled_since() const {
        return settled_ == program_.options.swarm ? std::optional{last_settled_} : std::nullopt;
    }
    bool all_ended() const { return ended_ == program_.options.swarm; }
    const Outcome& failure() const { return failure_; }

private:
    struct Member {
        int number = 0;
        net::KeyPair identity{};
        client::LoadBot load_bot{0};
        std::unique_ptr<ClientDriver> driver{};
        client::Retry retry{client::Retry::After::restart_or_overload};
        bool awaits_retry = false;
        bool has_sent_ready = false;
        Time due{};
        bool settled = false;
        bool ended = false;
    };

    using Batch = BoundedList<Member*, 8>;

    Batch take_due(Time now) {
        Batch batch;
        for (; batch.size() < Batch::capacity && !schedule_.empty() && schedule_.top().first <= now;
             schedule_.pop())
            batch.push_back(schedule_.top().second);
        return batch;
    }

    // A swarm does not fit the CPU's cache, and would spend most of its time waiting for memory. So the state
    // of a batch is requested at once, in several passes, because a pointer can only be followed once it is
    // loaded.
    static void prefetch_members(const Batch& batch) {
        for (const Member* member : batch) prefetch_object(*member);
        for (const Member* member : batch) member->driver->prefetch();
        for (const Member* member : batch) {
            if (const auto* netcode = member->driver->client().netcode()) netcode->prefetch();
        }
        for (const Member* member : batch) {
            if (const auto* netcode = member->driver->client().netcode()) netcode->prefetch_lists();
        }
    }

    void dial(Time now, Member& member) {
        const std::string suffix = std::to_string(member.number);
        protocol::Profile profile = program_.client.settings().profile();
        profile.name = clean_line(profile.name, protocol::max_name_characters - suffix.size(),
                                  protocol::max_name_bytes - suffix.size()) +
                       suffix;
        profile.color = static_cast<std::uint8_t>(member.number % protocol::colors);
        client::Setup setup{.version = version(),
                            .identity = member.identity,
                            .entropy = entropy_.fork(),
                            .server = server_,
                            .profile = profile,
                            .password = *program_.client.settings().password,
                            .maps = {.library = &program_.context.library},
                            .log = &program_.context.log,
                            .headless = member.number > members_with_scenes,
                            .invited_key = invited_key_,
                            .unattended = true};
        const auto open = [with_sdl = *program_.net_settings.transport ==
                                      "sdl"](std::vector<net::Address>& candidates) {
            return open_client_sockets(candidates, with_sdl);
        };
        const auto lost = std::exchange(
            member.driver,
            std::make_unique<ClientDriver>(now, std::move(setup), known_lookup(addresses_), open));
        if (lost) member.driver->take_over_from(*lost);
        member.driver->set_fake_link(program_.client.settings().fake_link());
        member.driver->client().set_ready(true);
        member.driver->client().set_input_delay(*program_.client.settings().input_delay);
    }

    // The server clears the ready marks each time that it goes back to the room.
    static void stay_ready(Member& member) {
        client::Client& client = member.driver->client();
        const auto& match = client.lobby().match;
        const bool in_room = match && match->phase == protocol::Phase::room;
        if (in_room && !member.has_sent_ready) client.set_ready(true);
        member.has_sent_ready = in_room;
    }

    void update(Time now, Member& member) {
        if (std::exchange(member.awaits_retry, false)) dial(now, member);
        client::Client& client = member.driver->client();
        if (const auto controls = member.load_bot.think(now, client)) client.controls().set(*controls);
        stay_ready(member);
        member.driver->update(now);
        member.due = member.driver->next_update(now);
        if (client.lobby().match && member.retry.note_joined()) ++program_.report.client.reconnects;
        if (const auto& reason = client.disconnect_reason()) retry_or_end(now, member, *reason);
        if (!member.settled && (client.lobby().match || member.ended)) settle(now, member);
    }

    // After a restart the members come back one by one, as they first joined.
    void retry_or_end(Time now, Member& member, const client::DisconnectReason& reason) {
        const bool is_first = !member.retry.loss();
        if (member.retry.should_retry(now, reason)) {
            const bool has_restarted = is_first && member.retry.loss();
            member.awaits_retry = true;
            member.due = now + (has_restarted ? member.number * join_interval : client::Retry::min_interval);
            return;
        }
        member.ended = true;
        ++ended_;
        if (!failure_) failure_ = {reason.message};
    }

    void settle(Time now, Member& member) {
        member.settled = true;
        last_settled_ = now;
        const auto& match = member.driver->client().lobby().match;
        const auto key = member.driver->client().server_key();
        if (++settled_ == 1 && match && key)
            client::remember_unless_key_changed(program_.context.user_data,
                                                {server_, *key, match->server_name}, program_.context.log);
        if (settled_ == program_.options.swarm) {
            program_.context.log.info(
                "{} of {} joined {}",
                std::ranges::count_if(members_,
                                      [](const Member& each) { return each.driver->client().joined(); }),
                settled_, server_.text());
        }
    }

    Program& program_;
    net::Endpoint server_;
    std::optional<net::Fingerprint> invited_key_;
    std::vector<net::Address> addresses_;
    net::Entropy entropy_ = net::Entropy::from_system();
    std::deque<Member> members_;
    // When each member that has not ended is due, the earliest on top.
    using Due = std::pair<Time, Member*>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> schedule_;
    int settled_ = 0;
    int ended_ = 0;
    Time last_settled_;
    Outcome failure_;
};

Result<std::vector<net::Address>> wait_for_lookup(const Program& program, const net::Endpoint& server) {
    const auto lookup = platform::look_up(server);
    std::optional<Result<std::vector<net::Address>>> answer;
    wait_in_slices(client::Client::join_timeout, [&](Duration slice) {
        answer = lookup->poll();
        if (!answer) platform::sleep_until(platform::now() + slice);
        return answer || program.should_stop();
    });
    if (answer) return *answer;
    return tl::unexpected{client::DisconnectReason::lookup_too_slow(server).message};
}

// A name that cannot be resolved is an error only if no other can.
Result<std::vector<net::Address>> addresses_of(const Program& program, const net::Invite& invite) {
    std::vector<net::Address> all;
    Result<std::vector<net::Address>> last;
    for (const net::Endpoint& endpoint : invite.endpoints) {
        last = wait_for_lookup(program, endpoint);
        if (last) all.insert(all.end(), last->begin(), last->end());
    }
    return all.empty() ? last : all;
}

}  // namespace

// After a failure the other members play on to the end of --duration, so that the report still describes the
// load.
Outcome run_swarm(Program& program) {
    Context& context = program.context;
    // SDL_net aborts the process on a descriptor of 1,024 or more.
    constexpr int max_on_sdl = 1000;
    const Options& options = program.options;
    if (*program.net_settings.transport == "sdl" && options.swarm > max_on_sdl) {
        return Failure{fmt::format("SDL_net cannot drive more than {} clients", max_on_sdl),
                       Failure::bad_usage};
    }
    platform::raise_open_file_limit();
    context.user_data.load_known_servers();
    const net::Invite invite = net::parse_invite(options.connect.value_or("")).value();
    const auto addresses = addresses_of(program, invite);
    if (!addresses) return Failure{addresses.error()};

    Swarm swarm{program, invite, *addresses};
    context.console.add({"say", "TEXT", "", 1, Command::any, [&](Arguments arguments) {
                             swarm.say(join(arguments, " "));
                             return Result<>{};
                         }});
    for (Time next_join = platform::now(); std::ssize(swarm) < options.swarm && !program.should_stop();) {
        if (platform::now() >= next_join) {
            swarm.add(platform::now());
            // After a stall, the joins that were due must not all come at once.
            next_join = std::max(next_join + join_interval, platform::now() - max_join_backlog);
        }
        platform::sleep_until(std::min(swarm.update(), next_join));
    }
    if (auto failure = context.config.run_launch_commands()) return failure;
    while (!program.should_stop() && !swarm.all_ended()) {
        const auto settled = swarm.settled_since();
        if (settled && (options.duration ? platform::now() >= *settled + *options.duration
                                         : swarm.failure().has_value()))
            break;
        platform::sleep_until(swarm.update());
    }
    return swarm.failure();
}

}  // namespace shrapnel::app
