// A console variable that names a key by its place on the keyboard, a mouse button, a turn of
// the wheel, or a gamepad's button.
#pragma once

#include "engine/console/variable.hpp"
#include "engine/io/devices.hpp"

namespace shrapnel::ui {

// The key's label on a US keyboard, in lower case. A key with no name is given by its number.
std::string key_name(Key key);

// A variable takes only a gamepad's buttons if its default is one, and otherwise only the other keys.
class KeyVariable final : public TypedVariable<Key> {
public:
    using TypedVariable::TypedVariable;

    Result<> set(std::string_view text) override;
    std::string text() const override { return key_name(**this); }
    std::string range() const override;
    std::vector<std::string> choices() const override;
};

}  // namespace shrapnel::ui
