"""What a variant removes takes with it the inherited rules that refer to nothing else.

The variant's own references are left alone, so that the checks report them.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..faults import Finding, Path, suggest
from ..steps import usual_window
from ..syntax import KEYWORDS
from ..vocabulary import FUNCTIONS, WORDS
from .ordering import holds_steps
from .values import Place, Value

_AREA, _DIE, _GIFT = ("areas",), ("dice", "sums"), ("bonuses", "actions", "counters")
_STEP = ("steps",)
_SECTIONS = (*_AREA, *_DIE, *_GIFT, *_STEP)

Gone = Mapping[Path, Place]
"""Each removed thing, such as `("areas", name)`, with the place of the `null` that brought it about."""


class Reference(NamedTuple):
    """A field that names things of some `sections`. `*` in its `path` is any key or index.

    Removed names leave its list. When none is left, the rule that ends at the `!` goes; without a `!` the list stays,
    empty. With `needs_all`, the rule goes as soon as one name does. `reads` says where the names stand. A rule
    that has the key `unless` is left alone.
    """

    path: str
    sections: tuple[str, ...]
    reads: str = "names"  # or "keys", or one of `_EXPRESSIONS`
    needs_all: bool = False
    unless: str = ""


_STEPS = ("setup *", "rounds start *", "rounds end *", "turn steps *", "turn steps * steps *")
_RULES = (
    Reference("dice * enters", _AREA),
    Reference("dice * leaves!", _AREA, "amount"),
    Reference("sums *! enters", _AREA),
    Reference("sums *! dice", _DIE),
    Reference("sums *! plus_one_of", _DIE),
    Reference("bonuses *! enters", _AREA),
    Reference("bonuses *! one_of", _GIFT),
    Reference("bonuses *! scores", _AREA + _GIFT, "amount"),
    Reference("rounds bonuses *!", _GIFT),
    Reference("actions * last_space!", _GIFT),
    Reference("actions *! give", _GIFT, unless="does"),
    Reference("actions * give!", _GIFT),
    Reference("actions *! costs", _GIFT),
    Reference("actions *! when", _STEP),
    Reference("actions *! from", _DIE),
    Reference("areas * rewards *!", _GIFT),
    Reference("areas * rewards *! give", _GIFT),
    Reference("areas * rewards * otherwise!", _GIFT),
    Reference("areas * effects *! give", _GIFT),
    Reference("areas * effects *! may_enter", _AREA),
    Reference("areas * partners *!", _DIE),
    Reference("areas * partners!", _DIE, "keys"),
    Reference("areas * bonus_partner!", _DIE),
    *(
        Reference(f"areas * {rules} *! if", _DIE + _GIFT, "source")
        for rules in ("require", "ways * require", "effects", "rewards")
    ),
    Reference("extras *! points", _AREA + _GIFT, "amount"),
    Reference("ends *!", _AREA + _GIFT, "amount"),
    Reference("ends *! if", _AREA + _GIFT, "amount"),
    Reference("tie_breaks *!", _AREA + _GIFT, "amount"),
    *(Reference(f"{step}! {key}", _GIFT) for step in _STEPS for key in ("give", "lose", "choose", "from")),
    *(Reference(f"{step}! {key}", _DIE) for step in _STEPS for key in ("roll", "move", "enter")),
    *(Reference(f"{step} {key}!", _DIE) for step in _STEPS for key in ("otherwise", "solo_otherwise")),
)
_THINGS = (*(f"{key} *!" for key in _SECTIONS), *(f"{step}!" for step in _STEPS))
_CASCADING = tuple(rule for rule in _RULES if rule.path.startswith(_THINGS))
_REMARKS = (
    Reference("rulings *! about", _SECTIONS, needs_all=True),
    Reference("examples *! about", _AREA + _GIFT + _STEP),
    Reference("examples *! position dice", _DIE, "keys", needs_all=True),
    Reference("examples *! position sheets * areas", _AREA, "keys", needs_all=True),
    Reference("examples *! steps * roll", _DIE, "keys", needs_all=True),
    Reference("examples *! steps * wins", _GIFT, needs_all=True),
    Reference("examples *! score", _AREA + _GIFT, "keys", needs_all=True),
)


def _amount_names(text: str) -> list[str]:
    """All that an amount such as `2 * won(NAME)` reads, or nothing if it also reads a word of the language."""
    names = [name for name in re.findall(r"\b[a-z_][\w.]*", text) if name not in KEYWORDS]
    names = [name for name in names if name not in FUNCTIONS or FUNCTIONS[name].takes == "die"]
    return [] if any(name in WORDS for name in names) else names


def _source_names(text: str) -> list[str]:
    """The names of a condition that is just `source == NAME` or `source in (NAME, NAME)`."""
    found = re.fullmatch(r"source(?: ?== ?| in ?)([(\[][\w, ]+[)\]]|\w+)", text)
    return re.findall(r"\w+", found[1]) if found else []


_EXPRESSIONS = {"amount": _amount_names, "source": _source_names}


def _things(tree: Value) -> list[Path]:
    sections = {key: tree.data[key].data for key in _SECTIONS if key in tree.data}
    things = [(key, name) for key, section in sections.items() if isinstance(section, dict) for name in section]
    return [*things, *(("steps", path[-1]) for path in _steps(tree))]


def _found(value: Value, pattern: list[str], path: Path = ()) -> Iterator[tuple[Path, Value]]:
    if not pattern:
        yield path, value
    elif isinstance(value.data, dict):
        for key in [key for key in value.data if pattern[0] in ("*", key)]:
            yield from _found(value.data[key], pattern[1:], (*path, key))


def _steps(tree: Value) -> dict[Path, Value]:
    """The steps that are written out."""
    return {path: step for each in _STEPS for path, step in _found(tree, each.split()) if isinstance(step.data, dict)}


def _windows(tree: Value) -> set[str]:
    """The steps that actions name."""
    named = [when.plain() for _, when in _found(tree, ["actions", "*", "when"])]
    return {str(name) for when in named for name in (when if isinstance(when, list) else [when])}


def _changed(value: Value, path: Path, new: Value | None) -> Value:
    """A value with another one, or none, at a path through mappings."""
    inner = _changed(value.data[path[0]], path[1:], new) if path[1:] else new
    return value.holding({key: item for key, item in (value.data | {path[0]: inner}).items() if item is not None})


class Removal:
    """Prunes one merged variant. `own` is its file, `nulls` where that removes rules, and `earlier` what its parents
    have removed."""

    def __init__(self, own: Value, nulls: Mapping[Path, Place], earlier: Gone) -> None:
        self.own, self.nulls = own, nulls
        self.gone = dict(earlier)
        self._left: set[Path] = set()

    def rules(self, tree: Value, parent: Value) -> Value:
        """The tree without the rules that go. A bonus that goes takes further rules with it."""
        before = _things(parent)
        while True:
            self._left = set(_things(tree))
            lost = [thing for thing in before if thing not in self._left and thing not in self.gone]
            for thing in lost:
                self.gone[thing] = self.nulls.get(thing) or self.nulls.get(thing[:1]) or self._cause(thing, parent)
            self.gone |= {("steps", path[-1]): place for path, place in self.nulls.items() if holds_steps(path[:-1])}
            self.gone = {thing: place for thing, place in self.gone.items() if thing not in self._left}
            pruned = self._fit_steps(self._prune(tree, _CASCADING), parent)
            if pruned is tree:
                return self._keep_edited_rulings(self._prune(tree, _RULES))
            tree = pruned

    def remarks(self, tree: Value) -> Value:
        """The tree without the rulings and examples that go. A further variant may still edit or remove those."""
        return self._prune(tree, _REMARKS)

    def _cause(self, thing: Path, parent: Value) -> Place:
        """The `null` that a thing went with."""
        if thing[:1] == _STEP:
            thing = next(path for path in _steps(parent) if path[-1] == thing[1])
        if thing in self.nulls:
            return self.nulls[thing]
        words = set(re.findall(r"\w+", str(parent.trail(thing)[-1].plain())))
        return next((place for other, place in self.gone.items() if other[1] in words), self.own.place)

    def _fit_steps(self, tree: Value, parent: Value) -> Value:
        """An inherited window goes with its last action, and a draw takes no more than is left."""
        idle = _windows(parent) - _windows(tree)
        for path, step in _steps(tree).items() if self.gone else ():
            name, count, lots = str(path[-1]), step.data.get("draw"), step.data.get("from")
            is_window = "ask" in step.data and not step.data.keys() & {"enter", "choose", "roll"}
            if is_window and name in idle and not usual_window(name) and not self._is_own(step):
                tree = _changed(tree, path, None)
            elif count and lots and not (self._is_own(count) or self._is_own(lots)) and count.data > len(lots.data):
                tree = _changed(tree, (*path, "draw"), count.holding(len(lots.data)))
        return tree

    def _keep_edited_rulings(self, tree: Value) -> Value:
        """A ruling that the variant edits stays, and is no longer about what is gone."""
        edited = self.own.data["rulings"].data if "rulings" in self.own.data else None
        for name in edited if isinstance(edited, dict) else ():
            tree = self._prune(tree, (Reference(f"rulings {name} about!", _SECTIONS),))
        return tree

    def _prune(self, tree: Value, references: tuple[Reference, ...]) -> Value:
        for reference in references if self.gone else ():
            tree = self._along(tree, reference.path.split(), reference) or tree
        return tree

    def _along(self, value: Value, steps: list[str], reference: Reference) -> Value | None:
        """A value with a reference below it pruned, or None if the rule that holds it is to go."""
        if not steps:
            return self._names(value, reference)
        data, step = value.data, steps[0].rstrip("!")
        if not isinstance(data, dict | list):
            return value
        parts = dict(data) if isinstance(data, dict) else dict(enumerate(data))
        is_changed = False
        for key in list(parts) if step == "*" else [step] if step in parts else []:
            old = parts[key]
            if step != steps[0] and isinstance(old.data, dict) and reference.unless in old.data:
                continue
            new = self._along(old, steps[1:], reference)
            if new is None and step == steps[0]:
                return None
            if new is old or (new is None and self._is_own(old)):
                continue
            is_changed, parts[key] = True, new or old.holding(None)  # a list keeps its places, such as the rounds
            if new is None and isinstance(data, dict):
                del parts[key]
        return value.holding(parts if isinstance(data, dict) else list(parts.values())) if is_changed else value

    def _names(self, value: Value, reference: Reference) -> Value | None:
        data, sections = value.data, reference.sections
        if isinstance(data, str):
            names = _EXPRESSIONS[reference.reads](data) if reference.reads in _EXPRESSIONS else [data]
            is_dead = names and not self._is_own(value) and all(self._is_gone(name, sections) for name in names)
            return None if is_dead else value
        kept: dict[str, Value] | list[Value]
        if isinstance(data, dict) and reference.reads == "keys":
            kept = {key: item for key, item in data.items() if self._is_own(item) or not self._is_gone(key, sections)}
        elif isinstance(data, list) and reference.reads == "names":
            kept = [item for item in data if self._names(item, reference)]
        else:
            return value
        if len(kept) == len(data):
            return value
        is_dead = reference.needs_all or (not kept and "!" in reference.path)
        return None if is_dead else value.holding(kept)

    def _is_own(self, value: Value) -> bool:
        return value.place.document is self.own.place.document

    def _is_gone(self, name: str, sections: tuple[str, ...]) -> bool:
        """Where a field can name an area or a die, a name that both have means the area."""
        if sections == _SECTIONS and ("areas", name) in self.gone:
            return True
        things = [(section, name) for section in sections]
        return any(thing in self.gone for thing in things) and not self._left.intersection(things)


def unknown_subjects(tree: Value) -> Iterator[Finding]:
    """The faults of rulings that are `about` something which the ruleset lacks."""
    known = dict.fromkeys(str(name) for _, name in _things(tree))
    rulings = tree.data["rulings"].plain() if "rulings" in tree.data else {}
    for name, ruling in rulings.items():
        path, about = ("rulings", name, "about"), ruling.get("about", [])
        for index, subject in enumerate([about] if isinstance(about, str) else about):
            if subject not in known:
                message = f"there is no area, die, bonus, action or step named '{subject}'{suggest(subject, known)}"
                yield Finding(path if subject is about else (*path, index), message)
