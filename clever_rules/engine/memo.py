"""Tables that fill themselves on first use, within one bound for the whole ruleset."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Budget:
    """Empties all of its memos when together they hold too much.

    Values are pure functions of their keys, so neither this nor two threads filling one slot can change a game.
    """

    def __init__(self, limit: int) -> None:
        self.limit, self.spent = limit, 0
        self.filled: list[dict[Any, Any]] = []

    def charge(self, known: dict[Any, Any], weight: int) -> None:
        self.spent += weight
        if self.spent > self.limit:
            filled, self.filled, self.spent = self.filled, [], 0
            for old in filled:
                old.clear()
        self.filled.append(known)


class Memo(Generic[Key, Value]):
    """A table that makes its missing values. `weight` is roughly the size of one, in small objects.

    The innermost loops read `known` themselves, since a plain dict is several times faster than any wrapper.
    """

    __slots__ = ("budget", "known", "make", "weight")

    def __init__(self, budget: Budget, make: Callable[[Key], Value], weight: int = 1) -> None:
        self.budget, self.make, self.weight = budget, make, weight
        self.known: dict[Key, Value] = {}

    def __getitem__(self, key: Key) -> Value:
        try:
            return self.known[key]
        except KeyError:
            pass
        value = self.make(key)
        self.budget.charge(self.known, self.weight)
        self.known[key] = value
        return value


class SheetMemo(Memo[int, Value]):
    """A memo of something that depends only on `sheet & mask`, which is its key."""

    __slots__ = ("mask",)

    def __init__(self, budget: Budget, make: Callable[[int], Value], mask: int) -> None:
        super().__init__(budget, make)
        self.mask = mask


class FacesMemo(Memo[Any, Value]):
    """A memo of something that depends only on some dice. `read` picks their faces out of all, as its key."""

    __slots__ = ("read",)

    def __init__(
        self, budget: Budget, make: Callable[[dict[str, int]], Value], dice: Sequence[str], names: Iterable[str]
    ) -> None:
        chosen = list(dict.fromkeys(names))
        super().__init__(budget, lambda key: make(dict(zip(chosen, key if chosen[1:] else (key,), strict=False))), 3)
        self.read = _picker(*map(dice.index, chosen))


@lru_cache(maxsize=1024)
def _picker(*indexes: int) -> Callable[[Sequence[int]], Any]:
    return itemgetter(*indexes) if indexes else len  # with no dice to read, any constant will do
