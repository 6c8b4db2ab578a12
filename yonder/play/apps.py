from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "yonder.play"

    def ready(self) -> None:
        import_module("yonder.play.revoking")
