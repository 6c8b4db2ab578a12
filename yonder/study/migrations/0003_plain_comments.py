from typing import Any

from django.db import migrations
from django.db.models import F, Q


def mark_imported_comments(apps: Any, schema_editor: Any) -> None:
    """Rows do not say whether a file brought them, so those with unmistakable Markdown stay Markdown."""
    from_a_file = Q(author=F("match__creator")) | ~Q(credit="") | Q(match__creator=None)
    notes = apps.get_model("study", "Note").objects.filter(from_a_file, match__tags__isnull=False)
    comments = notes.exclude(match__fingerprint="").exclude(text="")
    comments.exclude(text__regex=r"\*\*|\]\(|`|\n[-*|] ").update(is_plain=True)


class Migration(migrations.Migration):
    dependencies = [("study", "0002_consent_and_copies")]

    operations = [migrations.RunPython(mark_imported_comments)]
