"""Notes, imports, studies, reviews, and a class with homework and training."""

from tests.backups.filling.sample import done
from tests.support.classes import make_class
from tests.support.club import eventually
from tests.support.homework import add_goal, assign, exercise_route, opening_study
from tests.support.studies import add_chapter, agree, finished, new_study, pgn, quiz_from

MISSED_WIN = "a b a b a b g b"  # in Drop Four
ENGINE_SECONDS = 900  # it has the lowest priority, so a busy machine starves it


def fill(sample):
    for part in notes, studies, school:
        part(sample)


def notes(sample):
    one, two, *_ = sample.players
    match = finished(one, two, game="chess", moves=["e2e4", "e7e5"])
    one.note(match, seq=one.state(match)["seq"] - 1, text="A demo note\non two lines", moves=["Nf3"])
    done(one.patch(f"matches/{match}/notes/", visibility="private", shared_with=[two.name]))
    done(one.post(f"matches/{match}/advice/", at=4))
    [imported] = one.imported(pgn("Demo Open", white="Demo, One").encode())["matches"]
    sample.keep("import", imported, "pgn")
    sample.routes += [f"matches/{match}/notes/", f"matches/{imported}/notes/"]


def studies(sample):
    one, two, three, _ = sample.players
    study = new_study(one, contributors=[two.name], readers=[three.name])
    private = finished(one, two, "private")
    add_chapter(one, study, private)
    agree(two, study, private)
    one.imported(one.get(f"matches/{private}/export/").content)  # a copy of a match that is not public
    [deleted] = one.imported(pgn("Demo Masters").encode(), study=study, visibility="public")["matches"]
    done(one.delete(f"matches/{deleted}/import/"))
    quiz = quiz_from(two)
    done(one.post(f"{quiz.route}quiz/give-up/"))
    sample.routes += [f"studies/{study}/", f"studies/{quiz.study}/", f"{quiz.route}notes/"]


def school(sample):
    """The first player coaches, and also trains on a mistake of their own."""
    coach, two, *_ = sample.players
    group = make_class(sample.club, 2, coach, "Demo Class")
    route, (ada, ben) = f"classes/{group.id}/", group.pupils
    done(coach.post(f"{route}invitations/", player=two.name))

    study, chapter = opening_study(coach)
    add_goal(coach, study)
    homework = assign(group, study, hours=24 * 365 * 100)
    for moves in ["a4"], ["e4", "Nf3"]:
        done(ada.post(f"{homework}attempts/", chapter=chapter, moves=moves))
    goal = done(ada.post(f"{exercise_route(ada, homework, 1)}matches/"))["match"]
    done(ada.move(goal, "a"))
    sample.keep("goal", goal)

    [board] = done(coach.post(f"{route}boards/", game="drop-four", pupils=[ada.name, ben.name]))["results"]
    by_name = {pupil.name: pupil for pupil in group.pupils}
    seated = [by_name[seat["user"]] for seat in ada.state(board["match"])["seats"]]
    for pupil in seated:
        done(pupil.post(f"matches/{board['match']}/join/"))
    for number, move in enumerate(MISSED_WIN.split()):
        done(seated[number % 2].move(board["match"], move))
    sample.play(MISSED_WIN)
    done(coach.post("mistake-search/", games=1))
    done(coach.post(f"{route}mistake-search/", pupil=seated[0].name))
    for search in "mistake-search/", f"{route}mistake-search/":
        eventually(lambda search=search: done(coach.get(search))["status"] != "running", ENGINE_SECONDS)
    sample.routes += [f"{homework}results/", f"{route}proposals/", "training/"]
