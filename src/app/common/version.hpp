// This build's version.
#pragma once

#include "net/handshake.hpp"

namespace shrapnel::app {

net::Version version();

}  // namespace shrapnel::app
