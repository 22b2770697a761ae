from forge.conftest import _apart_from_any_real_forge, empty, game, hub, voting  # noqa: F401
