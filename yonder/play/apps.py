from importlib import import_module
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings
from django.utils.module_loading import autodiscover_modules

from games import words
from yonder import word_list


class PlayConfig(AppConfig):
    name = "yonder.play"

    def ready(self) -> None:
        import_module("yonder.play.revoking")
        import_module("yonder.play.inheriting")
        autodiscover_modules("tasks")  # each says what the sweep must look for
        if settings.WORD_LIST:
            words.use(word_list.read(Path(settings.WORD_LIST).expanduser()))
