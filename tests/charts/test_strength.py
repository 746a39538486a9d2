import pytest

from touchline.charts.strength import (
    plot_gains,
    plot_mix_curve,
    plot_mixed_ratings,
    plot_possible_curves,
    plot_rating_history,
    plot_ratings,
)
from touchline.models.scoring import Estimate
from touchline.models.strength import compare_mixes, fit_strength, rating_history, ratings_by_weight


def test_ratings_are_drawn_best_first(simulated):
    model = fit_strength(simulated)
    ax = plot_ratings(model)
    assert [label.get_text() for label in ax.get_yticklabels()] == list(model.ratings.index)
    assert list(ax.lines[0].get_xdata()) == list(model.ratings["scored"])
    assert ax.yaxis_inverted() and model.ratings.index[0] in ax.figure.get_suptitle()


@pytest.mark.parametrize("days", [1, 8])
def test_history_labels_never_overlap(simulated, days):
    last = simulated.matches["date"].unique()[days - 1]
    history = rating_history(simulated.where(f"date <= '{last}'"))
    ax = plot_rating_history(history, simulated.teams[:5])
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == 5
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_one_name_needs_no_list(simulated):
    ax = plot_rating_history(rating_history(simulated), "team 03")
    assert [text.get_text() for text in ax.texts] == ["Team 03"]


def test_each_side_is_drawn_from_xg_to_goals(simulated):
    ratings = ratings_by_weight(simulated, [1, 0, 0.3])
    ax = plot_mixed_ratings(ratings, ["team 03"])
    path = ratings.query("team == 'Team 03'").sort_values("goals_weight")
    assert list(ax.lines[0].get_xdata()) == list(path["scored"])


def test_the_curves_title_is_its_peak(simulated):
    mixes = compare_mixes(simulated, start="2021-03-01", ways=["rates"])
    assert (
        f"About {mixes.best('rates').value:.0%} goals"
        in plot_mix_curve(mixes, "rates").figure.get_suptitle()
    )


def test_each_gain_is_drawn_beside_its_name_with_its_interval():
    ax = plot_gains({"Worse": Estimate(-2, -3, -1), "Level": Estimate(1, -1, 2)}, over="xG")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Worse", "Level"]
    assert ax.collections[1].get_segments()[0].tolist() == [[-1, 1], [2, 1]]
    assert ax.figure.get_suptitle().startswith("Level")


def test_only_one_sketch_has_a_hump():
    assert [ax.lines[0].get_ydata().argmax() > 0 for ax in plot_possible_curves()] == [False, True]
