from typing import Any

import django.contrib.postgres.fields
from django.db import migrations, models
from django.db.models import Q


def fill(apps: Any, schema_editor: Any) -> None:
    """From the stored tables. They cannot tell a win by forfeit from one in play, which `rebuild` can."""
    places = apps.get_model("leagues", "Place").objects
    places.filter(Q(figures__won__gt=0) | Q(figures__drawn__gt=0)).update(has_scored=True)
    eligible = places.filter(division__level=1, has_scored=True, entry__status="active")
    best = eligible.order_by("division_id", "rank").distinct("division_id")
    places.filter(pk__in=best.values("pk")).update(is_champion=True)
    for league in apps.get_model("leagues", "League").objects.iterator():
        if league.promote == max(1, league.division_size // 4):
            league.defaulted = ["promote"]
            league.save(update_fields=["defaulted"])
    # A restore runs all migrations in one transaction, and a table with checks pending cannot be altered.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="division",
            name="down",
        ),
        migrations.AddField(
            model_name="calendarkey",
            name="revised",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="calendarkey",
            name="served",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="league",
            name="defaulted",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=20), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="place",
            name="has_left",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="place",
            name="has_scored",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="place",
            name="is_champion",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="side",
            name="is_removed",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(fill),
    ]
