"""The mistakes of a class's pupils, as far as a coach may see their games."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games import catalog
from records.models import Seat
from yonder.accounts.models import SchoolClass, User
from yonder.classes.queries.people import pupils_of
from yonder.exercises.models import MistakeProposal, SearchedGame
from yonder.exercises.queries import searches
from yonder.web.wording import rules_in_lists


def _shown_to(coach: User, school_class: SchoolClass, match: str, player: str) -> Q:
    """For rows with a match and its player. It is asked at each read, so leaving a class holds at once.

    A member who has an account of their own shows only public games, those of the class's lessons,
    and those that the coach had a part in.
    """
    is_seated = Exists(Seat.objects.filter(match=OuterRef(match), user=coach))
    is_open = Q(**{f"{match}__visibility": "public"}) | Q(**{f"{match}__creator": coach}) | Q(is_seated)
    is_open |= Q(**{f"{match}__lesson_board__school_class": school_class})
    is_pupil = Q(**{f"{player}__in": pupils_of(school_class).values("user")})
    return is_pupil & (is_open | Q(**{f"{player}__manager__isnull": False}))


def seats_of(coach: User, school_class: SchoolClass) -> QuerySet[Seat]:
    return Seat.objects.filter(_shown_to(coach, school_class, "match", "user"))


def real_names(school_class: SchoolClass) -> dict[str, str]:
    return {pupil.user.username: str(pupil) for pupil in pupils_of(school_class)}


def progress(coach: User, school_class: SchoolClass) -> dict[str, Any]:
    shown = _shown_to(coach, school_class, "match", "player")
    return searches.progress(SearchedGame.objects.filter(shown, search__school_class=school_class))


def open_proposals(coach: User, school_class: SchoolClass) -> QuerySet[MistakeProposal]:
    """By pupil, and then the gravest first."""
    proposals = MistakeProposal.objects.filter(
        _shown_to(coach, school_class, "mistake__match", "mistake__player"),
        school_class=school_class,
        status=MistakeProposal.Status.OPEN,
        mistake__match__status="finished",
        mistake__match__game__in=list(catalog.kits()),
    )
    about = proposals.annotate(slug=F("mistake__match__game"), played_at=F("mistake__match__updated_at"))
    ordered = about.order_by("mistake__player__username", "-mistake__loss", "pk")
    return ordered.select_related("mistake__player").defer("mistake__content")


def shown_proposal(proposal: Any) -> dict[str, Any]:
    """One of `open_proposals`."""
    mistake = proposal.mistake
    return {
        "id": proposal.pk,
        "pupil": mistake.player.username,
        "match": mistake.match_id,
        "seq": mistake.seq,
        "game": rules_in_lists(proposal.slug).name,
        "played_at": proposal.played_at,
        "played": mistake.played,
        "answers": mistake.answers,
        "loss": round(mistake.loss, 3),
        "diagram": f"/classes/{proposal.school_class_id}/mistakes/{proposal.pk}.svg",
    }
