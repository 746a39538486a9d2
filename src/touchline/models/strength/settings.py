"""What a strength model learns from, how fast its ratings move, and what it believes at first."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from touchline.errors import TouchlineError

# These mean something only to the weighted fit, so to choose one is to choose that fit.
_WEIGHTED = {
    "goals_decay",
    "xg_decay",
    "window_days",
    "xg_stretch",
    "level_from_goals",
    "resimulate",
    "pool_under",
}
_POSITIVE = {
    "window_days",
    "quality_spread",
    "style_spread",
    "league_spread",
    "xg_stretch",
    "odds_error",
}


@dataclass(frozen=True)
class Settings:
    """The choices behind a fit. The defaults were tuned on matches before July 2021.

    Ratings are logs of scoring rates, so a spread or a gap of 0.1 is about 10% in goals. A side's
    *quality* makes it score more and concede less; its *style* makes it score and concede more.

    Attributes
    ----------
    moving
        Whether ratings drift from day to day. Otherwise they come from the *weighted fit*: Dixon
        and Coles's, to one competition's goals and xG, with older matches counting less.
    with_odds
        Also learn from the closing prices of earlier matches.
    goals_weight
        From 0 (chances alone, such as xG and shots) to 1 (goals alone). A match that has no
        record of its chances counts its goals in full.
    quality_spread, style_spread
        How far sides are expected to differ. Smaller values shrink ratings harder.
    league_spread
        How far home advantage may stray from its usual value.
    newcomer_attack, newcomer_defence
        Where a side promoted to a top division is expected to start.
    drift, summer_shrink
        Quality is a lasting stature plus a passing form. These are how far form wanders in a year,
        and the share of it that is lost over a summer.
    summer_jump
        How far stature jumps between seasons.
    national_drift
        How far the stature of a side in no league, such as a country, wanders in a year.
    xg_weight, shots_weight, deep_weight
        Where a match's goals are worth 1, the worth of its xG, of its shots and corners, and of its
        deep passes: those completed within 20 yards of goal.
    chance_gap
        The share of the gap between two sides that chances are first taken to show. Each league
        then learns its own.
    chance_bias
        How far a side's chances may lastingly flatter it, or sell it short.
    red_card_weight
        What a match with a red card is worth, where another is worth 1.
    odds_error, odds_news
        How far prices are from the truth, and how far form may move on the news that they carry.
    goals_decay, xg_decay
        In the weighted fit, a match counts ``exp(-decay * days ago)``. Choosing one of these, or
        any setting below, chooses that fit.
    window_days
        Older matches are left out.
    xg_stretch
        Shrunken xG understates the gaps between sides, so its share of them is widened.
    level_from_goals
        Take the league's scoring level from goals, so that xG need not be calibrated.
    resimulate
        Enter a match that has shots as the scorelines that they could have produced.
    pool_under
        Sides with fewer matches than this in the window share one rating.

    Examples
    --------
    >>> tl.Settings(drift=0.12).moving, tl.Settings(goals_decay=0.004).moving
    (True, False)
    """

    goals_weight: float = 0.15
    goals_decay: float = 0.002
    xg_decay: float = 0.006
    window_days: float = 1460
    quality_spread: float = 0.23
    style_spread: float = 0.08
    league_spread: float = 0.08
    newcomer_attack: float = -0.18
    newcomer_defence: float = 0.13
    xg_stretch: float = 1.4
    level_from_goals: bool = True
    resimulate: bool = False
    pool_under: int = 0
    moving: bool = True
    with_odds: bool = False
    drift: float = 0.092
    national_drift: float = 0.084
    summer_jump: float = 0.069
    summer_shrink: float = 0.36
    xg_weight: float = 2.6
    shots_weight: float = 5.7
    chance_gap: float = 0.85
    chance_bias: float = 0.079
    red_card_weight: float = 0.77
    odds_error: float = 0.11
    odds_news: float = 0.056
    deep_weight: float = 1.7

    def __post_init__(self) -> None:
        if not 0 <= self.goals_weight <= 1:
            raise TouchlineError(f"The goals weight must be from 0 to 1, not {self.goals_weight}.")
        for name, value in asdict(self).items():
            lowest = -math.inf if name in {"newcomer_attack", "newcomer_defence"} else 0
            if not lowest <= value <= (1 if name == "summer_shrink" else 1e9) or math.isinf(value):
                raise TouchlineError(f"{name} must be finite and in range, not {value}.")
            if value == 0 and name in _POSITIVE:
                raise TouchlineError(f"{name} must be above 0.")
        if any(getattr(self, name) != getattr(Settings, name) for name in _WEIGHTED):
            object.__setattr__(self, "moving", False)
        if self.with_odds and not self.moving:
            raise TouchlineError(
                "Only moving ratings learn from odds. Start from DEFAULT, and leave out "
                f"{', '.join(sorted(_WEIGHTED))}."
            )

    def but(self, **changes: Any) -> "Settings":
        """These settings with some changed, as in ``ARTICLE.but(goals_weight=1)``."""
        chosen: dict[str, Any] = {"moving": False} if _WEIGHTED & changes.keys() else {}
        return replace(self, **chosen | changes)


DEFAULT = Settings()
"""Moving ratings, which learn from goals and every measure of chances, and not from odds.

Examples
--------
>>> tl.DEFAULT.but(with_odds=True).moving
True
"""

PLAIN = Settings(
    goals_weight=1,
    goals_decay=0.001568,
    xg_decay=0.003234,
    window_days=730,
    quality_spread=30,
    style_spread=30,
    league_spread=30,
    newcomer_attack=0,
    newcomer_defence=0,
    xg_stretch=1,
    level_from_goals=False,
)
"""Dixon and Coles's maximum likelihood on goals: the priors are too wide to matter.

Examples
--------
>>> tl.fit_strength(tl.load("simulated"), tl.PLAIN).evidence
'goals'
"""

ARTICLE = PLAIN.but(goals_weight=0.3, resimulate=True, pool_under=5)
"""The method of "Does xG really tell us everything about team performance?".

Examples
--------
>>> tl.fit_strength(tl.load("simulated"), tl.ARTICLE).evidence
'goals and xG'
"""
