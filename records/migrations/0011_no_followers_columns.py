"""Each follower's own migration has moved its column into the backlog before this."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("records", "0010_backlog")]

    operations = [
        migrations.RemoveIndex(model_name="match", name="match_to_tally"),
        migrations.RemoveIndex(model_name="match", name="match_to_count"),
        migrations.RemoveIndex(model_name="match", name="match_to_remind"),
        migrations.RemoveIndex(model_name="match", name="match_to_score"),
        migrations.RemoveIndex(model_name="match", name="match_to_tell"),
        migrations.RemoveField(model_name="match", name="has_news"),
        migrations.RemoveField(model_name="match", name="is_counted"),
        migrations.RemoveField(model_name="match", name="is_scored"),
        migrations.RemoveField(model_name="match", name="is_tallied"),
        migrations.RemoveField(model_name="match", name="remind_at"),
        migrations.RemoveField(model_name="match", name="told_seq"),
        migrations.RemoveField(model_name="match", name="told_status"),
    ]
