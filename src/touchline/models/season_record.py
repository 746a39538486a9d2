"""Forecast past seasons from part of the way through, and set each beside how it ended."""

from collections.abc import Iterable, Sequence

import pandas as pd

from touchline.data.tables import Tables
from touchline.errors import TouchlineError
from touchline.models.league import Season, league_season
from touchline.models.season_forecast import SeasonForecast, simulate_season
from touchline.models.strength import DEFAULT, Settings, strength_on

_DAY = pd.Timedelta(days=1)


def backtest_seasons(
    tables: Tables,
    names: Iterable[str],
    settings: Settings = DEFAULT,
    *,
    played: Sequence[float] = (0, 0.25, 0.5, 0.75),
    competition: str | None = None,
    seasons: int = 2000,
    seed: int = 0,
) -> pd.DataFrame:
    """What the season forecast would have said, and what happened.

    Parameters
    ----------
    tables, settings, competition
        As for ``fit_strength``.
    names
        The seasons to forecast. One that was cut short, or lacks results, is passed over.
    played
        The shares of each season's matches after which to forecast, from 0 to under 1.
    seasons, seed
        As for ``simulate_season``.

    Returns
    -------
    DataFrame
        A row for each ``season``, share ``played`` and ``team``: its ``expected`` points, their 90%
        range from ``low`` to ``high``, its final ``points`` before any later deduction, and whether
        the range ``covered`` them. Each zone has a chance, such as ``title``, and an outcome, such
        as ``title_came``, which is empty if it hung on a play-off that the tables lack.

    Examples
    --------
    >>> record = tl.models.backtest_seasons(tl.load("simulated"), ["2020-21"], played=[0.5])
    >>> len(record), int(record["title_came"].sum())
    (20, 1)
    """
    if not all(0 <= share < 1 for share in played):
        raise TouchlineError(f"played must be shares from 0 to under 1, not {list(played)}.")
    names = [names] if isinstance(names, str) else names
    ends = [league_season(tables, name, competition=competition) for name in names]
    stops = [
        (end, share, end.played.matches["date"].quantile(share, "lower"))
        for end in ends
        for share in played
        if not end.left and not end.rules.cut_short
    ]
    if not stops:
        raise TouchlineError("None of those seasons has all its results. Name one that is over.")
    competition = ends[0].competition
    models = strength_on(tables, [day for *_, day in stops], settings, competition=competition)
    rows = []
    for (end, share, day), model in zip(stops, models, strict=True):
        then = league_season(tables, end.name, competition=competition, as_of=day - _DAY)
        forecast = simulate_season(then, model, seasons, seed, stakes=0)
        rows.append(_beside(forecast, then, end).assign(season=end.name, played=share))
    return pd.concat(rows).reset_index()


def _beside(forecast: SeasonForecast, then: Season, end: Season) -> pd.DataFrame:
    unforeseen = end.deductions.sub(then.deductions, fill_value=0)
    table = forecast.points[["expected", "low", "high"]]
    table = table.assign(points=end.table["points"].add(unforeseen, fill_value=0))
    table = table.assign(covered=table["points"].between(table["low"], table["high"]))
    return table.join(forecast.chances).join(end.verdicts.add_suffix("_came"))
