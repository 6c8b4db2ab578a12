"""What the organisers see of a roster. Nobody else may, as it has addresses and links."""

from collections.abc import Sequence
from typing import Any

from yonder.accounts.models import PlaceClaim
from yonder.leagues.models import League, SidePlayer
from yonder.leagues.roster import PlannedRow


def _claims(league: League) -> dict[int, PlaceClaim]:
    return PlaceClaim.objects.filter(player__in=league.enrolments.values("player")).in_bulk()


def everyone(league: League, site: str) -> list[dict[str, Any]]:
    claims, rows = _claims(league), []
    teams = dict(SidePlayer.objects.filter(entrant__league=league).values_list("player", "entrant__team"))
    for person in league.enrolments.select_related("player__user").order_by("id"):
        claim, player = claims.get(person.player_id), person.player
        rows.append(
            {name: getattr(person, name) for name in ("id", "email", "rating", "division")}
            | {
                "name": person.name if player.user_id else player.name,
                "team": teams.get(player.pk, ""),
                "status": "entered" if player.user_id else "invited",
                "member": player.name if player.user_id else None,
                "invitation": site + claim.get_absolute_url() if claim else None,
                "mailed_at": claim.mailed_at if claim else None,
            }
        )
    return rows


def planned(league: League, rows: Sequence[PlannedRow], site: str, is_preview: bool) -> list[dict[str, Any]]:
    claims = {} if is_preview else _claims(league)

    def shown(row: PlannedRow) -> dict[str, Any]:
        claim = claims.get(row.person.player_id) if row.person else None
        return {
            name: getattr(row.listed, name)
            for name in ("line", "name", "email", "rating", "division", "team")
        } | {
            "status": row.status,
            "invitation": site + claim.get_absolute_url() if claim else None,
            "note": " ".join(row.notes),
            "member": row.member,
            "is_member": bool(row.person and row.person.player.user_id),
            "is_repeat": row.is_repeat,
        }

    return list(map(shown, rows))
