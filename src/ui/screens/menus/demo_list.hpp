// The screen that lists the user's demos, to play, rename or delete them.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class DemoList {
public:
    void open() { open_ = true; }
    bool is_open() const { return open_; }
    // Closes the dialog for a new name, or if there is none, the list.
    void back() {
        if (!renaming_) open_ = false;
        renaming_.reset();
    }
    void draw(Widgets& widgets);

private:
    struct Renaming {
        std::string name;
        std::string typed;
        std::string error{};
        int frames_to_focus = 2;  // A window that fits its content is hidden for its first frame.
    };

    void draw_row(Widgets& widgets, const client::demo::ListedDemo& demo);
    // Returns false once the dialog is done.
    static bool draw_renaming(Widgets& widgets, Renaming& renaming);

    bool open_ = false;
    std::optional<Renaming> renaming_;
};

}  // namespace shrapnel::ui
