"""Fit ``stan/game_state.stan`` to spells, and summarise its draws."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from touchline.data.spells import Spells
from touchline.errors import TouchlineError
from touchline.models import stan
from touchline.models.arrays import Floats
from touchline.models.game_state import _data as inputs
from touchline.models.stan import Sampler

MEASURES = ("shot_rate", "xg_per_shot", "xg_rate")

_POSITIVE = ("attack_sd", "defence_sd", "dispersion", "spread")


@dataclass(frozen=True, eq=False, repr=False)
class GameState:
    """A fit that has passed its checks.

    Summaries have the columns ``estimate``, ``low`` and ``high``: a median and its 90% interval.

    Attributes
    ----------
    spells
        What was fitted.
    adjusted
        Whether home advantage, league, red cards and the clock are in the model.
    draws
        One row a draw. Columns are grouped: ``shot_rate`` and ``xg_per_shot`` by effect, and
        ``attack`` and ``defence`` by team, all as logarithms; then the ``shared`` parameters.
    diagnostics
        ``r_hat`` and ``bulk_ess`` for each column of ``draws``.
    divergences
        How many transitions diverged.
    """

    spells: Spells
    adjusted: bool
    draws: pd.DataFrame
    diagnostics: pd.DataFrame
    divergences: int

    @property
    def multipliers(self) -> pd.DataFrame:
        """Draws of each effect's multiplier, by measure. ``xg_rate`` is the other two's product."""
        rate, quality = (self.draws.xs(measure, axis="columns") for measure in MEASURES[:2])
        logs = dict(zip(MEASURES, [rate, quality, rate + quality], strict=True))
        table = pd.concat(logs, axis="columns", names=["measure", "effect"])
        return np.e ** table.drop(columns="baseline", level="effect")

    @property
    def effects(self) -> pd.DataFrame:
        """What each state, and anything adjusted for, multiplies each measure by."""
        return interval(self.multipliers)

    @property
    def teams(self) -> pd.DataFrame:
        """Shots taken (``attack``) and allowed (``defence``) as multiples of an average side's.

        ``overall`` is their ratio, and orders the rows. If adjusted, the average is the league's.
        """
        attack, defence = (pd.DataFrame(self.draws[part]) for part in ("attack", "defence"))
        logs = {"attack": attack, "defence": defence, "overall": attack - defence}
        table = pd.concat({k: interval(np.e**v) for k, v in logs.items()}, axis="columns")
        return table.rename_axis("team").sort_values(("overall", "estimate"), ascending=False)

    @property
    def parameters(self) -> pd.DataFrame:
        """The two baselines, as shots per 90 minutes and median xG, and the shared parameters."""
        baselines = np.e ** pd.DataFrame(self.draws.xs("baseline", axis="columns", level=1))
        baselines = baselines[list(MEASURES[:2])].set_axis(["shots_per_90", "median_xg"], axis=1)
        table = pd.concat([baselines, self.draws["shared"]], axis="columns")
        return interval(table).rename_axis("parameter")

    def __repr__(self) -> str:
        return f"GameState({self.spells}, adjusted={self.adjusted}, draws={len(self.draws)})"


def fit_game_state(
    spells: Spells,
    *,
    adjusted: bool = True,
    prior_width: float = 1.0,
    sampler: Sampler | None = None,
) -> GameState:
    """Estimate what the score does to shots, allowing for the strength of both teams.

    Shots in a spell are negative binomial, with time as exposure, and each one's xG is lognormal.
    The first call compiles the Stan program; the draws are cached, so a repeated call is quick.

    Parameters
    ----------
    spells
        From :func:`touchline.data.spells.cut_spells`. Every shot needs its xG.
    adjusted
        Allow for home advantage, league, red cards and the match clock too. Without them it is the
        model of the article "How Do Goals Change the Flow of a Soccer Game?".
    prior_width
        Multiplies the scale of every prior, to see whether they matter.
    sampler
        By default four chains, each of 500 warm-up iterations and 1,000 draws, with a fixed seed.
        If that leaves an R-hat too high or a sample too small, it runs again with 2,000 draws.

    Returns
    -------
    GameState
        The effects of the score, and the teams' ratings.

    Raises
    ------
    TouchlineError
        If a transition diverged, an R-hat is over 1.01, a bulk effective sample size is under 400,
        or CmdStan is needed and not installed.

    Examples
    --------
    >>> fit = tl.fit_game_state(tl.cut_spells(tl.load("simulated")))
    >>> effects = fit.effects.loc["xg_rate"]
    """
    if not 0 < prior_width < np.inf:
        raise TouchlineError(f"prior_width is {prior_width}, but must be a number above 0.")
    inputs.require_enough(spells)
    effects = inputs.effect_columns(spells, adjusted)
    basis = inputs.rating_basis(inputs.team_pools(spells, adjusted))
    data = inputs.stan_data(spells, effects, basis) | {"prior_width": float(prior_width)}
    # The worst of some hundreds of R-hats can pass its limit by chance. More draws shrink that
    # noise, but would not hide chains that disagree.
    for run in [sampler] if sampler else [Sampler(), Sampler(draws=2 * Sampler.draws)]:
        sampled = stan.sample("game_state", data, run)
        columns = _named(sampled, effects.columns, basis.index)
        diagnostics = stan.diagnose({f"{g}[{name}]": v for (g, name), v in columns.items()})
        divergences = int(sampled["divergent__"].sum())
        if divergences or not stan.faults(diagnostics, divergences):
            break
    stan.check(diagnostics, divergences)

    chains, each = sampled["link"].shape
    index = pd.MultiIndex.from_product([range(chains), range(each)], names=["chain", "draw"])
    draws = pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)
    return GameState(spells, adjusted, draws, diagnostics, divergences)


def _named(
    sampled: stan.Draws, effects: pd.Index, teams: pd.Index
) -> dict[tuple[str, str], Floats]:
    """Each parameter's draws, shaped (chain, draw), by its group and its name."""
    shared = {"link": sampled["link"]} | {n: np.exp(sampled[f"log_{n}"]) for n in _POSITIVE}
    columns = {("shared", name): values for name, values in shared.items()}
    for group, variable, names in [
        ("shot_rate", "rate", effects),
        ("xg_per_shot", "quality", effects),
        ("attack", "attack", teams),
        ("defence", "defence", teams),
    ]:
        columns |= {(group, name): sampled[variable][..., i] for i, name in enumerate(names)}
    return columns


def interval(draws: pd.DataFrame) -> pd.DataFrame:
    """Each column's median and central 90% interval, as ``estimate``, ``low`` and ``high``."""
    return draws.quantile([0.5, 0.05, 0.95]).set_axis(["estimate", "low", "high"]).T
