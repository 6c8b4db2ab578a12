"""Ratings and scores are players', whose ids are those of their accounts so far."""

import django.contrib.postgres.indexes
import django.db.models.deletion
from django.db import migrations, models

BACKLOG = """
INSERT INTO records_backlog (follower, match_id)
SELECT 'ratings', id FROM records_match WHERE status = 'finished' AND rated AND NOT is_counted
UNION ALL
SELECT 'scores', id FROM records_match WHERE status = 'finished' AND fingerprint = '' AND NOT is_scored;
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_players"),
        ("ratings", "0003_rulings"),
        ("records", "0010_backlog"),
        ("tournaments", "0006_earlier_events"),
    ]
    run_before = [("records", "0011_no_followers_columns")]

    operations = [
        migrations.RemoveConstraint(model_name="change", name="one_change_a_game"),
        migrations.RemoveConstraint(model_name="rating", name="one_rating_a_game"),
        migrations.RemoveConstraint(model_name="score", name="one_score_a_rivalry"),
        migrations.RemoveIndex(model_name="ruling", name="ruling_by_user"),
        migrations.RenameField(model_name="ruling", old_name="users", new_name="players"),
        migrations.RenameField(model_name="change", old_name="user", new_name="player"),
        migrations.RenameField(model_name="rating", old_name="user", new_name="player"),
        migrations.RenameField(model_name="score", old_name="user", new_name="player"),
        migrations.AlterField(
            model_name="change",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="score",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="score",
            name="opponent",
            field=models.BigIntegerField(help_text="A player's id, or 0."),
        ),
        migrations.AlterField(
            model_name="score",
            name="viewer",
            field=models.BigIntegerField(
                help_text="0 for public matches. Others count for each account that can list them."
            ),
        ),
        migrations.AddIndex(
            model_name="ruling",
            index=django.contrib.postgres.indexes.GinIndex(fields=["players"], name="ruling_by_player"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("player", "game", "games"), name="one_change_a_game"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_rating_a_game"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("player", "viewer", "game", "opponent"), name="one_score_a_rivalry"
            ),
        ),
        migrations.RunSQL([BACKLOG]),
    ]
