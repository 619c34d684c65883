// A console variable that names a key by its place on the keyboard, or a mouse button.
#pragma once

#include "engine/console/variable.hpp"
#include "engine/io/devices.hpp"

namespace shrapnel::ui {

// The key's label on a US keyboard, in lower case. A key with no name is given by its number.
std::string key_name(Key key);

class KeyVariable final : public TypedVariable<Key> {
public:
    using TypedVariable::TypedVariable;

    Result<> set(std::string_view text) override;
    std::string text() const override { return key_name(**this); }
    std::string range() const override {
        return "a key as a US keyboard names its place, or mouse1 to mouse5";
    }
    std::vector<std::string> choices() const override;
};

}  // namespace shrapnel::ui
