"""The points and goals that each side's chances were worth."""

import numpy as np
import pandas as pd

from touchline.data.tables import Tables
from touchline.data.xg import XG, match_xg
from touchline.errors import TouchlineError
from touchline.models.league import Season, by_team
from touchline.models.scorelines import outcome_chances, score_grids
from touchline.models.scoring import Z90, match_outcome
from touchline.models.strength import Strength


def with_match_xg(tables: Tables) -> pd.DataFrame:
    """The matches that have xG: their own totals, or else the sums of their shots."""
    return tables.matches.assign(**match_xg(tables)).dropna(subset=XG)


def expected_points(season: Season, model: Strength | None = None) -> pd.DataFrame:
    """Each side's points beside those it would average if its matches were played again.

    Goals are Poisson at each match's xG. Matches without xG, and awarded ones, are left out of
    both columns.

    Parameters
    ----------
    season
        From ``league_season``.
    model
        Ratings, to use their scoring rates in place of xG.

    Returns
    -------
    DataFrame
        By team, most expected first: ``matches``, ``points`` (before any deduction), ``expected``,
        and ``low`` to ``high``, where about 90% of replays would fall.

    Examples
    --------
    >>> list(tl.expected_points(tl.league_season(tl.load("simulated"))))
    ['matches', 'points', 'expected', 'low', 'high']
    """
    if model is None:
        matches = _needing_xg(season)
        grids = score_grids(matches["home_xg"], matches["away_xg"])
    else:
        matches = season.played.matches.query("status != 'awarded'")
        rates = model.rates(matches)
        grids = score_grids(rates["home_rate"], rates["away_rate"], model.rho)
    chances = outcome_chances(grids)
    happened = match_outcome(matches["home_goals"], matches["away_goals"])
    scale = np.array([season.rules.win, season.rules.draw, 0])
    worth = (scale, scale[::-1])
    home, away = (chances @ points for points in worth)
    table = by_team(
        matches,
        matches=(np.ones(len(matches), dtype=int),) * 2,
        points=(worth[0][happened], worth[1][happened]),
        expected=(home, away),
        variance=(chances @ worth[0] ** 2 - home**2, chances @ worth[1] ** 2 - away**2),
    )
    margin = Z90 * np.sqrt(table.pop("variance").clip(lower=0))
    table["low"] = (table["expected"] - margin).clip(lower=0)
    table["high"] = (table["expected"] + margin).clip(upper=scale[0] * table["matches"])
    return table.sort_values("expected", ascending=False, kind="stable")


def against_xg(season: Season) -> pd.DataFrame:
    """Who is running hot: goals beside xG at both ends, hottest first.

    Parameters
    ----------
    season
        From ``league_season``, of matches with xG.

    Returns
    -------
    DataFrame
        By team: ``scored``, ``xg_for``, ``conceded`` and ``xg_against``; ``attack`` (goals over xG)
        and ``defence`` (goals kept out below xG); their sum, ``surplus``; and ``margin``, the
        surplus either way that Poisson chance alone stays within about 90% of the time.

    Examples
    --------
    >>> len(tl.against_xg(tl.league_season(tl.load("simulated"))))
    20
    """
    matches = _needing_xg(season)
    home, away, home_xg, away_xg = (
        matches[c].to_numpy() for c in ["home_goals", "away_goals", *XG]
    )
    table = by_team(
        matches,
        scored=(home, away),
        xg_for=(home_xg, away_xg),
        conceded=(away, home),
        xg_against=(away_xg, home_xg),
    )
    table["attack"] = table["scored"] - table["xg_for"]
    table["defence"] = table["xg_against"] - table["conceded"]
    table["surplus"] = table["attack"] + table["defence"]
    table["margin"] = Z90 * np.sqrt(table["xg_for"] + table["xg_against"])
    return table.sort_values("surplus", ascending=False, kind="stable")


def _needing_xg(season: Season) -> pd.DataFrame:
    matches = with_match_xg(season.played).query("status != 'awarded'")
    if matches.empty:
        raise TouchlineError(f"No match of {season.name} has xG. Add Home xG and Away xG columns.")
    return matches
