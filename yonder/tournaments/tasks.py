from yonder.jobs.registry import job
from yonder.tournaments.actions import schedule


@job(
    """SELECT id, due_at FROM tournaments_tournament WHERE due_at <= now()
    UNION ALL
    SELECT r.tournament_id, max(m.updated_at) FROM tournaments_leg AS l
    JOIN records_match AS m ON m.id = l.match_id AND m.status IN ('finished', 'aborted')
    JOIN tournaments_pairing AS p ON p.id = l.pairing_id JOIN tournaments_round AS r ON r.id = p.round_id
    WHERE NOT l.is_noted GROUP BY r.tournament_id""",
    patience=4,
)
def advance_tournament(tournament_id: str) -> None:
    schedule.advance(tournament_id)
