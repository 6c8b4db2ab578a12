"""The mistakes that are offered to the coaches of a class."""

from collections.abc import Collection

from records.match.refusal import Refusal
from yonder.exercises.models import Mistake, MistakeProposal
from yonder.web import sizes


def propose(class_id: str, mistake: Mistake) -> bool:
    """False if this pupil's mistake in this position was proposed before, from whichever match."""
    made = MistakeProposal.objects.filter(school_class=class_id)
    if made.filter(mistake__player=mistake.player_id, mistake__position=mistake.position).exists():
        return False
    of_pupils = made.filter(mistake__player__class_places__school_class=class_id)
    if of_pupils.filter(status=MistakeProposal.Status.OPEN).count() >= sizes.PROPOSALS:
        raise Refusal("too_large", "A class keeps at most {most} proposals.", most=sizes.PROPOSALS)
    MistakeProposal.objects.create(school_class_id=class_id, mistake=mistake)
    return True


def close(proposals: Collection[MistakeProposal], status: MistakeProposal.Status) -> None:
    MistakeProposal.objects.filter(pk__in=[one.pk for one in proposals]).update(status=status)
