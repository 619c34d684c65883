// The state of the connection, with the last ten seconds as plots.
#pragma once

#include <array>

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class NetGraph {
public:
    void sample(Time now, const client::Client& client);
    void draw(Widgets& widgets, const client::Client& client) const;

private:
    static constexpr Duration interval = 100ms;
    using Series = std::array<float, 100>;  // The oldest first.

    Time sampled_;
    client::LinkView link_;
    std::uint64_t corrections_ = 0;
    Series ping_{};
    Series bytes_in_{};
    Series bytes_out_{};
    Series corrected_{};
};

}  // namespace shrapnel::ui
