"""What the actions share: the checks of who is asking, and a study's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games import Game
from records.match.refusal import Refusal
from records.models import Match
from yonder.accounts import classmates
from yonder.live import news
from yonder.study.access import Visit
from yonder.study.models import Analysis, Chapter, Study
from yonder.study.queries import readings
from yonder.web.locking import locked


def check_may_edit(visit: Visit) -> None:
    if not visit.may_edit:
        raise Refusal("forbidden", "Only its contributors can change this study. You can clone it.")


def check_owner(visit: Visit) -> None:
    if not visit.is_owner:
        raise Refusal("forbidden", "Only the study's owner can do that.")


def allowed_visibility(user_id: int | None, wanted: str) -> str:
    """For a study or an import. A managed pupil's is private, even if `wanted` is blank."""
    if wanted == "private" or not classmates.managed().filter(pk=user_id or 0).exists():
        return wanted
    if wanted:
        raise Refusal("forbidden", "A pupil’s studies and imports are private.", field="visibility")
    return "private"


@contextmanager
def changing(study: Study, kind: str = "study") -> Iterator[None]:
    with locked(Study, study.pk) as row:
        if not row:
            raise Refusal("not_found", readings.NO_SUCH_STUDY)
        topic = f"studies/{study.pk}"
        yield
        frame = {"type": kind} | ({"presenter": study.presenter} if kind == "presenter" else {})
        news.to_topic(topic, frame)


def analysis_of(subject: str | Game[Any], chapter: Chapter | None = None) -> Analysis:
    """Of a match, by its id, or for a chapter of a game from its start. Makes it if need be."""
    if isinstance(subject, Game):
        rules = {"game": subject.slug, "options": subject.options, "rules_version": subject.rules_version}
        return Analysis.objects.create(chapter=chapter, **rules)
    game = Match.objects.values("game", "options").get(id=subject)
    return Analysis.objects.get_or_create(game, match_id=subject, chapter=chapter)[0]
