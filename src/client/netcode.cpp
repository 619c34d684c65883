#include "client/netcode.hpp"

#include "client/rollback/rollback_client.hpp"
#include "client/snapshot/snapshot_client.hpp"

namespace shrapnel::client {

const NetcodeFactory& netcode_factory(game::ModeId mode) {
    static constexpr NetcodeFactory snapshots{.ready_payload = SnapshotClient::ready_payload,
                                              .start = SnapshotClient::start,
                                              .ticks_per_demo_sample = ticks_per_frame};
    static constexpr NetcodeFactory rollback{.ready_payload = RollbackClient::ready_payload,
                                             .start = RollbackClient::start,
                                             .ticks_per_demo_sample = 1};
    switch (row_of(mode).netcode) {
        case game::NetcodeModel::rollback: return rollback;
        case game::NetcodeModel::snapshots: break;
    }
    return snapshots;
}

}  // namespace shrapnel::client
