// The question that comes before a command that would end other people's play, or delete a file.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Every command from a button passes through here, so no screen can forget to ask. Commands that are typed
// into the console do not.
class Confirmation {
public:
    // Removes the first command that needs an answer from `commands`, with those after it, and asks.
    void hold_back(std::vector<Words>& commands, const Model& model);
    // Call this in every frame. Returns the commands that were held back, once the player agrees.
    std::vector<Words> draw(Widgets& widgets);
    bool is_open() const { return question_.has_value(); }
    void cancel() { question_.reset(); }

    struct Question {
        std::string title;
        std::string text;
        const char* agree = "";    // The label of the button that goes ahead.
        bool hands_over = false;   // The game goes on without this host, who may choose to end it instead.
        bool needs_server = true;  // The question lapses when the connection ends.
    };

private:
    std::optional<Question> question_;
    std::vector<Words> held_;
};

}  // namespace shrapnel::ui
