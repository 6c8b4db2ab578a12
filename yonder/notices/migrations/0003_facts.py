"""Notices refer to people by id, and keep their position in the backlog."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from itertools import islice
from typing import Any

from django.db import migrations, models

BACKLOG = """
INSERT INTO records_backlog (follower, match_id) SELECT 'notices', id FROM records_match WHERE has_news;
INSERT INTO records_backlog (follower, match_id, due_at)
SELECT 'notices', id, remind_at FROM records_match WHERE remind_at IS NOT NULL;
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""
# By the first part of a notice's path: the players whom it can name
PLAYERS = {
    "matches": "SELECT user_id FROM records_seat WHERE match_id = %(id)s",
    "studies": "SELECT owner_id FROM study_study WHERE id = %(id)s",
    "tournaments": """SELECT player_id FROM tournaments_entryplayer JOIN tournaments_entry AS e ON e.id = entrant_id
        WHERE tournament_id = %(id)s""",
    "leagues": """SELECT player_id FROM leagues_sideplayer JOIN leagues_side AS s ON s.id = entrant_id
        WHERE league_id = %(id)s UNION SELECT organiser_id FROM leagues_league WHERE id = %(id)s""",
}
NAMES = """
SELECT unnest(former_names || coalesce(username, own_name)), p.id FROM accounts_player AS p
LEFT JOIN accounts_user AS u ON u.id = user_id WHERE p.id IN ({})
"""


def fill(apps: Any, schema_editor: Any) -> None:
    earlier = import_module("yonder.tournaments.migrations.0007_players_and_facts")
    sides, notices = apps.get_model("leagues", "Side").objects, apps.get_model("notices", "Notice").objects
    teams = {name: name for name in sides.exclude(team="").values_list("team", flat=True)}

    @lru_cache(maxsize=1000)
    def reader(kind: str = "", pk: str = "") -> Callable[[str], Any]:
        facts: dict[str, Any] = {}
        if kind in PLAYERS:
            with schema_editor.connection.cursor() as cursor:
                cursor.execute(NAMES.format(PLAYERS[kind]), {"id": pk})
                facts = {name: {"player": player} for name, player in cursor.fetchall()}
        return earlier.facts_of_sentences(facts | teams if kind in ("tournaments", "leagues") else facts)  # type: ignore[no-any-return]

    rows = notices.order_by("path").iterator()
    while batch := list(islice(rows, 500)):
        for notice in batch:
            notice.facts = reader(*notice.path.split("/")[1:3])(notice.text)
        notices.bulk_update(batch, ["facts"])
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_players"),
        ("notices", "0002_letters"),
        ("records", "0010_backlog"),
        ("study", "0001_initial"),
    ]
    run_before = [("records", "0011_no_followers_columns")]

    operations = [
        migrations.AddField(
            model_name="notice", name="facts", field=models.JSONField(default=dict), preserve_default=False
        ),
        migrations.RunPython(fill),
        migrations.RemoveField(model_name="notice", name="text"),
        migrations.RunSQL([BACKLOG]),
    ]
