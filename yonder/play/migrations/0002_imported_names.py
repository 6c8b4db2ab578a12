"""The names in imports are listed, for the archive's searches."""

from typing import Any

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models

from yonder.web import names

USED = """
SELECT alias FROM records_seat WHERE alias <> ''
UNION SELECT event FROM records_match WHERE fingerprint <> '' AND event <> ''
"""


def fill(apps: Any, editor: Any) -> None:
    model = apps.get_model("play", "ImportedName")
    with editor.connection.cursor() as cursor:
        cursor.execute(USED)
        rows = [model(text=text, fragments=names.fragments(text)) for (text,) in cursor.fetchall()]
    model.objects.bulk_create(rows, 1000)


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0012_names_in_imports"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "fragments",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
                ),
            ],
            options={
                "indexes": [
                    django.contrib.postgres.indexes.HashIndex(fields=["text"], name="imported_name"),
                    django.contrib.postgres.indexes.GinIndex(
                        fields=["fragments"], gin_pending_list_limit=256, name="imported_name_fragments"
                    ),
                ],
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
