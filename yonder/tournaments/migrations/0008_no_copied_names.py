"""Names are read from players."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_players_and_facts")]

    operations = [
        migrations.RemoveConstraint(model_name="entry", name="one_entry_a_name"),
        migrations.RemoveField(model_name="decision", name="summary"),
        migrations.RemoveField(model_name="entry", name="name"),
        migrations.RemoveField(model_name="entry", name="partner"),
        migrations.RemoveField(model_name="entry", name="squad"),
        migrations.RemoveField(model_name="entry", name="user"),
    ]
