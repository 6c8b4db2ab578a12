from importlib import import_module

from django.apps import AppConfig

from yonder.web import limits


class ClubConfig(AppConfig):
    name = "yonder.club"

    def ready(self) -> None:
        from yonder.accounts import club  # models need the apps loaded

        import_module("yonder.club.inheriting")
        limits.raised = club.raised_limits
