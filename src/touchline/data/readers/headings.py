"""What people call each column, and what kind of table a row of headings opens."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal

# A row's filled cells, by position.
Row = Mapping[int, str]
Layout = Literal["results", "log", "events"]
# What the user says: the heading of each of our columns, or nothing where there is none.
Named = Mapping[str, str | None]

# Headings in lower case, without spaces, punctuation or a closing "name". The first that fits wins.
_LISTING = {
    "match_id": "matchid gameid fixtureid",
    "competition": "competition div division league comp tournament competitionid leagueid",
    "country": "country leaguecountry",
    "season": "season leagueseason",
    "date": "date matchdate gamedate fixturedate datetime matchdatetime kickoff kickofftime "
    "dateutc utcdate datetimeutc kickoffutc kickoffat dategmt eventdate startdate datum fecha data",
    "year": "year jahr année año ano anno",
    "month": "month monat mois mes mês mese",
    "day": "day tag jour dia día giorno",
    "stage": "stage competitionstage phase",
    "round": "round roundnumber leagueround",
    "week": "wk week matchweek matchday gameweek gw",
    "neutral": "neutral isneutral neutralvenue neutralground neutralsite neutrallocation",
}
_FIXTURE = _LISTING | {
    "kick_off": "kickoff kickofftime time matchtime ko kotime starttime",
    "status": "status matchstatus gamestatus fixturestatus statusshort fixturestatusshort "
    "statuslong fixturestatuslong statustype finished isfinished matchisfinished isresult played",
    "notes": "nonmatch notes note comments comment remarks",
}
_FINAL_SCORE = "ft fulltime ftscore finalscore fulltimescore scoreft"
_HEADINGS: dict[Layout, dict[str, str]] = {
    "results": _FIXTURE
    | {
        "match_id": "matchid gameid fixtureid id",
        "match": "match fixture game",
        "score": f"{_FINAL_SCORE} score result goals ergebnis",
        "extra_time": "et aet extratime scoreet",
        "shootout": "shootout pens penalties scorepenalties pso p",
        "venue": "venue",
        "xg": "xg",
        "draw_odds": "drawodds oddsdraw odddraw",
        "first_half_seconds": "firsthalfseconds",
        "second_half_seconds": "secondhalfseconds",
        "partial_shots": "partialshots",
    },
    # One row a side in each match.
    "log": _FIXTURE
    | {
        "team": "team squad club",
        "opponent": "opponent opponents opposition opp",
        "venue": "homeaway ha ishome washome venue side location",
        "goals_for": "gf goalsfor for scored goalsscored teamgoals teamscore goals",
        "goals_against": "ga goalsagainst against conceded goalsconceded opponentgoals "
        "opponentscore",
        "score": f"{_FINAL_SCORE} score result",
        "outcome": "result outcome",
        "xg_for": "xg xgf xgfor",
        "xg_against": "xga xgagainst",
        "shots_for": "sh shots",
        "on_target_for": "sot shotsontarget",
    },
    "events": _LISTING
    | {
        "match": "match fixture game",
        # A plain "Score" in a timeline is the score so far.
        "score": _FINAL_SCORE,
        "team": "team squad club side",
        "opponent": "opponent opposition against",
        "venue": "homeaway ha ishome venue side",
        "period": "period half periodid matchperiod matchhalf eventhalf",
        "minute": "minute min minutes mins minutelabel eventtime timeelapsed clock time",
        "added": "addedtime minadded minuteadded added stoppage stoppagetime timeextra",
        "second": "second seconds sec",
        "kind": "kind event incident eventtype type",
        "outcome": "isgoal goal scored shotoutcome outcome result",
        "detail": "detail goaltype card cardtype foulcommittedcard notes note comment",
        "conduct": "badbehaviourcard",
        "own_goal": "owngoal isowngoal og",
        "is_shot": "isshot shot",
        "qualifiers": "qualifiers",
        "penalty": "penalty ispenalty pen",
        "player": "player shooter eventplayers",
        "scorer": "scorer goalscorer",
        "x": "x locationx",
        "y": "y locationy",
        "location": "location",
        "xg": "xg expectedgoals shotxg shotstatsbombxg statsbombxg",
        "body_part": "bodypart shotbodypart shottype",
        "situation": "situation shottype subtype",
        "play_pattern": "playpattern",
        "blockers": "blockers",
        "big_chance": "bigchance isbigchance",
    },
}

# A side's column is headed by a word for the side and a word for the figure, in either order.
_SIDES = {"home": "home hosts host heim h 1", "away": "away visitors visitor guest gast a v 2 b"}
_FIGURES = {
    "": " t title",
    "_goals": "goals goal ftgoals fulltimegoals score ftscore fulltimescore scorefulltime scoreft "
    "goalsft ft fulltime",
    "_xg": "xg expectedgoals",
    "_extra_time": "goalaet goalsaet aetgoal aet et",
    "_shootout": "shootout scorepenalties scorepenalty penaltyscore penalties penalty pens pen",
    "_odds": "odds odd",
    "_shots": "shots shot shotstotal totalshots",
    "_on_target": "ontarget shotsontarget shotontarget shotsongoal sot target",
    "_corners": "corners corner cornerkicks",
    "_deep_passes": "deeppasses deep",
    "_red_cards": "redcards redcard reds red",
}
_SIDED: dict[Layout, list[str]] = {"results": list(_FIGURES), "log": [], "events": ["", "_goals"]}
_FILLER = re.compile(r"^teams(?=home|away)|team|club|side|count$")
_SHORT = {"g": "goals", "s": "shots", "st": "ontarget", "c": "corners", "r": "reds"}
_INITIALS = {
    **{side + letter: side + figure for letter, figure in _SHORT.items() for side in "ha"},
    **{"fthg": "homegoals", "ftag": "awaygoals", "gh": "hgoals", "ga": "agoals"},
}
# A note in brackets that makes a column another one, as in "Score (HT)".
_QUALIFIER = re.compile(
    r"\((h\.?t|1st|first|half|pen|a?\.?e\.?t|extra|(?:home|away)(?!\W+(?:home|away))|[ha]\))", re.I
)

COLUMNS = sorted(
    {column for headings in _HEADINGS.values() for column in headings}
    | {side + figure for side in _SIDES for figure in _FIGURES}
)


def plain(text: str) -> str:
    """Lower-case letters and digits only, without a note in brackets."""
    return re.sub(r"(?<=.)\([^(]*\)|[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def recognise(row: Row, named: Named) -> tuple[Layout | None, dict[str, list[int]]]:
    """The kind of table under these headings, if any, and where each column may be, best first."""
    given = {column: place_of(heading, row) for column, heading in named.items() if heading}
    keys = {place: key for place, key in _keys(row).items() if place not in given.values()}
    found = {layout: _candidates(keys, layout) for layout in _HEADINGS}
    for kind, columns in found.items():
        known = {*_HEADINGS[kind], *(s + figure for s in _SIDES for figure in _SIDED[kind])}
        columns |= {c: [place] for c, place in given.items() if place is not None and c in known}
        for column in (column for column, heading in named.items() if not heading):
            columns.pop(column, None)

    events, results, log = found["events"].keys(), found["results"].keys(), found["log"].keys()
    is_shots = events & {"player", "x", "xg", "second"}
    has_score = log >= {"goals_for", "goals_against"} or ("score" in log and not is_shots)
    # "Time" is as likely to be a kick-off as a minute.
    has_minute = any(keys.get(place) != "time" for place in found["events"].get("minute", []))
    is_results = results >= {"home", "away"} or results >= {"match", "date"}
    layout: Layout | None = None
    if has_minute and events & {"team", "player", "scorer", "x"}:
        layout = "events"
    elif "opponent" in log and has_score and not is_results:
        layout = "log"
    elif events & {"minute", "second"} and ("team" in events or events >= {"player", "venue"}):
        layout = "events"
    elif is_results:
        layout = "results"
    return layout, found[layout or ("events" if events & {"player", "x"} else "results")]


def place_of(heading: str, row: Row) -> int | None:
    """Where a heading that the user typed is. ``#4`` is the fourth column, whatever its heading."""
    for form in (str.strip, plain):
        if places := [place for place, cell in row.items() if form(cell) == form(heading) != ""]:
            return places[0]
    return int(heading[1:]) - 1 if re.fullmatch(r"#[1-9]\d*", heading) else None


def _keys(row: Row) -> dict[int, str]:
    """Each heading in plain form. A repeat loses the number that pandas or R gave it."""
    keys = {}
    for place, cell in row.items():
        text = _QUALIFIER.sub(r"\1", re.sub(r"\.\.\.\d+$", "", cell.strip()[:100]))
        text = text.replace("∑", "sum")  # ∑FT is the aggregate of two legs.
        keys[place] = re.sub(r"(?<=.)(display)?name$", "", plain(text))
    present = set(keys.values())
    for figure in present & {"xg", "score", "goals"}:
        if len(repeats := present & {f"{figure}1", f"{figure}2"}) == 1:
            keys = {place: figure if key in repeats else key for place, key in keys.items()}
    return keys


def _candidates(keys: dict[int, str], layout: Layout) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, key in keys.items():
        places.setdefault(key, []).append(place)
    found = _by_side(keys, _SIDED[layout]) | {
        column: [place for spelling in spellings.split() for place in places.get(spelling, [])]
        for column, spellings in _HEADINGS[layout].items()
    }
    # Two columns both headed xG, or Score, are the two sides', in the order of the sides.
    sides = sorted(_SIDES, key=lambda side: found.get(side, [0])[0])
    for column, figure in {"xg": "_xg", "score": "_goals"}.items():
        if layout == "results" and found[column] and len(places[keys[found[column][0]]]) == 2:
            for side, place in zip(sides, found.pop(column), strict=False):
                found.setdefault(side + figure, []).append(place)
    return {column: options for column, options in found.items() if options}


def _by_side(keys: dict[int, str], figures: list[str]) -> dict[str, list[int]]:
    spellings = {
        spelling: (figure, rank)
        for figure in figures
        for rank, spelling in enumerate(_FIGURES[figure].split(" "))
    }
    bare = {place: _FILLER.sub("", _INITIALS.get(key, key)) for place, key in keys.items()}
    present, ranked = set(bare.values()), []
    for place, key in bare.items():
        for side, words in _SIDES.items():
            for order, word in enumerate(words.split()):
                if len(word) > 1:
                    rest = key.replace(word, "", 1)
                else:
                    rest = key[1:] if key.startswith(word) else key.removesuffix(word)
                # A lone letter or digit says too little, and only HT and AT stand for teams.
                is_vague = len(keys[place]) == 1 or (rest == "t" and key not in {"ht", "at"})
                if rest != key and rest in spellings and not is_vague:
                    figure, rank = spellings[rest]
                    beside_b = word == "a" and present & {"b" + rest, rest + "b"}
                    column = ("home" if beside_b else side) + figure
                    ranked.append((rank, order, -len(keys[place]), place, column))
    found: dict[str, list[int]] = {}
    for *_, place, column in sorted(ranked):
        found.setdefault(column, []).append(place)
    # Without its twin, AET is not the away side's ET.
    for figure in {"_extra_time", "_shootout"} & {*figures}:
        if not found.keys() >= {side + figure for side in _SIDES}:
            found = {column: places for column, places in found.items() if figure not in column}
    return found
