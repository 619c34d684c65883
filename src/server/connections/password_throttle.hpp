// Slows down password guessing. After a wrong password, that address must wait, and longer each time.
#pragma once

#include <map>

#include "engine/time.hpp"
#include "net/address.hpp"

namespace shrapnel::server {

class PasswordThrottle {
public:
    bool may_try(Time now, const net::Address& address) const;
    void note_wrong(Time now, const net::Address& address);

private:
    struct Record {
        Duration delay{};
        Time until;
    };

    std::map<net::Address, Record> records_;
};

}  // namespace shrapnel::server
