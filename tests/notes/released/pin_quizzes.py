"""Wrote the quizzes' backup: `TEST_PROGRAM=<0.1.0's yonder> python -m tests.notes.released.pin_quizzes`."""

import json
import tempfile
from pathlib import Path

from tests.backups.pin import KEY
from tests.support.club import Club
from tests.support.commands import succeeds
from tests.support.studies import add_chapter, chapters, finished, new_pgn, new_study

BACKUP = Path(__file__).with_name("quizzes-0.1.0.backup")
TAGS = b'[StudyName "Openings"]\n[ChapterName "First moves"]\n[ChapterMode "gamebook"]\n'
GAMEBOOK = TAGS + new_pgn("1. e4 (1. a4 {The edge can wait}) e5 2. Nf3 *")


def fill(author, opponent):
    """Returns the route of each quiz. In both, White is to find e4 and Nf3."""
    imported, played = new_study(author), new_study(author)
    author.imported(GAMEBOOK, study=imported, visibility="public")
    match = finished(author, opponent, game="chess", moves=["e2e4", "e7e5", "g1f3"])
    chapter = add_chapter(author, played, match)
    author.patch(f"studies/{played}/chapters/{chapter}/", is_quiz=True).raise_for_status()
    wrong = author.note(match, chapter, seq=author.state(match)["seq"] - 4, moves=["a2a4"])
    author.note(match, chapter, parent=wrong["id"], ply=1, text="The edge can wait")
    assert all(one["is_quiz"] for study in (imported, played) for one in chapters(author, study).values())
    studies = {"imported": imported, "played": played}
    return {case: f"studies/{one}/chapters/{min(chapters(author, one))}/" for case, one in studies.items()}


if __name__ == "__main__":
    assert not BACKUP.exists(), f"{BACKUP} is pinned already"
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        club.environment["YONDER_SECRET_KEY"] = KEY
        quizzes = fill(*club.start().members("author", "opponent"))
        succeeds(club.run("backup", BACKUP))
    BACKUP.chmod(0o644)
    BACKUP.with_suffix(".json").write_text(json.dumps(quizzes) + "\n")
