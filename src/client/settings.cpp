#include "client/settings.hpp"

#include "engine/text.hpp"

namespace shrapnel::client {

protocol::Profile Settings::profile() const {
    return {clean_line(*name, protocol::max_name_characters, protocol::max_name_bytes),
            static_cast<std::uint8_t>(*color), *rate};
}

}  // namespace shrapnel::client
