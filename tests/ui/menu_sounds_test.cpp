#include "ui/screens/menu_sounds.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include "ui/fakes.hpp"

namespace shrapnel::ui {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// A menu of a button, a checkbox and a disabled button, 100 pixels apart.
class MenuSound : public testing::Test {
protected:
    MenuSound() {
        io.IniFilename = nullptr;
        io.DisplaySize = {640, 480};
        io.Fonts->Build();
        point_at(on_nothing);
    }
    ~MenuSound() override { ImGui::DestroyContext(context); }

    void draw_menu() {
        ImGui::SetCursorScreenPos({100, 100});
        ImGui::Button("Play");
        ImGui::SetCursorScreenPos({100, 200});
        ImGui::Checkbox("Vsync", &checked);
        ImGui::SetCursorScreenPos({100, 300});
        ImGui::BeginDisabled();
        ImGui::Button("Join");
        ImGui::EndDisabled();
    }

    void run_frames() {
        for (int frame = 0; frame < 3; ++frame) {
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({});
            ImGui::SetNextWindowSize(io.DisplaySize);
            ImGui::Begin("menu", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
            if (shows_menu) draw_menu();
            ImGui::End();
            ImGui::Render();
            sounds.play(audio, input);
        }
    }

    void point_at(ImVec2 place) {
        io.MousePos = place;
        run_frames();
    }

    void click_at(ImVec2 place) {
        point_at(place);
        for (const bool down : {true, false}) {
            io.MouseDown[0] = down;
            run_frames();
        }
    }

    std::vector<std::string> heard() const {
        std::vector<std::string> names(audio.played.size());
        std::ranges::transform(audio.played, names.begin(), [](const auto& played) { return played.first; });
        return names;
    }

    ImVec2 on_button{105, 105};
    ImVec2 on_checkbox{105, 205};
    ImVec2 on_disabled{105, 305};
    ImVec2 on_nothing{300, 50};

    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    FakeRenderer renderer;
    FakeAudio audio;
    Art art = load_art(renderer, audio, "assets").value();
    Settings settings;
    MenuSounds sounds{art, settings};
    InputState input;
    bool shows_menu = true;
    bool checked = false;
};

TEST_F(MenuSound, EachControlSoundsOnceWhenEnteredAndOnceWhenClicked) {
    point_at({on_button.x + 2, on_button.y});
    click_at(on_button);
    click_at(on_checkbox);
    EXPECT_THAT(heard(), ElementsAre("hover.ogg", "click.ogg", "hover.ogg", "click.ogg"));
}

TEST_F(MenuSound, EmptySpaceAndDisabledControlsAreSilent) {
    click_at(on_disabled);
    click_at(on_nothing);
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(MenuSound, AButtonThatAppearsUnderThePointerIsSilent) {
    shows_menu = false;
    point_at(on_button);
    shows_menu = true;
    run_frames();
    EXPECT_THAT(heard(), IsEmpty());
}

TEST_F(MenuSound, AFingerOnlyClicks) {
    input.touch = true;
    click_at(on_button);
    EXPECT_THAT(heard(), ElementsAre("click.ogg"));
}

TEST_F(MenuSound, TheyFollowTheVolume) {
    ASSERT_TRUE(settings.volume.set("0"));
    click_at(on_button);
    EXPECT_THAT(heard(), IsEmpty());
    ASSERT_TRUE(settings.volume.set("40"));
    point_at(on_checkbox);
    EXPECT_FLOAT_EQ(audio.played.at(0).second.volume, 0.4F);
}

}  // namespace
}  // namespace shrapnel::ui
