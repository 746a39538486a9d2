"""What either method gives for one day, and the arithmetic that they share.

Parameters are one vector: base, home advantage, rho, attacks, then defences.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from touchline.models.arrays import Bools, Floats, Ints
from touchline.models.scorelines import MAX_RATE
from touchline.models.scoring import Z90
from touchline.models.strength._evidence import CHANCES

BASE, HOME, RHO, SHARED = 0, 1, 2, 3
INTERVALS = [f"{name}{end}" for name in ("scored", "conceded") for end in ("", "_low", "_high")]


class Fit(NamedTuple):
    """The parameters of some ``sides``. ``weights`` says how much each kind of evidence counted."""

    sides: Ints
    parameters: Floats
    covariance: Floats
    weights: dict[str, float]
    drift: tuple[float, float] = (0, 0)

    def only(self, kept: Bools) -> "Fit":
        """The same fit, of just the sides marked."""
        places = np.concatenate([np.full(SHARED, True), kept, kept])
        covariance = self.covariance[np.ix_(places, places)]
        return Fit(self.sides[kept], self.parameters[places], covariance, self.weights, self.drift)

    def centred(self, average: Bools) -> "Fit":
        """The same fit, with sides measured from the average of those marked."""

        def centre(rows: Floats) -> Floats:
            sides = rows[SHARED:].reshape(2, len(average), *rows.shape[1:])
            mean = sides[:, average].mean(axis=1)
            sides -= mean[:, None]
            rows[BASE] += mean.sum(axis=0)
            return rows

        covariance = centre(centre(self.covariance.copy()).T.copy())
        return self._replace(parameters=centre(self.parameters.copy()), covariance=covariance)


def side_by_side(fits: Sequence[Fit]) -> Fit:
    """Centred fits of unlinked sides as one. Each keeps its own scoring level."""
    if len(fits) == 1:
        return fits[0]
    sides = np.sort(np.concatenate([fit.sides for fit in fits]))
    size = SHARED + 2 * len(sides)
    parameters, covariance = np.zeros(size), np.zeros((size, size))
    weights: dict[str, float] = {}
    for fit in fits:
        attacks = SHARED + sides.searchsorted(fit.sides)
        places = np.concatenate([np.arange(SHARED), attacks, attacks + len(sides)])
        # Each side takes half its fit's base, and the other shared parameters are averaged.
        carry = np.diag(np.where(places < SHARED, len(fit.sides) / len(sides), 1))
        carry[:, BASE] = np.where(places < SHARED, 0, 0.5)
        parameters[places] += carry @ fit.parameters
        covariance[np.ix_(places, places)] += carry @ fit.covariance @ carry.T
        weights |= {kind: weights.get(kind, 0) + more for kind, more in fit.weights.items()}
    return Fit(sides, parameters, covariance, weights, max(fit.drift for fit in fits))


def intervals(parameters: Floats, covariance: Floats) -> Floats:
    """Each side's goals against an average one, a row a side and a column for each of INTERVALS."""
    variance = covariance.diagonal() + 2 * covariance[BASE] + covariance[BASE, BASE]
    margins = Z90 * np.sqrt(variance[SHARED:, None].clip(0)) * [0, -1, 1]
    goals = np.exp(parameters[BASE] + parameters[SHARED:, None] + margins)
    return np.hstack(np.split(goals, 2))


def log_rates(
    parameters: Floats, home: npt.ArrayLike, away: npt.ArrayLike, neutral: npt.ArrayLike
) -> Floats:
    """Home and away log scoring rates, stacked."""
    sides = (len(parameters) - SHARED) // 2
    attack, defence = parameters[SHARED : SHARED + sides], parameters[SHARED + sides :]
    base, edge = parameters[BASE], parameters[HOME] / 2 * np.logical_not(neutral)
    home, away = np.asarray(home), np.asarray(away)
    return np.array(
        [base + edge + attack[home] + defence[away], base - edge + attack[away] + defence[home]]
    )


def to_rates(logs: Floats) -> Floats:
    """Scoring rates, held to what the scoreline grid takes."""
    return np.minimum(np.exp(logs), MAX_RATE)


def xg_share(weights: dict[str, float]) -> float:
    """How much of the evidence from the matches themselves was xG."""
    from_play = sum(weights.get(kind, 0) for kind in ("goals", *CHANCES))
    return float(weights["xG"] / max(from_play, 1e-12))


def in_words(weights: dict[str, float]) -> str:
    """The kinds of evidence that counted, such as "goals, shots and corners"."""
    *first, last = [kind for kind, weight in weights.items() if weight > 0] or ["no results yet"]
    return f"{', '.join(first)} and {last}" if first else last
