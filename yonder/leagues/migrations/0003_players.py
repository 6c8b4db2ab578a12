"""A side's players are rows of their own."""

import django.db.models.deletion
from django.db import migrations, models

FILL = """
INSERT INTO leagues_sideplayer (entrant_id, player_id, position)
SELECT id, player, position - 1 FROM leagues_side, unnest(players) WITH ORDINALITY AS listed (player, position);
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_players"),
        ("leagues", "0002_titles_and_revisions"),
        ("tournaments", "0007_players_and_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="SidePlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
            ],
            options={"ordering": ["position"], "abstract": False},
        ),
        migrations.AlterField(
            model_name="side",
            name="captain",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AlterField(
            model_name="side",
            name="status",
            field=models.CharField(
                choices=[("in", "In"), ("out", "Out"), ("disqualified", "Disqualified")],
                default="in",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="sideplayer",
            name="entrant",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="leagues.side",
            ),
        ),
        migrations.AddField(
            model_name="sideplayer",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="sideplayer",
            constraint=models.UniqueConstraint(fields=("entrant", "player"), name="sideplayer_once"),
        ),
        migrations.RunSQL([FILL]),
        migrations.RemoveIndex(model_name="side", name="side_by_player"),
        migrations.RemoveField(model_name="side", name="players"),
    ]
