from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from touchline.errors import TouchlineError
from touchline.models.scorelines import OUTCOMES, scorelines
from touchline.models.strength import (
    ARTICLE,
    DEFAULT,
    backtest,
    base_rates,
    bookmaker,
    compare_forecasts,
    compare_mixes,
    fit_strength,
    gain,
    ladder,
)

DAY = "2021-01-02"


@pytest.mark.parametrize(
    "forecast",
    [
        backtest,
        lambda t: backtest(t, ARTICLE.but(resimulate=False), start="2020-11-01"),
        base_rates,
    ],
)
def test_nothing_from_the_day_or_after_moves_a_prediction(simulated, forecast):
    altered = simulated.matches.assign(home_odds=1.01, draw_odds=50.0, away_odds=50.0)
    assert (altered["date"] == DAY).any()
    altered.loc[altered["date"] >= DAY, ["home_goals", "away_goals", "home_xg", "away_xg"]] = [
        0,
        6,
        0.1,
        5.0,
    ]
    before, after = (
        forecast(t).predictions for t in (simulated, replace(simulated, matches=altered))
    )
    moved = (before[OUTCOMES] - after[OUTCOMES]).abs().max(axis=1) > 1e-10
    assert moved.equals(before["date"] > DAY)


def test_later_seasons_and_their_sides_move_nothing(real):
    league, period = real("premier-league-understat"), {"start": "2019-05-01", "end": "2019-08-09"}
    whole, cut = (
        backtest(t, **period).predictions for t in (league, league.where("date <= '2019-08-09'"))
    )
    pd.testing.assert_frame_equal(whole, cut, rtol=1e-10)


def test_each_prediction_is_that_mornings_fit(simulated):
    walked = backtest(simulated, end=DAY).predictions.iloc[-1]
    fresh = fit_strength(simulated, before=DAY).predict(walked["home"], walked["away"])
    assert walked[OUTCOMES].tolist() == pytest.approx(fresh.outcomes.tolist(), abs=1e-6)


def test_only_linked_competitions_learn_from_each_other(simulated, tables_of):
    matches = simulated.matches
    cup = matches.assign(
        competition="Cup",
        match_id="cup " + matches["match_id"],
        date=matches["date"] + pd.Timedelta(days=3),
        home_goals=9,
    )
    abroad = cup.assign(home="FK " + cup["home"] + "a", away="FK " + cup["away"] + "a")
    alone, apart, linked = (
        backtest(tables_of(pd.concat([matches, *more])), start=DAY)
        for more in ([], [abroad], [cup])
    )
    assert gain(apart, over=alone) == pytest.approx((0, 0, 0))
    assert gain(linked, over=alone).high < 0
    assert apart.predictions["competition"].nunique() == 2


def test_an_empty_period_says_what_is_covered(simulated):
    with pytest.raises(TouchlineError, match="cover 2020-08-08 to 2021-04-24"):
        backtest(simulated, start="2030-01-01")


def test_yardsticks_in_closed_form(tables_of):
    tables = tables_of([(0, "A", "B", 1, 0), (0, "C", "D", 2, 0), (7, "B", "C", 1, 1)])
    odds = {"home_odds": [np.nan, np.nan, 1.9], "draw_odds": 3.8, "away_odds": 3.8}
    priced = replace(tables, matches=tables.matches.assign(**odds))
    table = compare_forecasts({"base": base_rates(tables), "odds": bookmaker(tables, priced)})
    assert table.loc["base"].tolist() == pytest.approx([(0.6**2 + 0.2**2) / 2, np.log(5), 1])
    assert table.loc["odds"].tolist() == pytest.approx([(0.5**2 + 0.25**2) / 2, np.log(4), 1])


def test_a_ladder_measures_shares_of_the_way_on_shared_matches(simulated):
    bottom, top = base_rates(simulated), backtest(simulated, start=DAY)
    middle = backtest(simulated, DEFAULT.but(goals_weight=1))
    steps = ladder({"bottom": bottom, "middle": middle, "top": top})
    left = gain(top, middle).value / gain(top, bottom).value
    assert steps["share"].tolist() == pytest.approx([0, 1 - left, 1])
    assert steps["low"]["middle"] < steps["share"]["middle"] < steps["high"]["middle"]


def test_the_four_ways_mix_what_they_say(simulated):
    errors = (
        compare_mixes(simulated, start="2021-04-24").errors.iloc[0].xs(0.3, level="goals_weight")
    )
    xg, blend, goals = (
        fit_strength(simulated, ARTICLE.but(goals_weight=w), before="2021-04-24")
        for w in (0, 0.3, 1)
    )
    match = simulated.matches.set_index("match_id").loc[errors.name]

    def mean(part):
        return 0.7 * part(xg) + 0.3 * part(goals)

    def predicted(model):
        return model.predict(match["home"], match["away"])

    def chance(grid):
        return grid.exact(match["home_goals"], match["away_goals"])

    averaged = replace(
        xg,
        sides=xg.sides.assign(**mean(lambda m: m.sides[["attack", "defence"]])),
        **{k: mean(lambda m, k=k: getattr(m, k)) for k in ("base", "home_advantage", "rho")},
    )
    rates = [
        mean(lambda m, k=k: getattr(predicted(m), k)) for k in ("home_rate", "away_rate", "rho")
    ]
    assert np.exp(-errors.xs("scoreline", level="measure")).to_dict() == pytest.approx(
        {
            "parameters": chance(predicted(averaged)),
            "rates": chance(scorelines(*rates)),
            "probabilities": mean(lambda m: chance(predicted(m))),
            "input": chance(predicted(blend)),
        },
        rel=1e-5,
    )


def test_worthless_xg_gets_little_weight(simulated):
    noise = np.random.default_rng(0).gamma(1, 1.3, (2, len(simulated.matches)))
    spoilt = replace(
        simulated, matches=simulated.matches.assign(home_xg=noise[0], away_xg=noise[1])
    )
    sound, noisy = (
        compare_mixes(t, DEFAULT.but(moving=False), start="2020-11-01", ways=["rates"]).best(
            "rates"
        )
        for t in (simulated, spoilt)
    )
    assert sound.value < 0.5 < noisy.low


def test_a_blend_is_the_forecast_that_its_curve_scored(simulated):
    mixes = compare_mixes(simulated, start="2021-04-24", ways=["parameters"])
    scored = mixes.errors["parameters"].xs(0.3, level="goals_weight", axis=1)
    assert mixes.blend(0.3).errors.to_numpy() == pytest.approx(scored.to_numpy())
    assert mixes.blend(0).rps == pytest.approx(mixes.xg.rps)
    assert mixes.blend(1).rps == pytest.approx(mixes.goals.rps) != mixes.xg.rps
    with pytest.raises(TouchlineError, match="from 0 to 1"):
        mixes.blend(30)


def test_the_articles_period_and_the_seasons_since(real):
    league = real("premier-league-understat")
    mixes = compare_mixes(league, start="2016-08-01", end="2021-05-08", ways=["parameters"])
    assert len(mixes.errors) == 1862
    assert mixes.best() == pytest.approx((0.25, 0.1, 0.4), abs=0.05)
    ours = backtest(league, start="2021-08-01", end="2025-06-30")
    table = compare_forecasts(
        {"ours": ours, "odds": bookmaker(league, real("premier-league-results"))}
    )
    assert table["matches"]["ours"] == 1520
    assert table["rps"]["odds"] == pytest.approx(0.1908, abs=5e-5)
    assert table["rps"]["ours"] == pytest.approx(0.1949, abs=2e-4)
