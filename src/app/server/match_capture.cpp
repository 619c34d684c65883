#include "app/server/match_capture.hpp"

#include "app/server/rollback/rollback_capture.hpp"
#include "client/demo/scene_capture.hpp"

namespace shrapnel::app {
namespace {

class SnapshotCapture final : public MatchCapture {
public:
    client::Effects take_effects(const server::Match& match) override {
        return capture_.watch(match.world(), match.rules());
    }
    client::Scene scene(const server::Match& match) const override {
        return capture_.scene(match.world(), match.rules());
    }

private:
    client::demo::SceneCapture capture_;
};

}  // namespace

std::unique_ptr<MatchCapture> make_capture(const server::Match& match) {
    switch (row_of(match.state().mode).netcode) {
        case game::NetcodeModel::rollback: return std::make_unique<RollbackCapture>(match);
        case game::NetcodeModel::snapshots: break;
    }
    return std::make_unique<SnapshotCapture>();
}

}  // namespace shrapnel::app
