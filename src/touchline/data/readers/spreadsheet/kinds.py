"""What happened in each row of a sheet of shots or a timeline."""

import re

import pandas as pd

from touchline.data.readers.cards import Bookings
from touchline.data.readers.spreadsheet import values
from touchline.data.readers.spreadsheet.advice import layout_error
from touchline.data.readers.spreadsheet.sheets import Sheet

_KINDS = {
    "goal": "goal g scored normalgoal penaltygoal penaltyscored goalpenalty goalpen ⚽",
    "miss": "shot nogoal miss missed missedshot missedshots wide over offtarget offt wayward "
    "ontarget saved save savedshot attemptsaved savedofftarget savedtopost blocked block "
    "blockedshot post bar crossbar woodwork shotonpost",
    "own_goal": "owngoal own og goalog goalowngoal",
    # StatsBomb lists each own goal twice, and this is the row of the side credited.
    "own_goal_for": "owngoalfor",
    "red_card": "redcard red sentoff sendingoff secondyellow secondyellowcard 2ndyellow "
    "yellowred yellowredcard 🟥",
    "yellow_card": "yellowcard yellow booking booked 🟨",
    "card": "card",
    "missed_penalty": "missedpenalty penaltymissed penaltymiss penaltysaved savedpenalty "
    "missedpen penmissed pensaved",
    "other": "substitution substitute subst sub subon suboff assist var disallowed disallowedgoal "
    "goaldisallowed ruledout injury kickoff halftime fulltime ht ft corner foul offside pass "
    "owngoalagainst penaltyshootout shootout",
}
_kind = values.one_of(
    _KINDS | {"goal": _KINDS["goal"] + " penalty pen"}, "goal, own goal, red card or shot"
)
_outcome = values.one_of(
    _KINDS | {"goal": f"{_KINDS['goal']} {values.YES}", "miss": f"{_KINDS['miss']} {values.NO}"},
    "yes or no, or a word such as goal, saved, blocked or missed",
)
_INCIDENTS = ["own_goal", "own_goal_for", "red_card", "yellow_card", "card"]
# As in "Lee (og)" and "Penalty (missed)".
REMARK = re.compile(r" ?\(([^()]*)\)$")


def keep_shots_and_incidents(sheet: Sheet) -> None:
    """Of a provider's every pass and tackle, keep only the rows that can matter."""
    if sheet.texts("is_shot"):
        wanted = sheet.flags("is_shot")
    elif "outcome" in sheet and "Pass" in map(str.title, sheet.texts("kind")):
        kinds = sheet.read("kind", _kind, lenient=True)
        wanted = kinds.notna() & (kinds != "other")
    else:
        return
    for column in ("kind", "outcome", "detail", "conduct"):
        convert = _outcome if column == "outcome" else _kind
        said = sheet.read(column, convert, lenient=True)
        wanted |= said.isin([*_INCIDENTS, *["goal"] * (column == "outcome")])
    sheet.keep(wanted | sheet.flags("own_goal"))


def read_kinds(sheet: Sheet) -> "pd.Series[str]":
    """Each row's kind, as its outcome or event has it and any remark beside that corrects it."""
    if "outcome" in sheet:
        column = "outcome"
        kinds = marked = sheet.words(column, values.marks(sheet.texts(column), _outcome))
        # Beside an outcome, a type may as well be the kind of shot.
        stated = sheet.words("kind", _kind, lenient=True)
        is_penalty = sheet.read(sheet.place("kind"), values.situation, True) == "penalty"
        kinds = kinds.mask(stated.isin(_INCIDENTS) | (kinds.isna() & ~is_penalty), stated)
    elif "kind" in sheet:
        kinds = sheet.words(column := "kind", _remarked_kind)
    elif "scorer" in sheet or "own_goal" in sheet:
        column, kinds = "", pd.Series("goal", sheet.origins)
    else:
        problem = "does not say what happened: shots need an outcome, and a timeline a kind"
        raise layout_error(sheet, problem, "outcome")

    for remarks in ("detail", "conduct", "scorer", "player"):
        convert = _kind if remarks in {"detail", "conduct"} else remark_on_player
        said = sheet.read(remarks, convert, lenient=True)
        kinds = kinds.mask(said.isin(["red_card", "yellow_card"]) & (kinds != "goal"), said)
        kinds = kinds.mask((kinds == "goal") & (said == "own_goal"), said)
        # What is left out of a timeline is a shot that missed in a list of shots.
        undone = said.isin(["miss", "missed_penalty"]) & (column != "outcome")
        kinds = kinds.mask((kinds == "goal") & undone, "missed_penalty")
        if remarks in {"scorer", "player"} or column != "outcome":
            void = sheet.read(sheet.place(remarks), _is_void, lenient=True).eq(True)
            kinds = kinds.mask((kinds == "goal") & void, "other")
    is_own = sheet.read("qualifiers", lambda text: "OwnGoal" in text).eq(True)  # Opta's.
    kinds = kinds.mask(sheet.flags("own_goal") | is_own & (kinds == "goal"), "own_goal")
    if column == "outcome":
        if "miss" not in set(marked):  # Only the goals are marked.
            kinds = kinds.fillna("miss")
        if {text.lower() for text in sheet.raw(column)} == {"x"} and len(kinds) > 1:
            sheet.fault(kinds.notna(), "is x a goal or a miss? Write yes or no.")
    if column:
        sheet.fault(kinds.isna(), f"{sheet.heading(column)} is empty; fill it in.")
    sheet.fault(kinds == "card", "which card was it? Write yellow card or red card.")
    return kinds


def with_dismissals(kinds: "pd.Series[str]", table: pd.DataFrame) -> "pd.Series[str]":
    """A player's second booking sends them off, whether or not a row says so."""
    cards = table.assign(kind=kinds)[kinds.isin(["yellow_card", "red_card"])]
    cards = cards.sort_values(["period", "second"], kind="stable")
    sides = zip(cards["match"], cards["team"], strict=True)
    is_off = list(map(Bookings().sends_off, sides, cards["player"], cards["kind"] == "red_card"))
    kinds = kinds.mask(kinds.index.isin(cards.index), "other")
    return kinds.mask(kinds.index.isin(cards.index[is_off]), "red_card")


def remark_on_player(text: str) -> str | None:
    """The kind that a note after a name stands for: a scored penalty is a goal."""
    if not (remark := REMARK.search(text)):
        return None
    words = remark[1].lower()
    if re.search(r"\b(miss(ed)?|saved)\b", words):
        return "missed_penalty"
    return "goal" if words == "p" else _kind(words) if values.accepts(_kind)(words) else None


def _remarked_kind(text: str) -> str | None:
    kind, remark = _kind(text), remark_on_player(text)
    if kind == "goal" and _is_void(text):
        return "other"
    return remark if kind in {"goal", "card"} and remark not in {None, "other"} else kind


def _is_void(text: str) -> bool:
    return bool(re.search(r"(?i)(^|\()(goal )?(disallowed|ruled out|cancell?ed|offside)", text))
