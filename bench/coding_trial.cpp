// What other codings of a player's move and turn would cost, in bits, among 64 swarm clients on pit.
#include <cmath>
#include <cstdio>
#include <map>

#include "support/arena.hpp"

namespace shrapnel {
namespace {

std::size_t bits_of(Point offset, int order) {
    net::BitCounter counter;
    if (counter.more(offset != Point{})) protocol::offset_field(counter, offset, order);
    return counter.bit_count();
}

// The least that any coder could spend which knew how often each value comes.
class Entropy {
public:
    void add(Point value) { ++counts_[{value.x, value.y}]; }
    double bits(double total) const {
        double sum = 0;
        for (const auto& [value, count] : counts_) sum -= count / total * std::log2(count / total);
        return sum;
    }

private:
    std::map<std::pair<int, int>, double> counts_;
};

// Dead reckoning expects a player to go on as in the frame before the baseline. For the client to know that
// step, it must be sent too unless the baseline is the last frame.
void try_codings(std::size_t age) {
    test::Arena arena{{.map = "pit", .variables = {{"sv_max_players", "64"}}}};
    for (int guest = 0; guest < 64; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    arena.run_for(5s);
    std::map<game::ActorId, std::vector<protocol::ActorState>> tracks;
    arena.after_frame = [&] {
        for (const auto& actor : arena.snapshot_history().latest().actors)
            tracks[actor.id].push_back(actor.state);
    };
    arena.run_for(30s);

    double count = 0;
    double plain = 0;
    double reckoned = 0;
    double turns = 0;
    Entropy move_entropy;
    Entropy turn_entropy;
    const auto frames = static_cast<std::int32_t>(age);
    for (const auto& [id, track] : tracks) {
        for (std::size_t now = age + 1; now < track.size(); ++now) {
            ++count;
            const Point move = track[now].position - track[now - age].position;
            const Point step_then = track[now - age].position - track[now - age - 1].position;
            const Point step_now = track[now].position - track[now - 1].position;
            plain += static_cast<double>(bits_of(move, age > 2 ? 5 : 3));
            reckoned += static_cast<double>(
                bits_of(move - Point{step_then.x * frames, step_then.y * frames}, age > 2 ? 4 : 2));
            if (age > 1)
                reckoned +=
                    static_cast<double>(bits_of(step_now - Point{move.x / frames, move.y / frames}, 2));
            move_entropy.add(move);

            std::int32_t turn = ((track[now].aim - track[now - age].aim + 128) & 255) - 128;
            net::BitCounter counter;
            if (counter.more(turn != 0)) counter.signed_small(turn, 3, 128);
            turns += static_cast<double>(counter.bit_count());
            turn_entropy.add({turn, 0});
        }
    }
    fmt::print(
        "baseline {} old: move {:.1f}, dead reckoned {:.1f}, its entropy {:.1f}; turn {:.1f}, its entropy "
        "{:.1f}\n",
        age, plain / count, reckoned / count, move_entropy.bits(count), turns / count,
        turn_entropy.bits(count));
}

}  // namespace
}  // namespace shrapnel

int main() try {
    for (const std::size_t age : {1, 2, 4}) shrapnel::try_codings(age);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
