"""Notes belong to analyses. The explorer is counted again, as positions have new keys."""

import django.db.models.deletion
from django.db import migrations, models

FILL = """
INSERT INTO study_analysis (chapter_id, match_id, game, options)
SELECT owners.id, m.id, game, options FROM records_match AS m JOIN (
    SELECT id, match_id FROM study_chapter UNION SELECT NULL, match_id FROM study_note WHERE chapter_id IS NULL
) AS owners ON match_id = m.id;
UPDATE study_note AS n SET analysis_id = a.id FROM study_analysis AS a
WHERE a.match_id = n.match_id AND coalesce(a.chapter_id, 0) = coalesce(n.chapter_id, 0);

DELETE FROM study_opening;
INSERT INTO records_backlog (follower, match_id)
SELECT 'explorer', id FROM records_match WHERE status = 'finished' AND visibility = 'public' AND fingerprint = ''
ORDER BY updated_at, id;
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [("records", "0010_backlog"), ("study", "0004_sources_of_copies")]

    operations = [
        migrations.AlterField(
            model_name="audience",
            name="visibility",
            field=models.CharField(
                choices=[("private", "Private"), ("shared", "Shared"), ("public", "Public")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="consent",
            name="visibility",
            field=models.CharField(
                blank=True,
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="deletedimport",
            name="visibility",
            field=models.CharField(
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="status",
            field=models.CharField(
                choices=[("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                default="running",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="visibility",
            field=models.CharField(
                blank=True,
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="note",
            name="visibility",
            field=models.CharField(
                choices=[("private", "Private"), ("shared", "Shared"), ("public", "Public")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="study",
            name="visibility",
            field=models.CharField(
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                default="unlisted",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("options", models.JSONField()),
                (
                    "chapter",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analysis",
                        to="study.chapter",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="records.match",
                    ),
                ),
            ],
            options={"verbose_name_plural": "analyses"},
        ),
        migrations.AddConstraint(
            model_name="analysis",
            constraint=models.UniqueConstraint(
                condition=models.Q(("chapter", None)), fields=("match",), name="one_own_analysis"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="analysis",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="study.analysis",
            ),
        ),
        migrations.RunSQL([FILL]),
    ]
