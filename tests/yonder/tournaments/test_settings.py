"""Settings that follow others, who has power over an event, and requests from pages that are old."""

from tests.support.accounts import set_member
from tests.support.client import refusal
from tests.support.events import Event


def test_a_default_follows_the_setting_that_it_came_from(event):
    cup = event(2, clock={"initial": 300})
    assert cup.change(clock={"days": 7})["no_show_minutes"] == 7 * 24 * 60
    assert cup.change(format="round_robin")["tiebreaks"] == ["direct_encounter", "sonneborn_berger", "wins"]
    cup.change(no_show_minutes=30)
    assert cup.change(clock={"initial": 300})["no_show_minutes"] == 30
    assert cup.change(no_show_minutes=None)["no_show_minutes"] == 10


def test_power_ends_with_the_role_and_an_admin_hands_the_event_over(club, admin, organisers, letters):
    [former] = club.members("former-director")
    set_member(club, former.name, is_organiser=True)
    cup = Event(former, letters[:2], rated=True, arbiters=[former.name])
    [pairing] = cup.pair(1)
    set_member(club, former.name, is_organiser=False)
    assert refusal(cup.rule(pairing, "A")) == (403, "forbidden")
    assert refusal(cup.post("organiser/", by=organisers[1], organiser="rival")) == (403, "forbidden")

    def hand_to(name):
        fields = {"action": "hand_over", "_selected_action": cup.id, "players": name}
        return admin.submit("/admin/tournaments/tournament/", **fields).text

    assert "A is not an organiser" in hand_to("A")
    hand_to("rival")
    assert cup.rule(pairing, "A", by=organisers[1]).status_code == 201
    assert refusal(cup.rule(pairing, "B")) == (403, "forbidden")
    assert cup.trail()[0] == "rival takes over as organiser."


def test_an_event_with_a_suspended_arbiter_can_still_be_changed(club, event):
    club.members("benched-arbiter")
    cup = event(2, arbiters=["benched-arbiter"])
    set_member(club, "benched-arbiter", is_active=False)
    assert cup.change(name="Vase", arbiters=["benched-arbiter", "C"])["arbiters"] == ["C", "benched-arbiter"]


def test_a_request_for_a_state_that_is_gone_does_nothing(event):
    cup = event(4)
    cup.pair(1, publish=False)
    preview = cup.get().json().get("version")
    cup.post("rounds/1/swap/", players=["A", "B"])
    assert refusal(cup.post("rounds/", number=1, seen=preview)) == (409, "not_in_play")
    preview = cup.get().json()["version"]
    pairing, _ = cup.pair(1, seen=preview)
    assert refusal(cup.organiser.delete(f"{cup.route}rounds/1/?seen={preview}")) == (409, "not_in_play")
    cup.lose(pairing["matches"][0], "B")
    assert "It is won by" in cup.rule(pairing, kind="void", seen=pairing["version"]).json()["detail"]
    cup.post("disqualify/", player="A", reason="Seen")
    assert refusal(cup.post("join/", player="A", seen="withdrawn")) == (409, "not_in_play")
