"""What a class's pages show to whom, and what they cost."""

from tests.support.classes import make_class
from tests.support.in_process import queries_for


def test_only_coaches_and_managed_pupils_are_shown_real_names(club):
    taught = make_class(club, ["Demo Pupil", "Other Pupil"])
    pupil, classmate = taught.pupils
    [joiner] = club.members("knows-no-names")
    joiner.post("classes/join/", code=taught.coach.post(f"classes/{taught.id}/code/").json()["code"])

    def pages(viewer):
        seats = [{"user": pupil.name}, {"user": viewer.name}]
        viewer = viewer if viewer is classmate else club.logged_in(viewer.name)
        match = pupil.post("matches/", game="drop-four", seats=seats).json()["id"]
        paths = "/", f"/matches/{match}/", f"/players/{pupil.name}/", "/notices/"
        return [viewer.http.get(path).raise_for_status().text for path in paths]

    for viewer in classmate, taught.coach:
        assert all("Demo Pupil" in page for page in pages(viewer))
    assert not any("Demo Pupil" in page for page in pages(joiner))
    assert f'<option value="{pupil.name}">Demo Pupil<' in classmate.http.get("/games/chess/").text


def test_a_classs_pages_make_no_more_queries_for_more_pupils(club):
    def queries(size):
        taught = make_class(club, size)
        names = [pupil.name for pupil in taught.pupils]
        taught.coach.post(f"classes/{taught.id}/boards/", game="drop-four", pupils=names).raise_for_status()
        coach = club.logged_in(taught.coach.name)
        tabs = (
            f"/classes/{taught.id}/{tab}"
            for tab in ("", "lesson/", "lesson/games/", "mistakes/", "settings/")
        )
        return queries_for(coach, *tabs) + queries_for(taught.pupils[0], "/", f"/classes/{taught.id}/")

    few = queries(2)
    assert 0 < queries(8) <= few
