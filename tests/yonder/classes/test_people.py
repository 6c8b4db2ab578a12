from tests.support.classes import make_class


def test_pupils_log_in_with_their_cards(club):
    made = make_class(club)
    assert made.pupils[0].create(made.pupils[1])
    assert "Pupil 02" in made.pupils[0].http.get(f"/classes/{made.id}/").text
