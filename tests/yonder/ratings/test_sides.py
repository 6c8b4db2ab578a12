from tests.support.events import Event, queries_for


def sides(viewer, member):
    rows = viewer.get(f"players/{member.name}/results/").json()["sides"]
    return {row["side"]: (row["wins"], row["draws"], row["losses"]) for row in rows}


def test_a_profile_counts_each_side_in_the_matches_that_its_viewer_could_list(club, stranger):
    one, other = club.members("sided", "sided-against")
    other.act(one.create(other, game="chess"), "resign")
    queries = queries_for(club, f"/players/{one.name}/")
    one.act(other.create(one, game="chess", visibility="private"), "resign")
    assert sides(stranger, one) == {"White": (1, 0, 0)}
    assert sides(one, one) == sides(other, one) == {"White": (1, 0, 0), "Black": (0, 0, 1)}
    results = one.get(f"players/{one.name}/results/").json()
    assert results["games"] == [{"game": "chess", "wins": 1, "draws": 0, "losses": 1}]
    assert results["opponents"] == [{"player": other.name, "wins": 1, "draws": 0, "losses": 1}]
    assert [
        "as Black" in who.http.get(f"/players/{one.name}/").text
        for who in (stranger, club.logged_in(one.name))
    ] == [False, True]
    one.act(one.create(stranger), "resign")
    assert queries_for(club, f"/players/{one.name}/") == queries


def test_a_corrected_result_keeps_its_sides(club, organisers):
    players = club.members("corrected", "corrected-against")
    cup = Event(organisers[0], players, game="chess", format="round_robin")
    (pairing,) = cup.pair(1)
    white, black = (cup.players[name] for name in pairing["players"])
    cup.lose(pairing["matches"][0], black.name)
    assert sides(white, black) == {"Black": (0, 0, 1)}
    cup.rule(pairing, black.name)
    assert (sides(white, white), sides(white, black)) == ({"White": (0, 0, 1)}, {"Black": (1, 0, 0)})
