from importlib import import_module
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings

from games import words
from yonder import word_list


class PlayConfig(AppConfig):
    name = "yonder.play"

    def ready(self) -> None:
        import_module("yonder.play.revoking")
        if settings.WORD_LIST:
            words.use(word_list.read(Path(settings.WORD_LIST).expanduser()))
