from pathlib import Path

from django.apps import AppConfig

from games import words
from yonder import settings
from yonder.local import word_list
from yonder.web import limits
from yonder.web.apps import modules_of_apps


class ClubConfig(AppConfig):
    name = "yonder.club"

    def ready(self) -> None:
        from yonder.accounts.queries import raised_limits  # models need the apps loaded

        # Importing them registers each app's jobs, followers of the log, kinds of notice and receivers.
        for name in "tasks", "phrases", "signals":
            modules_of_apps(name)
        limits.raised = raised_limits
        if settings.WORD_LIST:
            words.use(word_list.read(Path(settings.WORD_LIST).expanduser()))
