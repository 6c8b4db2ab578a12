"""A note or a chapter finds its match through its analysis."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0005_analyses")]

    operations = [
        migrations.RemoveField(model_name="chapter", name="match"),
        migrations.RemoveField(model_name="note", name="chapter"),
        migrations.RemoveField(model_name="note", name="match"),
        migrations.AlterField(
            model_name="note",
            name="analysis",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="study.analysis",
            ),
        ),
    ]
