"""Wrote the backup in this folder: `TEST_PROGRAM=<0.1.0's yonder> python -m tests.notes.released.pin`."""

import json
import tempfile
from pathlib import Path

from tests.backups.pin import KEY
from tests.support.club import Club
from tests.support.commands import succeeds
from tests.support.studies import add_chapter, chapters, finished, new_pgn, new_study

BACKUP = Path(__file__).with_name("studies-0.1.0.backup")
NAMES = ("author", "opponent", "reader")


def fill(author, opponent, reader):
    """Returns the study of each case. Each has one chapter."""
    cases = {}

    def study_of(case, match, visibility="public", **members):
        cases[case] = new_study(author, visibility, **members)
        return add_chapter(author, cases[case], match)

    private, public = (finished(author, opponent, seen, "chess", ["e2e4"]) for seen in ("private", "public"))
    author.note(public, seq=1, text="mine")
    author.note(public, seq=1, text="open", visibility="public")
    study_of("private match", private)
    author.note(public, study_of("private notes", public), seq=1, text="for the class")
    for form in "json", "pgn":
        for case, match in ("private match", private), ("private notes", public):
            file = author.get(f"matches/{match}/export/", **{"as": form}).content
            study = cases[f"{case} as {form}"] = new_study(author)
            author.imported(file, study=study, visibility="public")

    other = finished(author, opponent)
    author.note(other, study_of("preparation", other, "private", readers=[reader.name]), seq=1, text="plan")
    cases["clone"] = reader.post(f"studies/{cases['preparation']}/clone/").json()["id"]
    reader.patch(f"studies/{cases['clone']}/", visibility="public").raise_for_status()

    for visibility in "public", "private":
        [match] = opponent.imported(new_pgn("1. e4 {- 1.5} *"), visibility=visibility)["matches"]
        study = cases[f"deleted {visibility} import"] = new_study(author, contributors=[opponent.name])
        add_chapter(opponent, study, match)
        opponent.delete(f"matches/{match}/import/").raise_for_status()
    return {case: {"study": study, **chapters(reader, study).popitem()[1]} for case, study in cases.items()}


if __name__ == "__main__":
    assert not BACKUP.exists(), f"{BACKUP} is pinned already"
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        club.environment["YONDER_SECRET_KEY"] = KEY
        people = club.start().members(*NAMES)
        pinned = {"demo_tokens": {one.name: one.token for one in people}, "cases": fill(*people)}
        succeeds(club.run("backup", BACKUP))
    BACKUP.chmod(0o644)
    BACKUP.with_suffix(".json").write_text(json.dumps(pinned) + "\n")
