"""Making studies, and reading them in every way that there is."""

import json
import secrets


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
