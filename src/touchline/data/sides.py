"""The home and away sides of a table of matches."""

from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

SIDES = ("home", "away")
OTHER = {"home": "away", "away": "home"}


def clubs_in(matches: pd.DataFrame) -> set[str]:
    """Every side that is named."""
    return {*matches["home"].unique(), *matches["away"].unique()}


def appearances(matches: pd.DataFrame) -> "pd.Series[int]":
    """How many of these matches each side is in, most first."""
    return pd.Series([*matches["home"], *matches["away"]], dtype="str").value_counts()


def winning_side(match: "pd.Series[Any]") -> str | None:
    """``"home"`` or ``"away"``; ``None`` for a draw, whatever came of any shoot-out."""
    lead = match["home_goals"] - match["away_goals"]
    return "home" if lead > 0 else "away" if lead < 0 else None


def share_met(matches: pd.DataFrame) -> float:
    """The share of a home-and-away league's fixtures that these matches cover."""
    clubs = len(clubs_in(matches))
    return len(matches.drop_duplicates(["home", "away"])) / (clubs * (clubs - 1))


def turned(matches: pd.DataFrame, which: "pd.Series[bool]") -> pd.DataFrame:
    """In these rows, swap the sides and all their figures."""
    swapped = matches[which].rename(columns=lambda name: OTHER.get(name[:4], name[:4]) + name[4:])
    return pd.concat([matches[~which], swapped]).loc[matches.index]


def by_side(matches: pd.DataFrame, totals: pd.Series) -> npt.NDArray[Any]:
    """Totals by ``match_id`` and ``team`` as a row a match, home then away, and 0 for none."""
    sides = (pd.MultiIndex.from_frame(matches[["match_id", side]]) for side in SIDES)
    return np.column_stack([totals.reindex(side, fill_value=0) for side in sides])
