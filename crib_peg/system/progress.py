"""How long work reports on itself without printing."""

from collections.abc import Callable

Progress = Callable[[float, str], None]  # the share done, and what is being done


def no_progress(share: float, status: str) -> None:
    pass
