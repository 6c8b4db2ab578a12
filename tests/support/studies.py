"""Making studies, and reading them in every way that there is."""

import json
import secrets
from typing import NamedTuple
from urllib.parse import quote


def finished(first, second, visibility="public", game="drop-four", moves=("d",)):
    match = first.create(second, game=game, visibility=visibility)
    for number, move in enumerate(moves):
        assert (first, second)[number % 2].move(match, move).status_code == 201
    assert second.act(match, "resign").status_code == 201
    return match


def new_pgn(moves="1. e4 e5 1-0"):
    """A game that nobody has imported yet."""
    return f'[Event "{secrets.token_hex(8)}"]\n\n{moves}\n\n'.encode()


def new_study(owner, visibility="public", **fields):
    return (
        owner.post("studies/", title="Lessons", visibility=visibility, **fields)
        .raise_for_status()
        .json()["id"]
    )


def add_chapter(editor, study, match, **fields):
    return editor.post(f"studies/{study}/chapters/", match=match, **fields).raise_for_status().json()["id"]


def agree(player, study, match, visibility="public"):
    player.post(f"studies/{study}/consents/", match_ids=[match], visibility=visibility).raise_for_status()


def chapters(reader, study):
    """By id. None if the study is closed to the reader."""
    reply = reader.get(f"studies/{study}/")
    if reply.status_code == 404:
        return None
    return {chapter["id"]: chapter for chapter in reply.raise_for_status().json()["chapters"]}


def texts(reader, match, chapter=None):
    """None if the match or chapter is closed to the reader."""
    reply = reader.get(f"matches/{match}/notes/", chapter=chapter)
    if reply.status_code == 404:
        return None
    return sorted(note["text"] for note in reply.raise_for_status().json()["results"] if note["text"])


def exported(reader, study):
    """The match and the comments of each chapter."""
    reply = reader.get(f"studies/{study}/export/")
    records = [] if reply.status_code == 404 else map(json.loads, reply.raise_for_status().iter_lines())
    return [(record["id"], sorted(note["text"] for note in record["notes"])) for record in records]


def ways_in(study, match, chapter):
    """Every address that shows a chapter to whoever may see it."""
    routes = [f"/api/v1/matches/{match}/{route}/" for route in ("tree", "notes", "export", "verification")]
    routes.append(f"/matches/{match}/position.svg")
    return [f"/studies/{study}/{chapter}/", *(f"{route}?chapter={chapter}" for route in routes)]


def notices(member, kind="study"):
    return [notice for notice in member.get("notices/").json()["results"] if notice["kind"] == kind]


def pgn(event, moves="1. e4 {Best} e5 (1... c5) 1-0", white="north"):
    return f'[Event "{event}"]\n[Date "1858.11.??"]\n[White "{white}"]\n[Result "1-0"]\n\n{moves}\n\n'


class Quiz(NamedTuple):
    """After 1. e4 e5, White is to find Na3 and Nc4. The study and its import are public."""

    study: str
    chapter: int
    match: str
    secret: str  # in a comment on the answer

    @property
    def route(self):
        return f"studies/{self.study}/chapters/{self.chapter}/"


def quiz_from(owner, is_quiz=True, **fields):
    study, secret = new_study(owner, **fields), secrets.token_hex(8)
    start = "1. e4 e5 {[%quiz start]} {Try the rim [%quiz hint]}"
    file = new_pgn(f"{start} 2. Na3 {{{secret}}} (2. Qh5 {{Too early}}) h6 3. Nc4 1-0")
    [match] = owner.imported(file, study=study, visibility="public")["matches"]
    quiz = Quiz(study, next(iter(chapters(owner, study))), match, secret)
    owner.patch(quiz.route, is_quiz=is_quiz).raise_for_status()
    return quiz


def routes_that_tell(reader, quiz):
    """Of all that lead to the chapter or its import, those that give its answer or name its match."""
    study, chapter, match, secret = quiz
    api, page = f"/api/v1/{quiz.route}", f"/studies/{study}/{chapter}/"
    of_match = [f"/api/v1/matches/{match}/{name}" for name in ("", "events/", "tree/", "notes/", "export/")]
    of_match += [f"/api/v1/matches/{match}/{name}/" for name in ("verification", "review")]
    of_match += [f"/matches/{match}/{name}" for name in ("", "replay/", "position.svg")]
    whole = [*of_match, *(f"{path}?chapter={chapter}" for path in of_match), f"/matches/{match}/embed/"]
    whole += [f"{api}{name}/" for name in ("tree", "notes", "export", "exercise")]
    whole += [f"{page}position.svg", f"/api/v1/studies/{study}/export/"]
    told = [path for path in whole if reader.http.get(path).is_success]
    for path in (f"{quiz.route}{name}/" for name in ("position", "advice")):
        told += [path] * reader.post(path).is_success
    told += ["clone"] * reader.post(f"studies/{study}/clone/").is_success

    parts = [page, f"{page}solve/", f"{page}embed/", f"/matches/{match}/embed/?chapter={chapter}"]
    parts += [f"{api}quiz/", f"/api/v1/studies/{study}/", "/studies/"]
    for path in parts:
        text = reader.http.get(path).text.replace(path, "").replace(quote(path), "")
        told += [path] * any(word in text for word in (secret, match, "Nc4", "a3c4", "Too early", "the rim"))
    lists = ["/archive/?origin=imports", "/api/v1/archive/export/?origin=imports&game=chess"]
    lists += ["/games/chess/search/?moves=e4", "/games/chess/search/?moves=e4+e5"]
    return told + [path for path in lists if match in reader.http.get(path).text]
