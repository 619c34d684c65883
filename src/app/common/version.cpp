#include "app/common/version.hpp"

#include "protocol/limits.hpp"

namespace shrapnel::app {

net::Version version() {
    return {protocol::version, SHRAPNEL_VERSION, protocol::oldest_version};
}

}  // namespace shrapnel::app
