"""Followers of the log keep their positions in a backlog."""

import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0009_web_processes_and_links")]

    operations = [
        migrations.CreateModel(
            name="Backlog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("follower", models.CharField(max_length=20)),
                (
                    "due_at",
                    models.DateTimeField(db_default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC)),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("paused", "Paused"),
                    ("finished", "Finished"),
                    ("aborted", "Aborted"),
                    ("unfinished", "Unfinished"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="visibility",
            field=models.CharField(
                choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="backlog",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="backlog", to="records.match"
            ),
        ),
        migrations.AddIndex(
            model_name="backlog", index=models.Index(fields=["follower", "due_at", "id"], name="backlog_due")
        ),
    ]
