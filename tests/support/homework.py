"""Studies with exercises, and setting them as homework."""

from datetime import UTC, datetime, timedelta

from tests.support.studies import new_study


def in_hours(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).isoformat()


def write(coach, study, chapter, **note):
    route = f"studies/{study}/chapters/{chapter}/notes/"
    place = {} if "parent" in note else {"seq": 1}
    made = coach.post(route, visibility="public", **place | note)
    assert made.status_code == 201, made.text
    return made.json()["id"]


def mark(coach, study, chapter, **change):
    coach.patch(f"studies/{study}/chapters/{chapter}/exercise/", **change).raise_for_status()


def add_exercise(coach, study, moves=(), game="chess", title="Find it", is_quiz=True):
    """Its line begins at the game's start."""
    made = coach.post(f"studies/{study}/chapters/", game=game, title=title, is_quiz=is_quiz)
    chapter = made.raise_for_status().json()["id"]
    if moves:
        write(coach, study, chapter, moves=list(moves))
    return chapter


def add_goal(coach, study, moves=("a", "g", "a", "g", "a", "f"), hold=None):
    """In Drop Four, by default with the first seat one move from a win."""
    chapter = add_exercise(coach, study, game="drop-four", title="Play it out")
    line = write(coach, study, chapter, moves=list(moves))
    goal = {"kind": "hold" if hold else "win", "level": 1, "moves": hold}
    mark(coach, study, chapter, parent=line, ply=len(moves), mark="start", goal=goal)
    return chapter


def opening_study(coach):
    """Private. White is to find e4 and Nf3, with a hint and an explanation of a4."""
    study = new_study(coach, "private")
    chapter = add_exercise(coach, study, ["e2e4", "e7e5", "g1f3"], title="Open the game")
    write(coach, study, chapter, text="Take the **centre**, and then develop.")
    mark(coach, study, chapter, seq=1, hint="Free the bishop")
    edge = write(coach, study, chapter, moves=["a2a4"])
    write(coach, study, chapter, parent=edge, ply=1, text="The edge can wait")
    return study, chapter


def assign(school_class, study, hours=72):
    """The assignment's route."""
    made = school_class.coach.post(
        f"classes/{school_class.id}/assignments/", study=study, due=in_hours(hours)
    )
    assert made.status_code == 201, made.text
    return f"assignments/{made.json()['id']}/"


def exercise_route(pupil, route, index=0):
    return f"{route}exercises/{pupil.get(route).json()['exercises'][index]['id']}/"
