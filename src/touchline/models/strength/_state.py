"""What the moving ratings believe, and how time changes it.

Each division has a scoring level, a home advantage, what empty grounds did to that in the pandemic,
and a standing. A side is measured from its division. Its quality is a lasting stature plus a form
that drifts and fades; it also has a style, and a bias: how far its chances flatter its quality.
One more number is learnt for all the sides: how much of a gap between two shows in their chances.

The constants were estimated once, on the same matches as the settings, and matter far less.
"""

import numpy as np
from scipy.sparse import csr_array

from touchline.models.arrays import Bools, Floats, Ints
from touchline.models.strength._belief import Belief, Counts, LightBelief
from touchline.models.strength._divisions import OPEN, YEAR, Entry, Way
from touchline.models.strength._listing import day_numbers
from touchline.models.strength.settings import Settings

# A division's four numbers: what is usual, and the drift in a year.
USUAL = np.array([0.28, 0.25, 0, 0])
DIVISION_DRIFT = np.array([0.03, 0.015, 0, 0.02])
LEVEL_SPREAD, _EMPTY_SPREAD, _STANDING_SPREAD = 0.3, 0.12, 0.5
_EMPTY_GROUNDS = day_numbers(["2020-03-12", "2021-07-01"])
STYLE_DRIFT, _STYLE_JUMP, _STYLE_KEPT = 0.03, 0.03, 0.8
_BIAS_DRIFT, _BIAS_KEPT = 0.025, 0.9
# How far the share of a gap that chances show may be from the usual one.
_GAP_SPREAD = 0.13
# How far a side that has just changed division is from where such sides usually are.
_NEWCOMER_SPREAD = 0.09
# A division that loses its best sides each year is tighter, and its order lasts less well.
_LOWER_GAPS, _LOWER_KEPT = 0.68, 0.9
# Sides in no league differ this many times as much as a league's.
_OPEN_GAPS = 2.5
# With more linked sides than this, the covariance between them would cost too much to keep.
_MOST_SIDES = 400


class State:
    """The belief on one ``day``, and the ``division`` that each side is then in, or -1."""

    def __init__(self, settings: Settings, divisions: int, sides: int, biased: bool) -> None:
        self.settings, self.day = settings, 0
        self.division = np.full(sides, -1)
        # The work grows with the square of the numbers kept, so unused ones are left out.
        parts = 4 if biased else 3 if divisions > OPEN + 1 else 2
        self._of_division = np.arange(4 * divisions).reshape(4, -1)
        self._of_side = 4 * divisions + np.arange(parts * sides).reshape(parts, -1)
        self._of_quality = self._of_side[::2]  # Stature, and any form.
        self._of_gap = self._of_division.size + self._of_side.size
        size, self._biased = self._of_gap + 1, biased
        self.belief = Belief(size) if sides <= _MOST_SIDES else LightBelief(size)
        self.belief.variance[self._of_gap] = _GAP_SPREAD**2
        # Which of a match's places make up the home side's lead: standing, stature and form.
        self._lead = np.array([0, 0, 0, 0, 1, -1, 1, -1, 0, 0, 1, -1, 0, 0, 0])
        self._daily = np.zeros(size)  # The variance that a day adds.

    def places(self, divisions: Ints, sides: Ints) -> Ints:
        """A row for each match, from its sides' divisions and numbers, home above away."""
        level, home, empty, standing = self._of_division[:, divisions]
        shared = [level, home[0], empty[0], standing]
        gap = np.full(sides.shape[1], self._of_gap)
        return np.vstack([*shared, *self._of_side[:, sides], gap]).T.copy()

    def slopes(self, days: Ints, neutral: Bools, of_chances: bool = False) -> Floats:
        """How each match's home and away log rates of goals, or of chances, follow from those."""
        level, ground = np.full((2, 2), 0.5), np.array([[0.5, 0.5], [-0.5, -0.5]])
        quality, style = np.array([[1, -1], [-1, 1]]), np.ones((2, 2))
        of_sides = [quality, style, quality, quality * of_chances][: len(self._of_side)]
        gaps = np.hstack([ground, quality, *of_sides])
        gaps *= self.settings.chance_gap if of_chances else 1
        slopes = np.tile(np.hstack([level, gaps, quality[:, :1] * of_chances]), (len(days), 1, 1))
        slopes[neutral, :, 2:4] = slopes[~_grounds_empty(days), :, 3] = 0
        return slopes

    def learn(self, counts: Counts) -> None:
        """Take in a day's counts."""
        if self._biased:
            # The share of the gap multiplies the lead, so its slope is the lead as now believed.
            slopes = counts.slopes.copy()
            slopes[:, -1] *= self.belief.mean.take(counts.places) @ self._lead
            counts = counts._replace(slopes=slopes)
        self.belief.learn(counts)

    def wait(self, day: int) -> None:
        """Let everything drift until this day."""
        self.belief.variance[:] += self._daily * (day - self.day)
        self.day = day

    def enter(self, entries: list[Entry]) -> None:
        """Start these sides' seasons."""
        for division in {entry.division for entry in entries}:
            places = self._of_division[:, division]
            if not self._daily[places].any():
                spreads = LEVEL_SPREAD, self.settings.league_spread, _EMPTY_SPREAD, _STANDING_SPREAD
                self.belief.mean[places], self.belief.variance[places] = USUAL, np.square(spreads)
                self._daily[places] = DIVISION_DRIFT**2 / YEAR
        for entry in entries:
            if entry.way is Way.MOVES:
                self._move(entry)
        sides = [entry.side for entry in entries]
        self.division[sides] = [entry.division for entry in entries]
        places = self._of_side[:, sides].ravel()
        summers = np.array([self._summer(entry) for entry in entries])[..., : len(self._of_side)]
        kept, start, jump, drift = summers.transpose(1, 2, 0).reshape(4, -1)
        self.belief.shrink(places, kept)
        self.belief.mean[places] += start
        self.belief.variance[places] += jump**2
        self._daily[places] = drift**2 / YEAR

    def hear_news(self, sides: Ints) -> None:
        """Allow for what prices know of these sides and results do not, such as who is injured."""
        self.belief.variance[self._of_quality[-1, sides]] += self.settings.odds_news**2

    def drift(self, sides: Ints) -> tuple[float, float]:
        """How far these sides' quality and style wander in a year."""
        quality = self._daily[self._of_quality[:, sides]].sum(axis=0).mean()
        return float(np.sqrt(quality * YEAR)), STYLE_DRIFT

    def read(self, sides: Ints, hosts: Ints) -> tuple[Floats, Floats]:
        """The mean and covariance of the hosts' home advantage, the attacks and the defences."""
        level, _, _, standing = self._of_division[:, self.division[sides]]
        homes = self._of_division[1 : 2 + _grounds_empty(self.day), self.division[hosts]].ravel()
        places = np.array([level, self._of_side[1, sides], standing, *self._of_quality[:, sides]])
        slopes = np.tile(
            np.array([[0.5, 1, 1, 1, 1], [0.5, 1, -1, -1, -1]])[:, : len(places)], len(sides)
        )
        reader = csr_array(
            (
                np.concatenate([np.full(len(homes), 1 / len(hosts)), *slopes]),
                np.concatenate([homes, *[places.T.ravel()] * 2]),
                np.concatenate([[0], len(homes) + len(places) * np.arange(2 * len(sides) + 1)]),
            ),
            shape=(1 + 2 * len(sides), len(self._daily)),
        )
        return reader @ self.belief.mean, reader @ (reader @ self.belief.dense()).T

    def _newcomer(self, entry: Entry) -> tuple[float, float, float]:
        """The quality and style expected of a newcomer, and the doubt over which way it came."""
        attack, defence = self.settings.newcomer_attack, self.settings.newcomer_defence
        down = (defence - attack) / 2 * _LOWER_GAPS
        up = -down if entry.has_higher else (attack - defence) / 2
        chance = entry.from_above
        doubt = (chance * (1 - chance)) ** 0.5 * (down - up)
        return up + chance * (down - up), (1 - chance) * (attack + defence) / 2, doubt

    def _move(self, entry: Entry) -> None:
        """Measure a side from its new division. Where it lands hints at the gap between the two."""
        stature, form = self._of_quality[:, entry.side]
        old, new = self._of_division[3, [self.division[entry.side], entry.division]]
        places = np.array([stature, old, new, form])
        slopes = np.array([1, 1, -1, 1 - self.settings.summer_shrink])
        self.belief.measure(places, slopes, self._newcomer(entry)[0], _NEWCOMER_SPREAD)
        self.belief.replace(stature, places[:3], slopes[:3])

    def _summer(self, entry: Entry) -> list[tuple[float, ...]]:
        """For stature, style, form and bias: the share kept, a shift, its spread, and the drift."""
        settings, nothing = self.settings, (0, 0, 0, 0)
        style, form, bias = settings.style_spread, settings.drift, settings.chance_bias
        drift = 0, STYLE_DRIFT, form, _BIAS_DRIFT
        if entry.division == OPEN:
            spreads = _OPEN_GAPS * settings.quality_spread, _OPEN_GAPS * style, 0, bias
            return [
                nothing,
                nothing,
                spreads,
                (settings.national_drift, STYLE_DRIFT, 0, _BIAS_DRIFT),
            ]
        if entry.way is Way.FOUNDS:
            stature = settings.quality_spread * (_LOWER_GAPS if entry.has_higher else 1)
            return [nothing, nothing, (stature, style, form, bias), drift]
        if entry.way is Way.ARRIVES:
            *start, doubt = self._newcomer(entry)
            stature = np.hypot(_NEWCOMER_SPREAD, doubt)
            return [nothing, (*start, 0, 0), (stature, style, form, bias), drift]
        lasting = _LOWER_KEPT if entry.has_higher and entry.way is Way.STAYS else 1
        kept = np.array([lasting, _STYLE_KEPT, 1 - settings.summer_shrink, _BIAS_KEPT])
        jumps = np.array([settings.summer_jump, _STYLE_JUMP, 0, bias * (1 - _BIAS_KEPT**2) ** 0.5])
        return [tuple(kept**entry.summers), nothing, tuple(jumps * entry.summers**0.5), drift]


def _grounds_empty(days: Ints | int) -> Bools:
    return np.asarray(_EMPTY_GROUNDS.searchsorted(days, "right") == 1)
