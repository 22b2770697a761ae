"""The Jinja environment of the generated Markdown and of the site."""

from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

DICT_METHODS = frozenset({"get", "items", "keys", "values"})


class _Environment(Environment):
    """Jinja tries both a dict's keys and its methods, so a player named `items` could stand in for either.

    Here `table[name]` is only ever a key, and `table.items` only ever the method. So a template writes our
    own names after a dot, and the names that players choose in brackets.
    """

    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Returns a plain copy, as Jinja's ChainMap is slow to read. So set the globals first."""
        return {**self.globals, **(own or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict):
            return getattr(obj, attribute) if attribute in DICT_METHODS else self.getitem(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, dict):
            return super().getitem(obj, argument)
        try:
            return obj[argument]
        except (KeyError, TypeError):
            return self.undefined(obj=obj, name=argument)


def compiled_templates() -> BytecodeCache | None:
    """Returns Jinja's cache in this user's temporary folder. Compiling is a third of a small game's build.

    It holds code that is run, so it is kept out of the game's folder, which players can add files to.
    """
    with suppress(OSError, RuntimeError):  # there is no safe folder for it
        return FileSystemBytecodeCache(pattern="nomic-%s.cache")
    return None


def environment(package: str, **options: Any) -> Environment:
    """Returns an environment for the `templates` folder of a package. The options are Jinja's."""
    return _Environment(
        loader=PackageLoader(package),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # folding constants is a sixth of compiling, and these templates have next to none
        bytecode_cache=compiled_templates(),
        **options,
    )
