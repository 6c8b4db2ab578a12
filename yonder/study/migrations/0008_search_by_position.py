"""Matches are indexed by position. The explorer is counted again, as positions have new keys."""

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

READ_AGAIN = """
DELETE FROM study_opening;
DELETE FROM records_backlog WHERE follower = 'explorer';
INSERT INTO records_backlog (follower, match_id)
SELECT 'explorer', id FROM records_match WHERE status = 'finished' AND visibility = 'public' AND fingerprint = ''
ORDER BY updated_at, id;
INSERT INTO records_backlog (follower, match_id)
SELECT 'positions', id FROM records_match AS m WHERE status IN ('finished', 'unfinished')
    AND NOT EXISTS (SELECT FROM study_deletedimport WHERE match_id = m.id)
ORDER BY updated_at DESC, id;
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""
UNREAD = "DELETE FROM records_backlog WHERE follower = 'positions'"


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0012_names_in_imports"),
        ("study", "0007_sides_and_file_choices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MatchPositions",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="positions",
                        serialize=False,
                        to="records.match",
                    ),
                ),
                (
                    "keys",
                    django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None),
                ),
                (
                    "seqs",
                    django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), size=None),
                ),
                (
                    "buckets",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "match positions",
                "indexes": [
                    django.contrib.postgres.indexes.GinIndex(
                        fields=["buckets"], gin_pending_list_limit=512, name="positions_reached"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="OtherName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("user", "name"), name="one_row_a_name")],
            },
        ),
        migrations.RunSQL([READ_AGAIN], UNREAD),
    ]
