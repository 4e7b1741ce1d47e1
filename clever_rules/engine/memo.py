"""Tables that fill themselves on first use, within one bound for the whole ruleset."""

from collections.abc import Callable
from typing import Any, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Budget:
    """Empties all of its memos when together they hold too much.

    Values are pure functions of their keys, so neither this nor two threads filling one slot can change a game.
    """

    def __init__(self, limit: int) -> None:
        self.limit, self.spent = limit, 0
        self.filled: list[Memo[Any, Any]] = []

    def charge(self, memo: "Memo[Any, Any]") -> None:
        self.spent += memo.weight
        if self.spent > self.limit:
            filled, self.filled, self.spent = self.filled, [], 0
            for old in filled:
                old.clear()
        self.filled.append(memo)


class Memo(dict[Key, Value]):
    """A dict that makes its missing values. `weight` is roughly the size of one, in small objects."""

    __slots__ = ("budget", "make", "weight")
    __hash__ = object.__hash__  # type: ignore[assignment]  # a memo stands for its function, whatever it holds now
    __eq__ = object.__eq__

    def __init__(self, budget: Budget, make: Callable[[Key], Value], weight: int = 1) -> None:
        self.budget, self.make, self.weight = budget, make, weight

    def __missing__(self, key: Key) -> Value:
        value = self.make(key)
        self.budget.charge(self)
        self[key] = value
        return value
