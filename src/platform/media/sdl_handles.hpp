// Owners for SDL's handles.
#pragma once

#include <SDL.h>

#include <memory>

namespace shrapnel::platform {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* handle) const { Destroy(handle); }
};

template <typename T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

class Subsystem {
public:
    explicit Subsystem(Uint32 flag) : flag_{flag}, started_{start(flag)} {}
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    ~Subsystem() {
        if (started_) SDL_QuitSubSystem(flag_);
    }

    bool started() const { return started_; }

private:
    static bool start(Uint32 flag) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        return SDL_InitSubSystem(flag) == 0;
    }

    Uint32 flag_;
    bool started_;
};

}  // namespace shrapnel::platform
