"""Competitions that share sides are rated on one scale. Others are rated apart."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from touchline.data.competitions import find_label
from touchline.data.tables import Tables
from touchline.errors import TouchlineError
from touchline.models.arrays import Ints
from touchline.models.strength._listing import UNNAMED as UNNAMED


def by_competition(tables: Tables, only: str | None = None) -> dict[str, Tables]:
    """Split tables by competition, or keep ``only`` the one named."""
    names = _column(tables, "competition")
    parts = _split(tables, names)
    return parts if only is None else {(name := competition_named(tables, only)): parts[name]}


def competition_named(tables: Tables, name: str) -> str:
    """The tables' own label for a competition."""
    return find_label(name, _column(tables, "competition").unique())


def together(tables: Tables) -> Tables:
    """Treat every match as one competition's, so that all the sides are rated in one list.

    Parameters
    ----------
    tables
        Results from several competitions.

    Returns
    -------
    Tables
        The same matches, in a competition named ``All``.

    Examples
    --------
    >>> tl.models.together(tl.load("simulated")).matches["competition"].unique().tolist()
    ['All']
    """
    matches, fixtures = (
        table.assign(division=table.get("division", table["competition"]), competition="All")
        for table in (tables.matches, tables.fixtures)
    )
    return replace(tables, matches=matches, fixtures=fixtures)


def only_one(found: dict[str, Tables], option: str) -> tuple[str, Tables]:
    """The one competition and its tables. If there are several, say which ``option`` chooses."""
    if len(found) > 1:
        raise TouchlineError(
            f"These matches come from several competitions: {', '.join(found)}. "
            f"Choose one with {option}."
        )
    return next(iter(found.items()))


def linked(tables: Tables, column: str = "competition") -> dict[str, Tables]:
    """Split tables into sets of competitions that share sides, each named for its largest."""
    competitions, names = _column(tables, column).factorize()
    if len(names) == 1:
        return {str(names[0]): tables}
    sides = pd.concat([_column(tables, "home"), _column(tables, "away")]).factorize()[0]
    groups = groups_of(np.array([np.tile(competitions, 2), len(names) + sides]))[: len(names)]
    largest = pd.Series(np.bincount(competitions), names).groupby(groups).idxmax()
    return _split(tables, pd.Series(largest.to_numpy()[groups[competitions]]))


def groups_of(pairs: Ints, size: int = 0) -> Ints:
    """A number for each of ``size`` things, shared by those that a chain of ``pairs`` links."""
    shape = (max(size, pairs.max(initial=0) + 1),) * 2
    links = coo_array((np.ones(pairs.shape[1]), (pairs[0], pairs[1])), shape=shape)
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.int64)


def _column(tables: Tables, name: str) -> "pd.Series[str]":
    """A column of the matches and then the fixtures. Without a division, the competition serves."""
    both = [table.get(name, table["competition"]) for table in (tables.matches, tables.fixtures)]
    column: pd.Series[str] = pd.concat(both, ignore_index=True).fillna(UNNAMED)
    if column.empty:
        raise TouchlineError("There are no matches here. Check the source and any filter on it.")
    return column


def _split(tables: Tables, labels: "pd.Series[str]") -> dict[str, Tables]:
    """One pass over each table, however many labels there are."""
    names = sorted(labels.unique())
    if len(names) == 1:
        return {names[0]: tables}
    label_of = labels.set_axis(pd.Index(_column(tables, "match_id")))
    parts: dict[str, dict[str, pd.DataFrame]] = {name: {} for name in names}
    for kind in ("matches", "shots", "incidents", "fixtures"):
        table = getattr(tables, kind)
        rows = table.groupby(table["match_id"].map(label_of)).indices
        for name in names:
            parts[name][kind] = table.iloc[rows.get(name, [])].reset_index(drop=True)
    return {name: replace(tables, **part) for name, part in parts.items()}  # type: ignore[arg-type]
