"""Scores are kept for each side. Those so far are shown as they are, until the job has counted them again."""

from django.db import migrations, models

# A ruling on no match has its players counted afresh.
COUNT_AGAIN = """
INSERT INTO ratings_ruling (key, matches, game, teams, ranks, players, is_imported, is_applied)
SELECT 'sides/' || player_id / 100, '{}', '', '[]', '[]', array_agg(DISTINCT player_id), false, false
FROM ratings_score GROUP BY player_id / 100
"""


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_rosters"),
        ("ratings", "0006_history"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="score",
            name="one_score_a_rivalry",
        ),
        migrations.AddField(
            model_name="score",
            name="side",
            field=models.SmallIntegerField(db_default=-1),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("player", "viewer", "game", "side", "opponent"), name="one_score_a_rivalry"
            ),
        ),
        migrations.RunSQL([COUNT_AGAIN]),
    ]
