from itertools import combinations

import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

from touchline.charts import game_state as fitted
from touchline.charts import spells as raw
from touchline.charts.brand import Brand
from touchline.charts.style import SMALL, WIDTH
from touchline.data.spells import cut_spells
from touchline.errors import TouchlineError
from touchline.models.game_state import fit_game_state, raw_effects


@pytest.fixture(scope="module")
def spells(simulated):
    return cut_spells(simulated)


@pytest.fixture(scope="module")
def fit(cmdstan, spells):
    return fit_game_state(spells)


def words(drawn):
    """The labels of a chart, once they are seen to be legible, apart and on the page."""
    axes = drawn if isinstance(drawn, list) else [drawn]
    figure = axes[0].figure
    figure.canvas.draw()
    assert figure.get_figwidth() == WIDTH
    assert all(text.get_size() >= SMALL for text in figure.findobj(Text) if text.get_text())
    labels = [text for ax in axes for text in ax.texts]
    boxes = [label.get_window_extent() for label in labels]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    return [figure.get_suptitle().strip(), *(label.get_text().strip() for label in labels)]


def test_state_effects_are_worded_from_the_fit(fit):
    found = words(fitted.plot_state_effects(fit))
    assert found[0] == "A side in front shoots less often, from better chances"
    assert found[4] == fitted.change(fit.effects["estimate"]["shot_rate", "2+ up"])


def test_a_comparison_draws_each_table(fit, spells):
    tables = {"Raw": raw_effects(spells), "Fitted": fit.effects}
    axes = fitted.plot_effect_comparison(tables, "Title")
    assert words(axes) == ["Title"]
    drawn = {line.get_label(): line.get_ydata() for line in axes[2].lines}
    for label, table in tables.items():
        assert list(drawn[label]) == list(table["estimate"]["xg_rate"][:4])


def test_teams_are_named(fit):
    order = list(fit.teams.index)
    assert set(words(fitted.plot_team_map(fit, [order[9]]))[1:]) == {order[i] for i in (0, 9, -1)}
    axes = fitted.plot_league_ratings(fit, "simulated league")
    assert [label.get_text() for label in axes[0].get_yticklabels()] == order
    with pytest.raises(TouchlineError, match="Simulated League"):
        fitted.plot_league_ratings(fit, "Serie A")


def test_a_match_shows_each_sides_total(spells):
    totals = spells.sides.query("match_id == '1'").groupby("team")["xg"].sum()
    ax = raw.plot_match_spells(spells, "1", "Title")
    assert words(ax)[0] == "Title"
    found = [text.get_text() for text in ax.get_legend().texts]
    assert {f"{team} {xg:.2f}" for team, xg in totals.items()} <= set(found)
    with pytest.raises(TouchlineError, match="No match fits"):
        raw.plot_match_spells(spells, "none", "Title")


def test_a_match_can_be_chosen_by_its_sides(spells, simulated):
    match = simulated.matches.iloc[5]
    by_id, by_sides = (
        raw.plot_match_spells(spells, words).lines[0].get_ydata().tolist()
        for words in (match["match_id"], f"{match['home']} v {match['away']}")
    )
    assert by_sides == by_id


def test_one_name_needs_no_list(spells):
    ax = raw.plot_who_leads(spells, "team 03")
    assert words(ax)[1:] == ["Team 03"]


def test_labels_are_clear_of_the_named_dots(real):
    named = ["Barcelona", "Bayern Munich", "Leicester City", "Aston Villa", "Tottenham Hotspur"]
    ax = raw.plot_quantity_and_quality(cut_spells(real("big-five-2015-16")), named)
    ax.figure.canvas.draw()
    dots = ax.collections[1]
    radius = dots.get_sizes()[0] ** 0.5 / 2 * ax.figure.dpi / 72
    boxes = [text.get_window_extent().padded(radius + 1) for text in ax.texts]
    assert not any(box.count_contains(ax.transData.transform(dots.get_offsets())) for box in boxes)


@pytest.mark.parametrize(
    ("plot", "expected"),
    [
        (raw.plot_who_leads, "Better attacks spend more time in front"),
        (raw.plot_quantity_and_quality, "Teams that shoot more tend to get better shots"),
        (raw.plot_shot_counts, "Negative binomial"),
        (raw.plot_shot_quality, "Lognormal"),
    ],
)
def test_charts_of_the_raw_spells(spells, plot, expected):
    assert expected in words(plot(spells))


def test_a_multiplier_is_worded_as_a_change():
    assert [fitted.change(m) for m in (0.8, 0.999, 1.154)] == ["−20%", "0%", "+15%"]


def test_a_lead_is_shaded_in_the_colour_of_its_sides_line(spells, monkeypatch):
    monkeypatch.setattr(Brand, "sides", lambda *_: ("#c00000", "#3a1c71"))
    ax = raw.plot_match_spells(spells, "2")
    shades = {to_hex(patch.get_facecolor()) for patch in ax.patches if patch.get_alpha()}
    assert shades and shades <= {"#c00000", "#3a1c71"}
