// The link between a listen server and its own player. Its ends may live on different threads.
#pragma once

#include <memory>

#include "net/transport.hpp"

namespace shrapnel::net {

struct MemoryLink {
    std::unique_ptr<Transport> server_end;
    std::unique_ptr<Transport> client_end;
};

MemoryLink make_memory_link();

}  // namespace shrapnel::net
