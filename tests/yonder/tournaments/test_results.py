"""Titles, rests, annulments and rulings: the table, the bracket and the files tell one story."""

import json
import re

import pytest

from tests.support.client import refusal
from tests.support.events import Event, upload
from tests.support.shared import reported
from yonder.pairing import trf
from yonder.pairing.crosstable import Cell, Competitor, played_cells


def pgn_results(cup):
    return re.findall(r'\[Result "(.*)"\]', cup.file("pgn"))


def test_nobody_is_champion_without_a_point_won_in_play(event):
    cup = event(4, format="knockout")
    cup.first_seats_win(cup.pair(1))
    [final] = cup.pair(2)
    cup.rule(final, kind="forfeit")
    assert 1 not in [row["rank"] for row in cup.standings()]
    assert cup.get().json()["champions"] == []
    cup.rule(final, "B", kind="forfeit")
    assert cup.get().json()["champions"] == ["B"]

    swiss = event(3, rounds=1)
    swiss.rule(swiss.pair(1)[0], kind="forfeit")
    assert (swiss.points()["C"], swiss.get().json()["champions"]) == (1, [])
    assert "There is no champion" in swiss.page()


def test_a_knockouts_winner_is_disqualified_and_reinstated_in_the_table_and_the_bracket(event):
    cup = event(4, format="knockout")
    cup.first_seats_win(cup.pair(1))
    cup.rule(cup.pair(2)[0], "A")
    before = cup.standings()
    cup.post("disqualify/", player="A", reason="Seen")
    assert [row["player"] for row in cup.standings()][::3] == ["B", "A"]
    assert "Won by <b>B</b>" in cup.page("bracket/")
    assert not re.search(r'class="won">.*>A</a>', cup.page("bracket/"))
    assert cup.post("join/", player="A").status_code == 200
    assert cup.standings() == before
    assert "Won by <b>A</b>" in cup.page("bracket/")


def test_a_knockout_at_tables_of_three_has_a_true_bracket(event):
    cup = event(9, format="knockout", game="rummy", options={"players": 3})
    headings = ["Round 1", "Round 2", "Semi-finals", "Final"]
    for number in range(1, 5):
        pairings = cup.pair(number)
        assert re.findall("<h2>(.*)</h2>", cup.page("bracket/")) == headings
        for pairing in pairings:
            cup.rule(pairing, ranks={name: n for n, name in enumerate(sorted(pairing["players"]), start=1)})
    page = cup.page("bracket/")
    assert ("Tables of 3" in page, "3 players" in page, "joined" in page) == (True, False, False)
    seated = {name: str(one["board"]) for one in cup.round(2) for name in one["players"]}
    assert (
        dict(re.findall(r'>(\w)</a>\s+<span class="hint">→ table (\d)', page.split("Round 2</h2>")[0]))
        == seated
    )
    assert cup.get().json()["champions"] == ["A"]


def test_winners_that_contradict_the_ranks_are_refused(event):
    cup = event(3, game="rummy", options={"players": 3})
    [table] = cup.pair(1)
    assert refusal(cup.rule(table, "B", ranks={"A": 1, "B": 2, "C": 3})) == (400, "bad_request")
    assert cup.rule(table, "A", ranks={"A": 1, "B": 2, "C": 3}).status_code == 201


def test_a_drawn_knockout_game_says_that_it_is_played_again(event):
    cup = event(0, format="knockout")
    cup.enter_list(b"name\nAnn Ash\nBo Birch\n")
    cup.rule(cup.pair(1)[0])
    assert "Drawn, so it is played again over the board" in cup.page("rounds/")


@pytest.mark.parametrize("mark", ["0000 - Z", "0000 - U"])
def test_in_a_round_robin_of_five_a_rest_scores_nothing_before_and_after_the_import(organisers, mark):
    cells = [Cell("absent", 0) if "Z" in mark else Cell("bye", 1), None, None, None, None]
    cells[1], cells[4] = played_cells((2, 5), (1, 2))
    cells[2], cells[3] = played_cells((3, 4), (1, 2))
    players = [Competitor(number, f"Player {number}", [cell]) for number, cell in enumerate(cells, start=1)]
    cup = Event.imported(organisers[0], trf.write(trf.File("Five", players, 5, is_swiss=False)).encode())
    for number in range(2, 6):
        cup.first_seats_win(pairings := cup.pair(number))
    assert sum(cup.points().values()) == 10
    assert sum(row["tiebreaks"]["wins"] for row in cup.standings()) == 10
    assert pairings[-1]["result"] == {"kind": "bye", "winners": [], "points": [0]}
    assert {p.name: p.points for p in trf.read(cup.file("trf").splitlines()).players} == cup.points()


def test_an_imported_round_robin_is_completed_with_nobody_meeting_twice(organisers):
    cup = Event.imported(organisers[0], reported("round-robin-begun.trf"))
    for number in 2, 3:
        cup.first_seats_win(cup.pair(number))
    met = {frozenset(pairing["players"]) for number in (1, 2, 3) for pairing in cup.round(number)}
    assert (len(met), cup.status()) == (6, "finished")


def test_a_report_of_another_system_is_not_carried_on(organisers):
    def send(report):
        return upload(organisers[0], "tournaments/import/", report, game="chess")

    teams = reported("team-event.trf")
    assert "FIDE_TEAM_TYPEA_MP_GP" in send(teams).json()["detail"]
    assert send(teams.replace(b"142 3", b"").replace(b"Team Swiss", b"Team Round Robin")).status_code == 400
    finished = Event.imported(organisers[0], teams.replace(b"142 3", b"142 1"))
    assert "FIDE_TEAM_TYPEA_MP_GP" in finished.trail()[0]


def test_a_double_round_robin_gives_nobody_one_side_three_times_running(event):
    cup = event(0, format="round_robin", cycles=2)
    cup.enter_list(b"name\nw\nx\ny\nz\n")
    for number in range(1, 7):
        cup.first_seats_win(cup.pair(number))
    for player in trf.read(cup.file("trf").splitlines()).players:
        assert not re.search("000|111", "".join(map(str, player.seats())))


def test_the_organiser_can_annul_the_results_of_an_early_leaver(letters, event):
    cup = event(4, format="round_robin", game="chess")
    for pairing in cup.pair(1):
        cup.lose(pairing["matches"][0], pairing["players"][0])
    cup.post("withdraw/", by=letters[0])
    assert cup.points() == {"A": 0, "B": 0, "C": 1, "D": 1}
    cup.change(leaver_rule="annul")
    assert cup.points() == {"A": 0, "B": 0, "C": 1, "D": 0}
    assert pgn_results(cup) == ["*", "0-1"]
    cup.post("join/", by=letters[0])
    assert cup.points()["D"] == 1


def test_after_a_correction_the_files_agree_and_the_pgn_names_the_arbiter(event):
    cup = event(2, game="chess")
    [pairing] = cup.pair(1)
    cup.lose(pairing["matches"][0], "B")
    assert pgn_results(cup) == ["1-0"]
    cup.rule(pairing, "B")
    assert (pgn_results(cup), "2 w 0" in cup.file("trf")) == (["0-1"], True)
    assert "The arbiter decided" in cup.file("pgn")
    assert json.loads(cup.file("json"))["ruling"]["winners"] == [1]
    cup.rule(pairing, kind="forfeit")
    assert pgn_results(cup) == ["*"]
