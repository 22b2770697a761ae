"""How a Python function is offered to rule code."""

from collections.abc import Callable
from typing import Any, TypeVar

from nomic_ledger.language import Meter, Misuse

Offered = TypeVar("Offered", bound=Callable[..., Any])
OFFERED: dict[str, Callable[..., Any]] = {}  # by their names in rule code


def offer(steps: int) -> Callable[[Offered], Offered]:
    """Offers a function of the game, for use in play, at a flat cost on top of what it charges."""

    def register(function: Offered) -> Offered:
        name = function.__name__.removeprefix("_")

        def call(meter: Meter, /, *arguments: Any, **named: Any) -> Any:
            meter.host.require_playing(name)
            meter.charge(steps)
            try:
                return function(meter.host, *arguments, **named)
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:
                    raise
                raise Misuse(f"{name} cannot be called with these arguments.") from None

        OFFERED[name] = call
        return function

    return register
