#include "app/common/context.hpp"

#include "platform/clock.hpp"

namespace shrapnel::app {

Context::Context(std::string assets_folder, const std::string& home, std::string_view settings_file,
                 Log& output)
    : assets{std::move(assets_folder)},
      log{output},
      user_data{home, settings_file, log},
      map_cache{disk, user_data.map_cache_folder()},
      library{disk, {user_data.maps_folder(), assets + "/maps"}, &map_cache},
      console{log, disk},
      config{console, disk, user_data, log},
      heartbeat{platform::now(), 5s} {
    console.on_command([this] { heartbeat.beat(platform::now()); });
    console.add({"quit", "", "Tells the other players and exits.", 0, 0, [this](Arguments) {
                     quit_ = true;
                     return Result<>{};
                 }});
}

}  // namespace shrapnel::app
