from django.utils import timezone

from yonder.jobs.registry import job
from yonder.leagues.actions import game_files, history, roster, schedule, webhook


@job(
    """SELECT id, due_at FROM leagues_league WHERE due_at <= now()
    UNION ALL
    SELECT s.league_id, max(t.news_at) FROM tournaments_tournament AS t
    JOIN leagues_division AS d ON d.tournament_id = t.id JOIN leagues_season AS s ON s.id = d.season_id
    WHERE t.news_at IS NOT NULL GROUP BY s.league_id
    UNION ALL
    SELECT s.league_id, max(m.updated_at) FROM tournaments_leg AS l
    JOIN records_match AS m ON m.id = l.match_id AND m.status = 'playing'
    JOIN tournaments_pairing AS p ON p.id = l.pairing_id JOIN tournaments_round AS r ON r.id = p.round_id
    JOIN leagues_division AS d USING (tournament_id) JOIN leagues_season AS s ON s.id = d.season_id
    WHERE NOT l.is_announced GROUP BY s.league_id""",
    patience=1,
)
def advance_league(league_id: str) -> None:
    schedule.advance_if_due(league_id, timezone.now())


@job(
    """SELECT league_id, min(id), max(attempts) FROM leagues_delivery
    GROUP BY league_id HAVING max(due_at) <= now()""",
    patience=webhook.TIMEOUT * 2,
)
def post_to_webhook(league_id: str) -> None:
    webhook.deliver(league_id)


@job("SELECT league_id, id FROM leagues_rosterupload WHERE status = 'running'", patience=10)
def import_roster(league_id: str) -> None:
    roster.run(league_id)


@job("SELECT league_id, id FROM leagues_historyupload WHERE status = 'running'", patience=10)
def import_history(league_id: str) -> None:
    history.run(league_id)


@job(
    """SELECT f.league_id, f.id FROM leagues_gamefile AS f JOIN study_import AS i ON i.id = f.source_id
    WHERE NOT f.is_done AND i.status <> 'running'""",
    patience=10,
)
def attach_games(league_id: str) -> None:
    game_files.attach(league_id)
