"""What each match says about its sides: goals, chances, red cards and prices."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chndtr, ive

from touchline.data.tables import Tables
from touchline.data.xg import match_xg
from touchline.models.arrays import Floats, Ints

#: Measures of chances, and how many of each a side usually has for every goal.
CHANCES = {"xG": 1.0, "shots": 9.0, "shots on target": 3.2, "corners": 3.8, "deep passes": 5.0}
# A competition's rate of conversion leans on the usual one, worth this many goals, and a match's
# say in it halves after this many more matches.
_USUAL_GOALS, _HALF_LIFE = 20, 200
ODDS = ["home_odds", "draw_odds", "away_odds"]


class Evidence(NamedTuple):
    """The last two axes are home or away, and the match. What a match lacks is empty.

    An awarded result lacks everything.
    """

    goals: Floats
    chances: Floats  # Each of CHANCES, in goals.
    red_cards: Floats
    odds: Floats  # Home, draw and away.


def gather(tables: Tables, divisions: Ints, days: Ints) -> Evidence:
    """The evidence of ``tables.matches``. Chances are valued as their division has lately."""
    matches = tables.matches
    goals, shots, on_target, corners, deep_passes, red_cards = (
        matches[[f"home_{name}", f"away_{name}"]].to_numpy(float).T
        for name in ("goals", "shots", "on_target", "corners", "deep_passes", "red_cards")
    )
    if len(tables.shots):
        whole = matches["match_id"].isin(tables.shots["match_id"]) & ~matches["partial_shots"]
        shots = np.where(np.isnan(shots) & whole.to_numpy(), _tally(matches, tables.shots), shots)
    sent_off = _tally(matches, tables.incidents[tables.incidents["kind"] == "red_card"])
    counts = (match_xg(tables).to_numpy(float).T, shots, on_target, corners, deep_passes)
    played = np.where(matches["status"] == "awarded", np.nan, 1)
    chances = [
        _in_goals(count * played, goals, usual, divisions, days)
        for count, usual in zip(counts, CHANCES.values(), strict=True)
    ]
    odds = matches[ODDS].to_numpy(float).T
    return Evidence(goals * played, np.array(chances), np.fmax(red_cards, sent_off), odds * played)


def implied_rates(odds: Floats, rho: float) -> Floats:
    """The home and away scoring rates whose chances of each result are those of the odds."""
    # Bookmakers load their margin on outsiders, so it comes off as a power and not a factor.
    power = np.ones(odds.shape[1])
    for _ in range(4):
        chances = odds**-power
        power += np.log(chances.sum(0)) * chances.sum(0) / (chances * np.log(odds)).sum(0)
    home_win, _, away_win = odds**-power
    rates = 1.3 * (home_win / away_win) ** np.array([[0.25], [-0.25]])
    for _ in range(8):
        # The margin of victory has Skellam's distribution, whose slopes are its own chances.
        home, away = rates
        mean = np.sqrt(home * away)
        level, by_one = ive([[0], [1]], 2 * mean) * np.exp(2 * mean - home - away)
        lacking = [home_win, away_win] - chndtr(2 * rates, 2, 2 * rates[::-1])
        lacking -= rho * mean**2 * np.exp(-home - away)
        step = (level * lacking + by_one * rates / mean * lacking[::-1]) / (level**2 - by_one**2)
        step /= rates * np.abs(2 * step / rates).max(axis=0).clip(min=1)
        rates = (rates * np.exp(step)).clip(0.1, 8)
    return np.asarray(rates)


def _tally(matches: pd.DataFrame, events: pd.DataFrame) -> Floats:
    """How many of the events each side had in each match."""
    row = pd.Index(matches["match_id"]).get_indexer(pd.Index(events["match_id"]))
    is_away = events["team"].to_numpy() != matches["home"].to_numpy()[row]
    tally = np.bincount(is_away * len(matches) + row, minlength=2 * len(matches))
    return tally.reshape(2, -1).astype(float)


def _in_goals(count: Floats, goals: Floats, usual: float, divisions: Ints, days: Ints) -> Floats:
    """Counts times the goals that each has been worth, up to the end of the match's own day."""
    worth = np.full(len(days), np.nan)
    # A file may write 0 for both sides where nobody counted.
    counted = count.sum(axis=0) > 0
    for division in np.unique(divisions[counted]):
        rows = np.flatnonzero(counted & (divisions == division))
        totals = pd.DataFrame({"goals": goals[:, rows].sum(0), "count": count[:, rows].sum(0)})
        # Summing by day first keeps the order of a day's rows out of it.
        daily = totals.groupby(days[rows])
        sums, fading = daily.sum().to_numpy(), 0.5 ** (daily.size().to_numpy() / _HALF_LIFE)
        scored, had, rates = _USUAL_GOALS, _USUAL_GOALS * usual, []
        for (more_goals, more), kept in zip(sums.tolist(), fading.tolist(), strict=True):
            scored, had = scored * kept + more_goals, had * kept + more
            rates.append(scored / had)
        worth[rows] = np.array(rates)[daily.ngroup()]
    return np.asarray(count * worth)
