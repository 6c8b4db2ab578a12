from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="former_real_name",
            field=models.CharField(db_default="", default="", editable=False, max_length=150),
        ),
    ]
