#include "ui/screens/night/results.hpp"
#include "ui/screens/night/score_rows.hpp"

namespace shrapnel::ui {
namespace {

constexpr std::size_t max_result_rows = 12;
constexpr float usual_result_row = 36;
constexpr float min_result_row = 27;
constexpr float max_result_row = 48;
constexpr float unlisted_note_height = 22;

struct ResultColumn {
    const char* title = "";
    std::int32_t game::Score::* score = nullptr;  // With neither of these, it is the accuracy.
    std::int32_t game::Stats::* stat = nullptr;
};

// A demo has the scores, but no statistics.
std::vector<ResultColumn> result_columns(game::ModeId mode, bool has_stats) {
    using game::Score;
    using game::Stats;
    const game::Scoring scoring = row_of(mode).scoring;
    if (scoring == game::Scoring::goals) return {{"GOALS", &Score::frags}};
    const bool horde = is_against_the_horde(mode);
    std::vector<ResultColumn> columns{{horde ? "KILLS" : "FRAGS", &Score::frags},
                                      {horde ? "FALLS" : "DEATHS", &Score::deaths}};
    if (!has_stats) return columns;
    columns.insert(columns.end(), {{"ACCURACY"}, {"DAMAGE", nullptr, &Stats::damage}});
    if (horde) columns.push_back({"REVIVES", nullptr, &Stats::revives});
    if (scoring == game::Scoring::captures)
        columns.insert(columns.end(),
                       {{"CAPTURES", nullptr, &Stats::captures}, {"RETURNS", nullptr, &Stats::returns}});
    return columns;
}

std::string result_cell(const ResultColumn& column, const client::Player& player,
                        const client::Results& results) {
    if (column.score) return std::to_string(player.score.*column.score);
    const auto found = results.stats.find(player.info.id);
    if (found == results.stats.end()) return "-";
    const game::Stats& stats = found->second;
    if (column.stat) return std::to_string(stats.*column.stat);
    return stats.shots > 0 ? fmt::format("{}%", client::accuracy_of(stats)) : "-";
}

struct ResultsGrid {
    std::vector<ResultColumn> columns;
    float width = 0;
    float row_height = 0;

    float column_width() const {
        return std::min(width * 0.68F / static_cast<float>(columns.size()), 110.0F);
    }
    // The middle of a column. They are packed to the right.
    float x_of(std::size_t column) const {
        return width - 6 - column_width() * (static_cast<float>(columns.size() - column) - 0.5F);
    }
};

void draw_result_row(const Placard& placard, const ResultsGrid& grid, const client::LobbyState& lobby,
                     const ScoreRow& row) {
    const client::Player& player = *row.player;
    const int suit = lobby.color_of(player.info.id);
    const bool own = player.info.id == lobby.own_id;
    const float y = grid.row_height / 2;
    const Vec2f size{grid.width - 12, grid.row_height - 3};
    placard.box({6, 1}, size, own ? faded(colors::accent, 0.22F) : faded(colors::field, 0.6F));
    placard.box({6, 1}, {3, size.y}, suit_colors[suit]);
    placard.text(std::to_string(row.place), {26, y}, middle, colors::dim, Font::small, 30);
    placard.player(suit, {56, y - 1}, 32);
    const Font font = grid.row_height >= usual_result_row ? Font::heading : Font::regular;
    placard.text(player.info.name, {78, y}, left_middle, name_color(suit), font, grid.x_of(0) - 78 - 24);
    for (std::size_t column = 0; column < grid.columns.size(); ++column) {
        placard.text(result_cell(grid.columns[column], player, lobby.results), {grid.x_of(column), y}, middle,
                     colors::text, column == 0 ? font : Font::regular, grid.column_width() - 6);
    }
}

}  // namespace

float results_table_height(const client::LobbyState& lobby) {
    const std::size_t rows = score_rows(lobby, max_result_rows).size();
    const float note = unlisted_players_text(lobby, rows).empty() ? 0 : unlisted_note_height;
    return Placard::title_height + usual_result_row * static_cast<float>(rows) + note + 6;
}

void draw_results_table(const Placard& placard, const client::LobbyState& lobby, game::ModeId mode,
                        Vec2f size) {
    const float room = size.y - Placard::title_height - 5;
    std::vector<ScoreRow> rows = score_rows(lobby, max_result_rows);
    const auto note_height = [&] {
        return unlisted_players_text(lobby, rows.size()).empty() ? 0 : unlisted_note_height;
    };
    const auto row_height = [&] {
        return (room - note_height()) / static_cast<float>(std::max<std::size_t>(rows.size(), 1));
    };
    for (std::size_t limit = max_result_rows; limit > 2 && row_height() < min_result_row;)
        rows = score_rows(lobby, --limit);
    const ResultsGrid grid{.columns = result_columns(mode, !lobby.results.stats.empty()),
                           .width = size.x,
                           .row_height = std::min(row_height(), max_result_row)};

    placard.panel(size, "SCORES");
    for (std::size_t column = 0; column < grid.columns.size(); ++column)
        placard.text(grid.columns[column].title, {grid.x_of(column), 16}, middle, colors::dim, Font::small,
                     grid.column_width() - 6);
    float y = Placard::title_height;
    for (const ScoreRow& row : rows) {
        draw_result_row(placard.moved({0, y}), grid, lobby, row);
        y += grid.row_height;
    }
    if (const std::string note = unlisted_players_text(lobby, rows.size()); !note.empty())
        placard.text(note, {size.x / 2, size.y - 15}, middle, colors::dim, Font::small);
}

}  // namespace shrapnel::ui
