"""Moving ratings: a Kalman filter that meets linked competitions' matches a day at a time."""

from copy import deepcopy
from functools import cached_property
from itertools import groupby

import numpy as np
import numpy.typing as npt
import pandas as pd

from touchline.data.tables import Tables
from touchline.models.arrays import Floats, Ints
from touchline.models.evaluation import Records
from touchline.models.strength._belief import Counts
from touchline.models.strength._divisions import entries
from touchline.models.strength._evidence import CHANCES, gather, implied_rates
from touchline.models.strength._fit import HOME, RHO, SHARED, Fit, to_rates
from touchline.models.strength._listing import day_numbers, listing, side_numbers
from touchline.models.strength._state import State
from touchline.models.strength.settings import DEFAULT, Settings

# Dixon and Coles's correction to low scores, which differs little between leagues.
LOW_SCORES = -0.06
# How the weight on shots is shared with those on target and with corners.
_SHOT_SHARES = np.array([0.55, 0.17, 0.28])
# Three prices say less about how many goals there will be than about who will score them.
_TOTAL_ERRORS = 2


class History:
    """Linked competitions as arrays: all that a filter needs, whatever its settings."""

    def __init__(self, tables: Tables) -> None:
        matches, listed = tables.matches, listing(tables)
        self.teams = pd.Index(tables.teams)
        self.days, self.sides = day_numbers(matches["date"]), side_numbers(matches, self.teams)
        self.neutral = matches["neutral"].to_numpy(bool)
        found = entries(listed, self.teams)
        self.openings = [(day, list(sides)) for day, sides in groupby(found, lambda e: e.day)]
        # A side plays in the division of its latest entry. These keys sort by side and then day.
        days, sides, divisions = np.array([entry[:3] for entry in found]).T
        order = np.lexsort((days, sides))
        latest = (sides * 10**6 + days)[order].searchsorted(self.sides * 10**6 + self.days, "right")
        self.divisions, self.division_count = divisions[order][latest - 1], divisions.max() + 1
        self.evidence = gather(tables, self.divisions[0], self.days)

    @cached_property
    def market(self) -> Floats:
        """The log scoring rates that each match's odds imply, where it has odds."""
        priced, logs = self.evidence.odds.sum(axis=0) > 0, np.full(self.sides.shape, np.nan)
        logs[:, priced] = np.log(implied_rates(self.evidence.odds[:, priced], LOW_SCORES))
        return logs


class Filter:
    """A forecaster. It only moves forward, so ask for days in order."""

    def __init__(self, history: History, settings: Settings) -> None:
        self.history, self.teams, self.settings = history, history.teams, settings
        self._weights = _weigh(history, settings)
        biased = any(self._weights[kind].any() for kind in CHANCES)
        self._state = State(settings, history.division_count, len(self.teams), biased)
        self._places = self._state.places(history.divisions, history.sides)
        self._slopes = self._state.slopes(history.days, history.neutral)
        self._counts, self._first_count = self._as_counts()
        self._learnt = self._opened = 0

    def forecast(self, fixtures: Records) -> dict[str, npt.ArrayLike]:
        """The scoring rates and low-score correction of one day's matches."""
        rows = fixtures["row"]
        self._reach(self.history.days[rows[0]])
        known = self._state.belief.mean.take(self._places[rows, None])
        home, away = to_rates(np.vecdot(self._slopes[rows], known)).T
        return {"home_rate": home, "away_rate": away, "rho": LOW_SCORES}

    def learn(self, results: Records) -> None:
        """Take in one day's matches."""
        self._learn_until(results["row"][-1] + 1)

    def weights(self) -> dict[str, float]:
        """How much each kind of evidence has counted so far."""
        return {kind: weight[: self._learnt].sum() for kind, weight in self._weights.items()}

    def on(self, day: int, wanted: Ints, listed_until: int, hosts: Ints) -> Fit:
        """Every side's rating on a morning, as if seasons that open by ``listed_until`` had."""
        days = self.history.days
        while self._learnt < len(days) and days[self._learnt] < day:
            self._learn_until(int(days.searchsorted(days[self._learnt], "right")))
        self._reach(day)
        state = self._state
        early = [sides for d, sides in self.history.openings[self._opened :] if d <= listed_until]
        if early:
            state = deepcopy(state)
            for sides in early:
                state.enter(sides)
        rated = np.flatnonzero(state.division >= 0)
        hosts = hosts if len(hosts) and (state.division[hosts] >= 0).all() else wanted
        places = np.concatenate([[HOME], SHARED + np.arange(2 * len(rated))])
        size = SHARED + 2 * len(rated)
        parameters, covariance = np.zeros(size), np.zeros((size, size))
        parameters[places], covariance[np.ix_(places, places)] = state.read(rated, hosts)
        parameters[RHO] = LOW_SCORES
        return Fit(rated, parameters, covariance, self.weights(), state.drift(wanted))

    def _reach(self, day: int) -> None:
        openings = self.history.openings
        while self._opened < len(openings) and openings[self._opened][0] <= day:
            opening, sides = openings[self._opened]
            self._state.wait(opening)
            self._state.enter(sides)
            self._opened += 1
        if day != self._state.day:
            self._state.wait(day)

    def _learn_until(self, row: int) -> None:
        first, self._learnt = self._learnt, row
        self._reach(self.history.days[row - 1])
        if self.settings.with_odds:
            priced = self._weights["past odds"][first:row] > 0
            self._state.hear_news(self.history.sides[:, first:row][:, priced])
        counts = self._counts.cut(slice(self._first_count[first], self._first_count[row]))
        self._state.learn(counts)

    def _as_counts(self) -> tuple[Counts, list[int]]:
        """All the evidence as pairs of weighted counts, and where each match's begin."""
        history, evidence, weights = self.history, self.history.evidence, self._weights
        on_goals, nothing = self._slopes, np.zeros(evidence.goals.shape)
        pairs = [(on_goals, nothing, evidence.goals, nothing + weights["goals"])]

        by_kind = np.array([weights[kind] for kind in CHANCES])
        if by_kind.any():
            shares = by_kind / by_kind.sum(axis=0).clip(min=1e-300)
            on_chances = self._state.slopes(history.days, history.neutral, of_chances=True)
            blend = np.nansum(evidence.chances * shares[:, None], axis=0)
            pairs.append((on_chances, nothing, blend, nothing + by_kind.sum(axis=0)))

        if self.settings.with_odds:
            # A count of 1 with a great weight measures a log rate: here the gap, and the mean.
            halves = np.array([[0.5, -0.5], [0.5, 0.5]])
            trust = weights["past odds"] * np.array([[1], [_TOTAL_ERRORS**-2]])
            pairs.append((halves @ on_goals, -halves @ history.market, nothing + 1, trust))

        slopes, *columns = zip(*pairs, strict=True)
        offset, count, weight = (np.vstack(column).T for column in columns)
        used = weight > 1e-9
        rows = used.nonzero()[0]
        counts = np.hstack(slopes)[used], offset[used], count[used], weight[used]
        return Counts(self._places[rows], *counts), rows.searchsorted(range(len(used) + 1)).tolist()


def _weigh(history: History, settings: Settings) -> dict[str, Floats]:
    """What each kind of evidence is worth in each match, where ordinary goals are worth 1."""
    evidence = history.evidence
    worth = np.array(
        [settings.xg_weight, *settings.shots_weight * _SHOT_SHARES, settings.deep_weight]
    )
    chances = worth[:, None] * ~np.isnan(evidence.chances[:, 0])
    # Away from its default, the goals weight fades one kind of evidence and never swells the other.
    asked, usual = settings.goals_weight, DEFAULT.goals_weight
    mix = np.array([asked / usual, (1 - asked) / (1 - usual)])
    of_goals, of_chances = mix / mix.max()
    goals = np.where(chances.any(axis=0), of_goals, 1) * ~np.isnan(evidence.goals[0])
    whole = np.where(evidence.red_cards.any(axis=0), settings.red_card_weight, 1)
    priced = settings.with_odds & (evidence.odds.sum(axis=0) > 0)
    return {
        "goals": goals * whole,
        **dict(zip(CHANCES, chances * of_chances * whole, strict=True)),
        "past odds": priced / settings.odds_error**2,
    }
