from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def modules_of_apps(name: str) -> list[ModuleType]:
    """The module of this name, such as "api.urls", of each of the club's apps that has one."""
    own = (app for app in apps.get_app_configs() if app.name.startswith("yonder.") and app.module)
    return [import_module(f"{app.name}.{name}") for app in own if module_has_submodule(app.module, name)]
