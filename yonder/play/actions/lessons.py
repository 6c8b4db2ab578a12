"""Starting the matches of a class's lesson."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from games.lines import Step
from records import seating
from records.match_settings import MatchSettings
from records.table import Sitter
from yonder.accounts.models import SchoolClass, User
from yonder.live import news
from yonder.play.models import LessonBoard

EVENT = "Lesson"


@transaction.atomic
def start_boards(
    coach: User,
    school_class: SchoolClass,
    settings: MatchSettings,
    line: Sequence[Step],
    tables: Iterable[Sequence[Sitter]],
    key: str,
) -> list[str]:
    """Returns the ids of the matches, which are private."""
    row = {"visibility": "private", "creator": coach, "event": EVENT}
    made = seating.create_matches([seating.MatchOrder(settings, table, line, row=row) for table in tables])
    LessonBoard.objects.bulk_create(
        LessonBoard(school_class=school_class, match_id=one.id, key=key) for one in made
    )
    for one in made:
        news.announce(one.id, one.steps)
    return [one.id for one in made]
