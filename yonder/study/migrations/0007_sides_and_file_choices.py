"""A chapter has a side, and an import keeps how its file is read."""

from django.db import migrations, models

# Chapters that were imported before take the side that their file gave.
SIDES_FROM_TAGS = """
    UPDATE study_chapter AS chapter
    SET seat = CASE WHEN match.tags @> '[["Orientation", "black"]]' THEN 1 ELSE 0 END
    FROM study_analysis AS analysis JOIN records_match AS match ON match.id = analysis.match_id
    WHERE analysis.chapter_id = chapter.id
      AND (match.tags @> '[["Orientation", "black"]]' OR match.tags @> '[["Orientation", "white"]]')
"""


class Migration(migrations.Migration):
    dependencies = [("study", "0006_notes_without_matches")]

    operations = [
        migrations.AddField("import", "choices", models.JSONField(default=dict)),
        migrations.AddField("import", "assumed", models.JSONField(default=dict)),
        migrations.AddField("chapter", "seat", models.PositiveSmallIntegerField(blank=True, null=True)),
        migrations.RunSQL(SIDES_FROM_TAGS, migrations.RunSQL.noop),
    ]
