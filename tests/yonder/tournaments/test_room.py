"""An event over the board: its register, results, boards, series and prizes."""

import re
from itertools import count

import pytest

from tests.support.client import refusal
from tests.support.events import Event
from yonder.accounts.models import User
from yonder.club.actions.erasure import erase

numbers = count()


class Evening(Event):
    """Its players go by letters. Their names are its own, as the club's register outlasts a test."""

    def __init__(self, organiser, letters, **terms):
        super().__init__(organiser, [], venue="over_the_board", **{"rounds": 3} | terms)
        self.surname = f"Room{next(numbers)}x"
        for place, letter in enumerate(letters):
            self.post("entries/", name=self.name(letter), rating=2000 - 100 * place).raise_for_status()

    def name(self, letter):
        return f"{letter} {self.surname}"

    def boards(self, number):
        return {one["board"]: "".join(name[0] for name in one["players"]) for one in self.round(number)}

    def enter(self, pairing, *letters, **body):
        return self.rule(pairing, *map(self.name, letters), **{"reason": ""} | body)

    def people(self):
        return self.organiser.get("register/", q=self.surname).json()["results"]

    def correct(self, letter, **fields):
        return self.organiser.patch(f"{self.route}entries/{self.entry(self.name(letter))['id']}/", **fields)


@pytest.fixture
def evening(organisers):
    return lambda letters, **terms: Evening(organisers[0], letters, **terms)


def test_no_match_is_made_and_only_a_correction_needs_a_reason(event):
    cup = event(2, venue="over_the_board")
    assert refusal(cup.post("join/", bot=1)) == (400, "bad_request")
    [pairing] = cup.pair(1)
    assert [cup.rule(pairing, "A", reason="").status_code for _ in range(2)] == [201, 201]
    assert (pairing["matches"], len(cup.trail())) == ([], 1)
    assert "It is won by A already" in cup.rule(pairing, "B", reason="").json()["detail"]
    assert (cup.rule(pairing, "B").status_code, cup.points()) == (201, {"A": 0, "B": 1})
    assert refusal((online := event(2)).rule(online.pair(1)[0], "A", reason="")) == (400, "bad_request")


def test_a_walk_in_is_found_in_the_register_and_namesakes_are_told_apart(evening):
    first, second = evening("a"), evening("")
    name = first.name("a")
    assert refusal(first.post("entries/", line=f"{name} 2000")) == (409, "seat_taken")
    assert first.post("entries/", line=f"{name}, 1500", namesake=True).json()["player"] == f"{name} (2)"
    strong, weak = first.people()
    assert f"#{strong['id']} 2000; #{weak['id']} 1500" in second.post("entries/", line=name).json()["detail"]
    assert second.post("entries/", line=f"{name} #{weak['id']}").json()["rating"] == 1500
    assert second.post("entries/", line=f"{first.surname.upper()}, A 2000").json()["player"] == f"{name} (2)"
    assert refusal(second.post("entries/", line="1850")) == (400, "bad_request")
    second.organiser.delete(second.route).raise_for_status()
    assert first.people() == [strong, weak]


def test_duplicates_are_merged_and_a_member_claims_their_history(club, evening):
    first, second = evening("ab"), evening("cd")
    boss = first.organiser
    for one in first, second:
        one.first_seats_win(one.pair(1))
    (a, b), (c, _) = first.people(), second.people()
    boss.patch(f"register/{c['id']}/", born="2011-03-04", title="cm").raise_for_status()
    assert refusal(boss.patch(f"register/{c['id']}/", born="2011-13-04")) == (400, "bad_request")
    assert refusal(boss.post(f"register/{b['id']}/merge/", into=a["id"])) == (409, "seat_taken")
    merged = boss.post(f"register/{c['id']}/merge/", into=a["id"]).json()
    assert (merged["born"], merged["title"], merged["tournaments"]) == (
        "2011-03-04",
        "CM",
        [second.id, first.id],
    )
    assert (second.points()[a["name"]], a["name"] in second.trail()[0]) == (1, True)

    [member] = club.members("room-claimant")
    link = boss.post(f"register/{a['id']}/invitation/").json()["invitation"]
    club.logged_in(member.name).submit(link)
    assert (first.points()[member.name], second.points()[member.name]) == (1, 1)
    assert member.name in second.trail()[0]
    [own] = boss.get("register/", q=member.name).json()["results"]
    assert (own["born"], own["is_member"]) == ("2011-03-04", True)
    assert "2011" not in club.visitor().get(second.route).text
    erase(User.objects.get(username=member.name))
    with club.database() as database:
        query = "SELECT count(*) FROM tournaments_{} WHERE born = '2011-03-04'"
        assert [
            database.execute(query.format(one)).fetchone()[0] for one in ("entry", "registeredplayer")
        ] == [0, 0]


def test_the_next_round_is_paired_by_a_provisional_result_which_scores_nothing(evening):
    cup = evening("abcd")
    top, other = cup.pair(1)
    cup.enter(other, "b")
    assert refusal(cup.post("rounds/", number=2)) == (409, "cannot_pair")
    cup.organiser.post(f"pairings/{top['id']}/provisional/", mark="0-1").raise_for_status()
    cup.pair(2)
    assert (sorted(cup.boards(2)[1]), sum(cup.points().values())) == (["b", "c"], 1)
    assert (cup.enter(top, "a").status_code, cup.points()[cup.name("a")]) == (201, 1)


def test_boards_are_swapped_and_paired_again_while_the_others_play_on(evening):
    cup = evening("abcdefgh")
    cup.correct("h", table=1).raise_for_status()
    assert refusal(cup.correct("a", table=1)) == (409, "seat_taken")
    fixed, *others = cup.pair(1)
    assert cup.boards(1) == {1: "hd", 2: "ae", 3: "fb", 4: "cg"}
    cup.enter(fixed, "d")
    assert refusal(cup.post("rounds/1/swap/", players=[cup.name(one) for one in "ad"])) == (
        409,
        "not_in_play",
    )
    swap = {"players": [cup.name(one) for one in "eb"], "seen": cup.get().json()["version"]}
    assert [cup.post("rounds/1/swap/", **swap).status_code for _ in range(2)] == [200, 409]
    assert (cup.boards(1), cup.enter(others[0]).status_code) == ({1: "hd", 2: "ab", 3: "fe", 4: "cg"}, 404)

    cup.enter(cup.round(1)[1], "a", kind="forfeit")
    cup.post("rounds/1/again/", without=[cup.name(one) for one in "bg"]).raise_for_status()
    assert (cup.boards(1), cup.points()[cup.name("a")]) == ({1: "hd", 2: "ac", 3: "fe"}, 0)
    cup.post("rounds/1/again/", add=[cup.name("b")]).raise_for_status()
    cup.post("rounds/1/again/", add=[cup.name("g")]).raise_for_status()
    assert (cup.boards(1)[4], cup.points()[cup.name("d")]) == ("bg", 1)


@pytest.mark.parametrize("system", ["swiss", "round_robin", "keizer"])
def test_a_swap_that_makes_a_second_meeting_must_be_allowed(evening, system):
    cup = evening("abcd", format=system)
    cup.first_seats_win(cup.pair(1))
    cup.pair(2)
    met, meets = (next(one for one in cup.boards(n).values() if "a" in one).replace("a", "") for n in (1, 2))
    swap = {"players": [cup.name(met), cup.name(meets)]}
    assert refusal(cup.post("rounds/2/swap/", **swap)) == (409, "cannot_pair")
    assert cup.post("rounds/2/swap/", despite_rules=True, **swap).status_code == 200


def test_a_report_from_a_slip_counts_only_when_an_arbiter_enters_it(club, evening):
    cup = evening("ab", players_report=True)
    [pairing] = cup.pair(1)
    slips = cup.page("rounds/1/slips/", by=club.logged_in(cup.organiser.name))
    [path], phone = re.findall(r'href="http://[^/]+(/slips/[^"]+)"', slips), club.visitor()
    assert phone.http.get(path.replace(f"/{pairing['id']}.", f"/{pairing['id'] + 1}.")).status_code == 404
    assert "0–1 is reported" in phone.submit(path, mark="0-1").text
    assert (cup.round(1)[0]["reported"], sum(cup.points().values())) == ("0-1", 0)
    cup.enter(pairing, "b")
    assert "An arbiter has entered the result" in phone.http.get(path).text


def test_a_keizer_pairs_those_who_have_come_tonight(evening):
    cup = evening("abcde", format="keizer", check_in=True)
    cup.post("check-in/", player=cup.name("e"), cancel=True).raise_for_status()
    top, other = cup.pair(1)
    cup.enter(top, "b")
    cup.enter(other)
    assert list(cup.points().values()) == [15, 8.5, 8, 8, 4]
    assert refusal(cup.post("rounds/", number=2)) == (409, "cannot_pair")
    for letter in "abe":
        cup.post("check-in/", player=cup.name(letter)).raise_for_status()
    cup.post("byes/", player=cup.name("c"), round=2).raise_for_status()
    cup.pair(2)
    assert (sorted(cup.boards(2)[1]), cup.boards(2)[2]) == (["b", "e"], "a")
    cup.post("check-in/", player=cup.name("d")).raise_for_status()
    cup.post("rounds/2/again/", add=[cup.name("d")]).raise_for_status()
    assert (sorted(cup.boards(2)[2]), cup.entry(cup.name("d"))["checked_in"]) == (["a", "d"], False)
    assert "Keizer score: 7 + 2.5 + 2.33 = 11.83" in cup.page("players/3/")


def test_an_event_is_repeated_once_and_its_series_counts_the_best_results(evening):
    first = evening("abc", rounds=1, points={"win": 3, "draw": 1}, name="Blitz")
    first.first_seats_win(first.pair(1))
    made, again = (first.post("repeat/", with_players=True).json() for _ in range(2))
    assert (made["name"], again["id"], made["points"]["win"]) == ("Blitz #2", made["id"], 3)
    second = Event.existing(first.organiser, made["id"])
    for letter in "ab":
        second.post("check-in/", player=first.name(letter)).raise_for_status()
    second.rule(second.pair(1)[0])
    totals = []
    for best in None, 1:
        rows = first.organiser.patch(f"series/{made['series']}/", best=best).json()["standings"]
        totals.append([(row["rank"], row["player"][0], row["points"]) for row in rows])
    assert second.post("repeat/", with_players=True).json()["players"] == list(map(first.name, "abc"))
    assert totals == [[(1, "a", 4), (2, "c", 3), (3, "b", 1)], [(1, "a", 3), (1, "c", 3), (3, "b", 1)]]


def test_a_deleted_series_leaves_its_events(evening):
    cup = evening("ab", rounds=1)
    cup.rule(cup.pair(1)[0])
    route = f"series/{cup.post('repeat/').json()['series']}/"
    assert "<b>½</b>" in cup.organiser.http.get(f"/{route}").text
    assert [cup.organiser.delete(route).status_code for _ in range(2)] == [200, 404]
    assert (cup.get().json()["series"], cup.get().json()["round"]) == (None, 1)


@pytest.mark.parametrize(
    ("known", "typed"),
    [
        ("Straßenbahnfahrerin", "STRASSENBAHNFAHRERIN"),
        ("ÖZGÜRLÜKÇÜOĞLU", "özgürlükçüoğlu"),
        ("A.(b+[c\\d-e]f)?", "a.(B+[c\\D-e]f)?"),
    ],
)
def test_a_walk_in_is_found_in_the_register_in_any_case_and_order(evening, known, typed):
    first, second = evening(""), evening("")
    first.post("entries/", name=f"{known}, {first.surname}").raise_for_status()
    second.post("entries/", name=f"{first.surname} {typed}").raise_for_status()
    assert len(first.people()) == 1
    assert second.get().json()["players"] == first.get().json()["players"]


def test_each_player_wins_one_prize_by_rating_age_or_sex(evening):
    cup = evening("abcd", format="round_robin")
    for letter, details in {
        "a": {"born": "2015", "sex": "w"},
        "d": {"born": "2016-01-02", "sex": "m"},
    }.items():
        cup.correct(letter, **details).raise_for_status()
    for number in 1, 2, 3:
        for pairing in cup.pair(number):
            cup.rule(pairing, min(pairing["players"]))
    for name, terms in {
        "Open": {},
        "Under 1900": {"rated_below": 1900},
        "Junior": {"born_from": 2014},
        "Women": {"sex": "w", "is_extra": True},
    }.items():
        prizes = cup.post("prizes/", name=name, **terms).json()["results"]
    assert [[one["player"][0] for one in prize["winners"]] for prize in prizes] == [
        ["a"],
        ["c"],
        ["d"],
        ["a"],
    ]
    assert prizes[2]["unknown"] == [cup.name(one) for one in "bc"]


def test_an_arena_waits_for_another_board_before_the_same_two_meet_again(evening):
    cup = evening("abcd", format="arena", minutes=60, rounds=None)
    first, second = cup.pair(1)
    cup.enter(first)
    assert len(cup.boards(1)) == 2
    cup.enter(second)
    assert len(set(map(frozenset, cup.boards(1).values()))) == 4


def test_events_are_deleted_after_their_people_were_merged_and_removed(evening):
    cups = evening("a"), evening("b")
    (a, b), boss = (cup.people()[0]["id"] for cup in cups), cups[0].organiser
    boss.post(f"register/{b}/merge/", into=a).raise_for_status()
    boss.delete(f"register/{a}/").raise_for_status()
    assert [boss.delete(cup.route).status_code for cup in cups] == [200, 200]


def test_a_walk_in_needs_a_name_online_and_a_partner_plays_in_one_pair(event, evening):
    assert refusal(event(0).post("entries/", line="#17")) == (400, "bad_request")
    cup = evening("", game="bughouse")
    lines = (f"{cup.name(one)} & {cup.name(other)}" for one, other in ("ab", "ac", "dd"))
    assert [cup.post("entries/", line=line).status_code for line in lines] == [201, 409, 409]


def test_a_walk_ins_line_suggests_those_of_the_register_who_are_not_entered(event):
    cup = event(0, game="chess", venue="over_the_board")
    ids = [cup.organiser.post("register/", name=f"{one} Quillfeather").json()["id"] for one in ("Ada", "Bo")]
    assert cup.post("entries/", line=f"#{ids[0]}").status_code == 201
    assert cup.get("walk-ins/", q="quillf").json()["results"] == [
        {"line": f"Bo Quillfeather #{ids[1]}", "hint": ""}
    ]
