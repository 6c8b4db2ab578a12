"""The formats of tournaments. Each module here has one subclass of `Format`, and is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from yonder.tournaments.formats.base import Format

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

FORMATS = {one.slug: one for one in sorted(Format.__subclasses__(), key=lambda one: (one.position, one.name))}
