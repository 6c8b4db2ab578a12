from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="mail_error",
            field=models.TextField(blank=True, db_default=""),
        ),
        migrations.AddField(
            model_name="notice",
            name="mail_failed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("mail_error", ""), _negated=True),
                fields=["created_at"],
                name="notice_not_mailed",
            ),
        ),
    ]
