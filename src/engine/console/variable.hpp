// Console variables. Each declares its name, default, range, flags and help in one place, as a member of a
// copyable settings struct.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"

namespace shrapnel::inline engine {

enum class VariableFlags : std::uint8_t {
    none,
    saved,   // Kept between runs.
    secret,  // Never shown, logged or saved.
};

class Variable {
public:
    struct About {
        std::string_view name;
        std::string_view help;
        VariableFlags flags = VariableFlags::none;
    };

    explicit Variable(const About& about) : about_{about} {}
    Variable(const Variable&) = default;
    Variable& operator=(const Variable&) = default;
    virtual ~Variable() = default;

    const About& about() const { return about_; }
    // An invalid text leaves the value unchanged.
    virtual Result<> set(std::string_view text) = 0;
    virtual std::string text() const = 0;
    // Describes the accepted values, for help and error messages.
    virtual std::string range() const = 0;
    virtual std::vector<std::string> choices() const { return {}; }

private:
    About about_;
};

template <typename T>
class TypedVariable : public Variable {
public:
    TypedVariable(const About& about, T initial) : Variable{about}, value_{std::move(initial)} {}
    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

protected:
    void store(T value) { value_ = std::move(value); }

private:
    T value_;
};

class IntVariable final : public TypedVariable<int> {
public:
    IntVariable(const About& about, int initial, int min, int max)
        : TypedVariable{about, initial}, min_{min}, max_{max} {}

    Result<> set(std::string_view text) override;
    std::string text() const override;
    std::string range() const override;

private:
    int min_;
    int max_;
};

class BoolVariable final : public TypedVariable<bool> {
public:
    using TypedVariable::TypedVariable;

    Result<> set(std::string_view text) override;
    std::string text() const override { return **this ? "1" : "0"; }
    std::string range() const override { return "0 or 1"; }
    std::vector<std::string> choices() const override { return {"0", "1"}; }
};

// One line of text. Line breaks and other control characters become spaces.
class TextVariable final : public TypedVariable<std::string> {
public:
    TextVariable(const About& about, std::string initial, std::size_t max_bytes)
        : TypedVariable{about, std::move(initial)}, max_bytes_{max_bytes} {}

    Result<> set(std::string_view text) override;
    std::string text() const override { return **this; }
    std::string range() const override;

private:
    std::size_t max_bytes_;
};

// A variable whose value is one of a fixed list of words.
class ChoiceVariable final : public TypedVariable<std::string> {
public:
    ChoiceVariable(const About& about, std::vector<std::string> choices, std::size_t initial = 0)
        : TypedVariable{about, choices[initial]}, choices_{std::move(choices)} {}

    Result<> set(std::string_view text) override;
    std::string text() const override { return **this; }
    std::string range() const override;
    std::vector<std::string> choices() const override { return choices_; }
    std::size_t index() const;

private:
    std::vector<std::string> choices_;
};

}  // namespace shrapnel::inline engine
