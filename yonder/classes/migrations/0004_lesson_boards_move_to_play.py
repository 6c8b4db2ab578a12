from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("classes", "0003_lesson")]

    operations = [
        migrations.AlterModelTable("LessonBoard", "play_lessonboard"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("LessonBoard")]),
    ]
