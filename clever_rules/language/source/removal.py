"""What a variant removes takes with it the inherited rules that refer to nothing else.

The variant's own references are left alone, so that the checks report them. `references.py` lists the fields.
"""

import re
from collections.abc import Iterable, Mapping

from ..faults import Path
from ..steps import is_in_default_when
from . import references
from .ordering import holds_steps
from .references import ALL_SECTIONS, Reference, matches, named_things, names_in_text, written_steps
from .values import Entries, Place, Value, entries_of

Gone = Mapping[Path, Place]
"""Each removed thing, such as `("areas", name)`, with the place of the `null` that brought it about."""


class Removal:
    """Prunes one merged variant. `own` is its file, `nulls` where that removes rules, and `earlier` what its parents
    have removed.

    Values never change, so a method that has nothing to prune returns the very value that it was given.
    """

    def __init__(self, own: Value, nulls: Mapping[Path, Place], earlier: Gone) -> None:
        self.own = own
        self.nulls = nulls
        self.gone = dict(earlier)
        self._remaining: set[Path] = set()

    def prune_rules(self, tree: Value, parent: Value) -> Value:
        """The tree without the rules that go. A bonus that goes takes further rules with it."""
        inherited = named_things(parent)
        while True:
            self._update_gone(tree, parent, inherited)
            pruned = self._fit_steps(self._prune(tree, references.CASCADING), parent)
            if pruned is tree:
                break
            tree = pruned
        return self._keep_edited_rulings(self._prune(tree, references.IN_RULES))

    def prune_rulings_and_examples(self, tree: Value) -> Value:
        """The tree without the rulings and examples that go. A further variant may still edit or remove those."""
        return self._prune(tree, references.IN_RULINGS_AND_EXAMPLES)

    # What is gone

    def _update_gone(self, tree: Value, parent: Value, inherited: list[Path]) -> None:
        self._remaining = set(named_things(tree))
        for thing in inherited:
            if thing not in self._remaining and thing not in self.gone:
                self.gone[thing] = self._null_that_removed(thing, parent)
        for path, place in self.nulls.items():
            if holds_steps(path[:-1]):  # also a step of the short form, which the parent does not write out
                self.gone["steps", path[-1]] = place
        self.gone = {thing: place for thing, place in self.gone.items() if thing not in self._remaining}

    def _null_that_removed(self, thing: Path, parent: Value) -> Place:
        """The null of a thing or of its section, or else that of something which the thing mentions."""
        section, name = thing
        if null := self.nulls.get(thing) or self.nulls.get((section,)):
            return null
        path = thing
        if section == "steps":
            path = next(step_path for step_path in written_steps(parent) if step_path[-1] == name)
        if path in self.nulls:
            return self.nulls[path]
        mentioned = set(re.findall(r"\w+", str(parent.trail(path)[-1].plain())))
        for (_, other_name), place in self.gone.items():
            if other_name in mentioned:
                return place
        return self.own.place

    def _is_gone(self, name: str, sections: tuple[str, ...]) -> bool:
        """Where a field can name an area or a die, a name that both have means the area."""
        if sections == ALL_SECTIONS and ("areas", name) in self.gone:
            return True
        things = [(section, name) for section in sections]
        return any(thing in self.gone for thing in things) and self._remaining.isdisjoint(things)

    def _is_own(self, value: Value) -> bool:
        return value.place.document is self.own.place.document

    # Steps and rulings that need more than a `Reference`

    def _fit_steps(self, tree: Value, parent: Value) -> Value:
        """An inherited step for actions goes with its last action, and a draw takes no more than is left."""
        if not self.gone:
            return tree
        unused = _steps_named_by_actions(parent) - _steps_named_by_actions(tree)
        for path, step in written_steps(tree).items():
            name = str(path[-1])
            if name in unused and _is_only_for_actions(step) and not (is_in_default_when(name) or self._is_own(step)):
                tree = _replaced(tree, path, None)
            elif self._draws_too_many(step):
                left = len(step.data["from"].data)
                tree = _replaced(tree, (*path, "draw"), step.data["draw"].with_data(left))
        return tree

    def _draws_too_many(self, step: Value) -> bool:
        """Whether an inherited draw takes more lots than it has left."""
        count, lots = step.data.get("draw"), step.data.get("from")
        if not count or not lots or self._is_own(count) or self._is_own(lots):
            return False
        return bool(count.data > len(lots.data))

    def _keep_edited_rulings(self, tree: Value) -> Value:
        """A ruling that the variant edits stays, and is no longer about what is gone."""
        edited = entries_of(self.own.data.get("rulings"))
        return self._prune(tree, [Reference(f"rulings {name} about!", ALL_SECTIONS) for name in edited])

    # Following a `Reference`

    def _prune(self, tree: Value, to_follow: Iterable[Reference]) -> Value:
        if not self.gone:
            return tree
        for reference in to_follow:
            tree = self._prune_below(tree, reference.pattern.split(), reference) or tree
        return tree

    def _prune_below(self, value: Value, keys: list[str], reference: Reference) -> Value | None:
        """A value with the fields pruned that some keys lead to, or None if the rule that holds it is to go."""
        if not keys:
            return self._prune_field(value, reference)
        if not isinstance(value.data, dict | list):
            return value
        first, *rest = keys
        parts_are_rules = first.endswith("!")
        parts: Entries = value.data if isinstance(value.data, dict) else dict(enumerate(value.data))
        changes: dict[str | int, Value | None] = {}
        for key in _matching_keys(parts, first.rstrip("!")):
            part = parts[key]
            if parts_are_rules and reference.unless in entries_of(part):
                continue
            pruned = self._prune_below(part, rest, reference)
            if pruned is None and not parts_are_rules:
                return None  # the rule that goes lies further up
            stays = pruned is part or (pruned is None and self._is_own(part))
            if not stays:
                changes[key] = pruned
        return _with_changes(value, changes) if changes else value

    def _prune_field(self, field: Value, reference: Reference) -> Value | None:
        """A field without the names that are gone, or None if its rule is to go."""
        data = field.data
        if isinstance(data, str):
            return None if self._names_only_what_is_gone(field, reference) else field
        kept: Entries | list[Value]
        if isinstance(data, dict) and reference.names_in == "keys":
            gone = {key for key in data if self._is_gone(key, reference.sections)}
            kept = {key: item for key, item in data.items() if key not in gone or self._is_own(item)}
        elif isinstance(data, list) and reference.names_in == "values":
            kept = [item for item in data if self._prune_field(item, reference)]
        else:
            return field
        if len(kept) == len(data):
            return field
        if reference.needs_all or (not kept and "!" in reference.pattern):
            return None
        return field.with_data(kept)

    def _names_only_what_is_gone(self, field: Value, reference: Reference) -> bool:
        names = names_in_text(field.data, reference)
        if not names or self._is_own(field):
            return False
        return all(self._is_gone(name, reference.sections) for name in names)


def _steps_named_by_actions(tree: Value) -> set[str]:
    names: set[str] = set()
    for _, when in matches(tree, ["actions", "*", "when"]):
        items = when.data if isinstance(when.data, list) else [when]
        names.update(str(item.plain()) for item in items)
    return names


def _is_only_for_actions(step: Value) -> bool:
    return "ask" in step.data and step.data.keys().isdisjoint(("enter", "choose", "roll"))


def _matching_keys(parts: Entries, wanted: str) -> list[str | int]:
    if wanted == "*":
        return list(parts)
    return [wanted] if wanted in parts else []


def _with_changes(value: Value, changes: Mapping[str | int, Value | None]) -> Value:
    """A mapping or a list with some parts replaced. None removes a key, and leaves null in a list, whose other items
    keep their places: the rounds, for example."""
    if isinstance(value.data, dict):
        merged = {**value.data, **changes}
        return value.with_data({key: part for key, part in merged.items() if part is not None})
    items = list(value.data)
    for index, item in changes.items():
        items[int(index)] = item or items[int(index)].with_data(None)
    return value.with_data(items)


def _replaced(value: Value, path: Path, new: Value | None) -> Value:
    """A value with another one, or none, at a path through mappings."""
    key, *rest = path
    part = _replaced(value.data[key], tuple(rest), new) if rest else new
    return _with_changes(value, {key: part})
