"""A person has one name everywhere, and nobody else's changes with it."""

from tests.support.accounts import OpenForm, admin_page, number_of, tables_that_hold
from tests.support.client import PASSWORD, refusal
from tests.support.events import Event
from tests.support.leagues import League


def erase(admin, name):
    number = number_of(admin, name)
    assert "is erased" in admin.submit(admin_page(admin, name) + "erase/", password=PASSWORD).text
    return f"Former member {number}"


def rename(admin, client, name):
    OpenForm(admin, f"/admin/accounts/user/{number_of(admin, client.name)}/change/", "username").send(
        username=name
    )
    client.name = name


def test_erasing_a_member_leaves_longer_names_and_namesakes_alone(club, admin, organisers):
    hugo, other = club.members("hugo", "hugos-rival")
    cup = Event(organisers[0], [hugo, other], format="round_robin")
    cup.enter_list(b"name\nHugo Weber\nHugo\n", members="none", namesakes="3").raise_for_status()
    for pairing in cup.pair(1):
        cup.rule(
            pairing, pairing["players"][0], reason="Hugo Weber saw it, and so did hugo"
        ).raise_for_status()

    former = erase(admin, "hugo")
    assert set(cup.points()) == {former, "hugos-rival", "Hugo Weber", "Hugo (2)"}
    assert cup.trail() == [
        f"Round 1, {former} – Hugo (2): won by {former}.",
        "Round 1, hugos-rival – Hugo Weber: won by hugos-rival.",
    ]
    reasons = {decision["reason"] for decision in cup.get("decisions/").json()["results"]}
    assert reasons == {f"Hugo Weber saw it, and so did {former}"}


def test_a_team_that_is_named_after_an_erased_member_keeps_one_name(club, admin, organisers):
    anna, *others = club.members("anna", "annas-mate", "foe-1", "foe-2")
    league = League(organisers[0], [anna, *others], players=[], boards=1, clock={"days": 3})
    league.post("join/", anna, team="Team anna", players=["anna", "annas-mate"])
    league.post("join/", others[1], team="Foes", players=["foe-1", "foe-2"])
    [division] = league.start(1)
    [fixture] = division.fixtures()
    division.rule(fixture, "Team anna", kind="forfeit").raise_for_status()

    erase(admin, "anna")
    assert league.get()["players"] == ["Team anna", "Foes"]
    assert set(division.points()) == {"Team anna", "Foes"}
    assert division.trail()[0].endswith("won by Team anna by forfeit.")


def test_a_renamed_member_has_one_name_can_return_and_leaves_none(club, admin, organisers, letters):
    [member] = club.members("Oldname")
    cup = Event(organisers[0], [member, *letters[:3]], rounds=3)
    for pairing in cup.pair(1):
        cup.rule(pairing, pairing["players"][0], reason="Oldname told me")

    rename(admin, member, "Newname")
    shown = [cup.get().text, cup.get("rounds/1/").text, cup.file("trf"), str(cup.trail()), cup.page()]
    assert all("Newname" in text and "Oldname" not in text for text in shown)
    assert cup.post("withdraw/", by=member).json()["status"] == "withdrawn"
    assert cup.post("join/", by=member).json() | {"id": 0} == cup.entry("Newname") | {
        "id": 0,
        "status": "active",
    }

    former = erase(admin, "Newname")
    assert tables_that_hold(club, "Oldname") == tables_that_hold(club, "Newname") == set()
    assert refusal(cup.post("join/", player=former)) == (400, "bad_request")
    assert refusal(Event(organisers[0], letters[:2]).post("join/", player=former)) == (400, "bad_request")


def test_a_member_can_join_beside_a_namesake_without_an_account(club, organisers, letters):
    cup = Event(organisers[0], letters[:1])
    cup.enter_list(b"name\nJill\n").raise_for_status()
    [jill] = club.members("jill")
    assert cup.post("join/", by=jill).json()["player"] == "jill"
    assert cup.get().json()["players"] == ["A", "Jill (2)", "jill"]
    assert cup.post("withdraw/", by=jill).json()["player"] == "jill"
    assert cup.entry("Jill (2)")["status"] == "active"


def test_a_namesakes_number_never_passes_to_someone_else(club, organisers, letters):
    cup = Event(organisers[0], letters[:1])
    cup.enter_list(b"name,rating\nJos,1100\nJos,1900\n", namesakes="all").raise_for_status()
    cup.post("join/", by=club.members("jos")[0])
    assert (cup.entry("Jos (2)")["rating"], cup.entry("Jos (3)")["rating"]) == (1900, 1100)


def test_a_crowd_of_namesakes_elsewhere_does_not_cost_one_here_their_name(club, admin, organisers):
    crowd = "".join(f"Ivo Number{number}\n" for number in range(150))
    Event(organisers[0], []).enter_list(f"name\n{crowd}".encode()).raise_for_status()
    cup = Event(organisers[0], club.members("ivo"))
    cup.enter_list(b"name\nIvo Smith\n").raise_for_status()
    cup.rule(cup.pair(1)[0], "ivo", reason="Ivo Smith resigned")
    erase(admin, "ivo")
    assert cup.get("decisions/").json()["results"][0]["reason"] == "Ivo Smith resigned"
