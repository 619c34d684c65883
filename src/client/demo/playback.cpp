#include "client/demo/playback.hpp"

#include <algorithm>

#include "client/rollback/rollback_demo.hpp"

namespace shrapnel::client::demo {
namespace {

constexpr game::ActorId nobody{UINT16_MAX};

void blend_actors(Scene& scene, const Scene& next, float fraction) {
    for (SceneActor& actor : scene.others) {
        const auto later = std::ranges::lower_bound(next.others, actor.id, {}, &SceneActor::id);
        if (later == next.others.end() || later->id != actor.id || later->alive() != actor.alive()) continue;
        actor.position = blend_position(actor.position, later->position, fraction);
        actor.aim =
            actor.aim + static_cast<std::int32_t>(static_cast<float>(later->aim - actor.aim) * fraction);
    }
}

// Returns the bullets as they were `seconds` before the sample `next`. They are moved back from that sample,
// because moving them on from the previous one would carry them through walls.
std::vector<SceneBullet> bullets_before(const Scene& next, const game::Tuning& tuning, float seconds) {
    std::vector<SceneBullet> bullets;
    for (SceneBullet bullet : next.bullets) {
        const bool straight = style_of(bullet.weapon) == game::Style::bullet;
        const float travel = straight ? static_cast<float>(tuning.of(bullet.weapon).speed) * seconds : 0;
        bullet.position = bullet.position - Vec2f::of(polar(bullet.direction, 256_px)) * (travel / 256);
        bullet.travelled -= travel;
        if (bullet.travelled >= 0) bullets.push_back(bullet);
    }
    return bullets;
}

}  // namespace

Playback::Playback(std::string file, protocol::demo::Index index, Header header)
    : file_{std::move(file)},
      index_{std::move(index)},
      header_{std::move(header)},
      lobby_{nobody, header_.match} {}

Result<Playback> Playback::open(std::string file) {
    auto index = protocol::demo::read_index(bytes_of(file));
    if (!index) return fail(index);
    auto header = index->header.unpack(bytes_of(file)).and_then(decode_header);
    if (!header) return fail(header);
    Playback playback{std::move(file), std::move(*index), std::move(*header)};
    if (const auto entered = playback.enter_chunk(0); !entered) return fail(entered);
    playback.effects_ = playback.samples_.front().effects;
    return playback;
}

Result<std::vector<Sample>> Playback::read_chunk(std::size_t chunk) const {
    if (chunk == index_.chunks.size()) return {};
    const protocol::demo::Block& block = index_.chunks[chunk];
    const auto bytes = block.unpack(bytes_of(file_));
    if (!bytes) return fail(bytes);
    auto samples = decode_chunk(*bytes);
    if (!samples || samples->front().ms != block.span.first_ms || samples->back().ms != block.span.last_ms)
        return fail("the demo is damaged: the part from {} s on cannot be read", block.span.first_ms / 1000);
    return std::move(*samples);
}

Result<> Playback::enter_chunk(std::size_t chunk) {
    auto upcoming = read_chunk(chunk + 1);
    if (!upcoming) return fail(upcoming);
    auto samples = chunk == chunk_ + 1 ? std::move(upcoming_) : read_chunk(chunk);
    if (!samples) return fail(samples);
    samples_ = std::move(*samples);
    upcoming_ = std::move(*upcoming);
    chunk_ = chunk;
    sample_ = 0;
    load_scoreboard();
    return {};
}

const Sample* Playback::next_sample() const {
    if (sample_ + 1 < samples_.size()) return &samples_[sample_ + 1];
    return upcoming_.empty() ? nullptr : &upcoming_.front();
}

void Playback::load_scoreboard() {
    std::size_t latest = sample_;
    while (samples_[latest].scoreboard.empty()) --latest;
    if (!decode_scoreboard(samples_[latest].scoreboard, lobby_))
        error_ = "the demo is damaged: its scores cannot be read";
    lobby_origin_ = {};
}

Result<> Playback::play_to(Duration position) {
    position = std::clamp<Duration>(position, {}, length());
    bool scoreboard_changed = false;
    for (const Sample* next = next_sample(); next && next->ms * 1ms <= position; next = next_sample()) {
        effects_.insert(effects_.end(), next->effects.begin(), next->effects.end());
        scoreboard_changed = scoreboard_changed || !next->scoreboard.empty();
        if (sample_ + 1 < samples_.size()) {
            ++sample_;
        } else if (auto entered = enter_chunk(chunk_ + 1); !entered) {
            return entered;
        }
    }
    if (scoreboard_changed) load_scoreboard();
    position_ = position;

    // Chat and kills fade by the real clock, so their times are moved from the demo's timeline onto it.
    const Time origin = now_ - position_;
    const Duration shift = origin - lobby_origin_;
    lobby_origin_ = origin;
    for (ChatLine& line : lobby_.chat) line.time += shift;
    for (KillLine& line : lobby_.kills) line.time += shift;
    return {};
}

void Playback::seek(Duration position) {
    if (error_) return;
    const auto after = std::ranges::partition_point(index_.chunks, [&](const protocol::demo::Block& block) {
        return block.span.first_ms * 1ms <= position;
    });
    const auto chunk =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - index_.chunks.begin() - 1, 0));
    const auto reached = enter_chunk(chunk).and_then([&] { return play_to(position); });
    if (!reached) error_ = reached.error();
    effects_.clear();
    ++seeks_;
}

void Playback::set_paused(bool paused) {
    paused_ = paused;
    if (!paused && position_ == length()) seek({});
}

void Playback::apply_presses(const game::Presses& presses) {
    if (presses.roll) set_paused(!paused_);
    if (presses.swap != presses.use) seek(position_ + (presses.use ? 5s : -5s));
    if (presses.choice > 0) set_speed(std::array{speed_ / 2, 1.0, speed_ * 2}[presses.choice - 1]);
}

void Playback::update(Time now, Duration elapsed, const game::Controls& controls) {
    now_ = now;
    apply_presses(controls.presses);
    if (error_) return;
    const auto played =
        play_to(position_ + std::chrono::duration_cast<Duration>(elapsed * (paused_ ? 0 : speed_)));
    if (!played) error_ = played.error();
    paused_ = paused_ || position_ == length();
    move_camera(elapsed, controls);
}

// A click follows the next player, and after the last one returns to the recorded view. Moving frees the
// camera.
void Playback::move_camera(Duration elapsed, const game::Controls& controls) {
    constexpr float pixels_per_second = 360;
    const Scene& shown = samples_[sample_].scene;
    const bool clicked = controls.fire && !clicking_;
    clicking_ = controls.fire;
    if (clicked) {
        const auto next = std::ranges::find_if(shown.others, [&](const SceneActor& actor) {
            return actor.kind == game::Kind::player && actor.id > following_ && actor.id != shown.following;
        });
        following_ = next == shown.others.end() ? std::nullopt : std::optional{next->id};
        free_camera_.reset();
    }
    if (controls.move_x == 0 && controls.move_y == 0) return;
    const Vec2f travel = Vec2f::of(Point{controls.move_x, controls.move_y});
    const Vec2f place =
        scene().own.position + travel * (pixels_per_second * static_cast<float>(seconds_in(elapsed)));
    const Vec2f end = Vec2f::of(level()->map->size) * game::tile_pixels;
    free_camera_ = {std::clamp(place.x, 0.0F, end.x), std::clamp(place.y, 0.0F, end.y)};
    following_.reset();
}

Scene Playback::scene() const {
    const Sample& sample = samples_[sample_];
    Scene scene = sample.scene;
    if (const Sample* next = next_sample(); next && position_ > sample.ms * 1ms) {
        const auto fraction = static_cast<float>(seconds_in(position_ - sample.ms * 1ms) /
                                                 seconds_in((next->ms - sample.ms) * 1ms));
        blend_actors(scene, next->scene, fraction);
        scene.bullets = bullets_before(next->scene, header_.match.tuning,
                                       static_cast<float>(seconds_in(next->ms * 1ms - position_)));
        scene.own.position = blend_position(scene.own.position, next->scene.own.position, fraction);
        blend_rollback(scene.rollback, next->scene.rollback, fraction);
    }
    if (const auto followed = std::ranges::find(scene.others, following_, &SceneActor::id);
        followed != scene.others.end()) {
        scene.own.position = followed->position;
        scene.following = following_;
    }
    if (free_camera_) scene.following.reset();
    scene.own = {.id = nobody,
                 .kind = game::Kind::spectator,
                 .relation = Relation::own,
                 .position = free_camera_.value_or(scene.own.position)};
    return scene;
}

}  // namespace shrapnel::client::demo
