import json

import pandas as pd
import pytest

from touchline.data import load
from touchline.data.clock import minute_label
from touchline.data.teams import join_matches
from touchline.errors import TouchlineError

MATCH = {
    "match_id": "7",
    "season": "2020",
    "date": "2021-01-02 15:00:00",
    "h_team": "Oak",
    "a_team": "Elm",
    "h_goals": "2",
    "a_goals": "0",
}


def shot(number, minute, side, result="SavedShot", xg="0.25"):
    place = {"X": "0.9", "Y": "0.75", "xG": xg, "shotType": "Head", "situation": "FromCorner"}
    who = {"h_a": side, "player": "N&#039;Doye"}
    return {"id": str(number), "minute": str(minute), "result": result, **place, **who, **MATCH}


SHOTS = [
    shot(1, 0, "h", "Goal"),
    shot(2, 47, "a"),
    shot(3, 45, "h"),
    shot(4, 92, "a", "OwnGoal", "0"),
]


def player(number, time, red=0, replaced=0, replaced_by=0):
    fields = {
        "id": number,
        "time": time,
        "red_card": red,
        "roster_out": replaced,
        "roster_in": replaced_by,
        "player": f"Player {number}",
    }
    return {str(number): {name: str(value) for name, value in fields.items()}}


def listed(number, day, goals=None):
    played = goals is not None
    return {
        "id": str(number),
        "isResult": played,
        "h": {"id": "1", "title": "Oak"},
        "a": {"id": "2", "title": "Elm"},
        "goals": dict(zip("ha", goals or (None, None), strict=True)),
        "xG": {"h": "0.44", "a": "0.25"} if played else {"h": None, "a": None},
        "datetime": f"{day} 15:00:00",
    }


@pytest.fixture
def folder(tmp_path):
    rosters = {
        "h": player(1, 14, red=1) | player(2, 50, red=1, replaced_by=9),
        "a": player(3, 60, replaced_by=4) | player(4, 10, red=1, replaced=3),
    }
    shots = {side: [s for s in SHOTS if s["h_a"] == side] for side in "ha"}
    (tmp_path / "match.json").write_text(json.dumps({"rosters": rosters, "shots": shots}))
    dates = [listed(7, "2021-01-02", ("2", "0")), listed(8, "2021-05-01")]
    (tmp_path / "La_liga_2020.json").write_text(json.dumps({"dates": dates}))
    pd.DataFrame(SHOTS).assign(match_id=7.0).to_csv(tmp_path / "shots.csv", index=False)
    return tmp_path


def test_deep_passes_come_from_each_teams_history_and_survive_a_spreadsheet(tmp_path):
    dates = [listed(7, "2021-01-02", ("2", "0")), listed(8, "2021-05-01", ("1", "1"))]
    day = dates[0]["datetime"]
    teams = {team: {"history": [{"date": day, "deep": n}]} for team, n in [("2", 4), ("1", 11)]}
    (tmp_path / "EPL.json").write_text(json.dumps({"dates": dates, "teams": teams}))
    load(tmp_path / "EPL.json").matches.to_csv(tmp_path / "saved.csv", index=False)
    for name in ("EPL.json", "saved.csv"):
        deep = load(tmp_path / name).matches[["home_deep_passes", "away_deep_passes"]]
        assert deep.fillna(-1).to_numpy().tolist() == [[11, 4], [-1, -1]]


def test_a_match_file_alone_is_a_whole_match(folder):
    tables = load(folder / "match.json")
    match, first = tables.matches.iloc[0], tables.shots.iloc[0]
    assert (match.season, match.home_goals, match.home_xg, match.away_xg) == (
        "2020-21",
        2,
        0.5,
        0.25,
    )
    assert (first.x, first.y, first.body_part, first.situation) == (94.5, 51, "head", "corner")
    assert first.player == "N'Doye"
    assert [minute_label(s.period, s.second) for s in tables.shots.itertuples()] == [
        "1",
        "45+3",
        "46",
    ]
    assert [
        (i.kind, i.team, minute_label(i.period, i.second)) for i in tables.incidents.itertuples()
    ] == [("red_card", "Oak", "15"), ("red_card", "Elm", "71"), ("own_goal", "Oak", "90+3")]


def test_an_unplayed_match_is_a_fixture_and_not_a_goalless_draw(folder):
    tables = load(folder / "La_liga_2020.json")
    assert (list(tables.matches["match_id"]), list(tables.fixtures["match_id"])) == (["7"], ["8"])
    assert tables.matches.loc[0, ["competition", "season"]].tolist() == ["La Liga", "2020-21"]


def test_files_that_overlap_count_everything_once(folder):
    tables = load(folder)
    assert (len(tables.matches), len(tables.shots), len(tables.incidents)) == (1, 3, 3)
    assert tables.matches["home_xg"][0] == 0.44


def test_shots_saved_again_by_a_spreadsheet_are_the_same(folder):
    table = pd.read_csv(folder / "shots.csv")
    text = (
        "My shots\r\n\r\n" + table.to_csv(sep=";", decimal=",", lineterminator="\r\n") + ";;;\r\n"
    )
    (folder / "saved.csv").write_bytes(text.encode("utf-16"))
    pd.testing.assert_frame_equal(
        load(folder / "saved.csv").shots, load(folder / "shots.csv").shots
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("shots.csv", "2,47", "2,late", "shots.csv, row 3: minute is 'late'"),
        ("shots.csv", "2021-01-02", "02/01/2021", "row 2: the date 02/01/2021 could"),
        ("shots.csv", "OwnGoal", "Own goal", "row 5: result is 'Own goal'"),
        ("shots.csv", "SavedShot", "Goal", "add up to 3-1"),
        ("shots.csv", "h_a", "which", "no column headed h_a"),
        ("match.json", "Head", "HEAD", "shot 1: shotType is 'HEAD'"),
        ("match.json", '"a": [', '"b": [', "it lacks 'a'"),
        ("La_liga_2020.json", "}]}", "", "Download it again"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(folder, name, old, new, message):
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    with pytest.raises(TouchlineError, match=message):
        load(folder / name)


def test_worldfootballrs_headings_and_its_league(folder):
    table = pd.read_csv(folder / "shots.csv").assign(league="Serie_A")
    table["home_away"] = table["h_a"].where(table.index > 1)
    table["h_a"] = table["h_a"].where(table.index <= 1)
    names = {f"{s[0]}_{c}": f"{s}_{c}" for s in ("home", "away") for c in ("team", "goals")}
    table.rename(columns=names).to_csv(folder / "r.csv", na_rep="NA")
    tables = load(folder / "r.csv")
    pd.testing.assert_frame_equal(tables.shots, load(folder / "shots.csv").shots)
    assert tables.matches["competition"].tolist() == ["Serie A"]


def test_understatapis_shots_of_a_match_and_of_a_player(folder):
    by_side = json.loads((folder / "match.json").read_text())["shots"]
    (folder / "sides.json").write_text(json.dumps(by_side))
    assert not load(folder / "sides.json").matches["partial_shots"].any()
    later = shot(9, 5, "h") | {"match_id": "8", "date": "2021-02-01 00:00:00", "a_team": "Ash"}
    (folder / "player.json").write_text(json.dumps([SHOTS[0], later]))
    tables = load(folder / "player.json")
    assert len(tables.shots) == 2
    assert tables.matches["home_goals"].tolist() == [2, 2]
    assert tables.matches["partial_shots"].all()
    assert tables.matches["home_xg"].isna().all()
    assert tables.matches["date"].iloc[1] == pd.Timestamp("2021-01-31")


def test_every_score_agrees_with_the_results_files(real):
    tables, goals = real("premier-league-understat"), ["home_goals", "away_goals"]
    theirs = join_matches(tables.matches, real("premier-league-results").matches, goals)
    assert len(theirs) == 4560
    assert theirs[goals].equals(tables.matches[goals])
    assert tables.shots["match_id"].nunique() == 7 * 380 - 1


def test_a_real_match_file_agrees_with_the_shot_csv(real, mirror):
    alone = load(mirror / "samples/understat/match.json")
    listed = real("premier-league-understat").only(["14717"])
    pd.testing.assert_frame_equal(alone.matches, listed.matches)
    pd.testing.assert_frame_equal(alone.shots, listed.shots)
