"""A warning about an action that a variant inherits, and that is lost in a step because the step has a new name."""

from collections.abc import Iterator

from ..language.definition import Definition
from ..language.steps import Placed, usage
from .findings import Finding


def lost_uses(definition: Definition) -> Iterator[Finding]:
    """A variant that gives an action a `when` of its own has said where it belongs."""
    parent = definition.parent
    if parent is None:
        return
    new_names = _new_names(definition, parent)
    for name, action in definition.rules.actions.items():
        if name not in parent.rules.actions or _has_own_when(definition, name):
            continue
        steps_now = usage(action, definition.steps).when
        for old_name in usage(parent.rules.actions[name], parent.steps).when:
            renamed = new_names.get(old_name)
            if renamed and renamed.name not in steps_now:
                problem = f"the action {name} could be used in the step '{old_name}', but not in '{renamed.name}'"
                advice = f"to keep that, give it 'when: [{', '.join([*steps_now, renamed.name])}]'"
                yield Finding(f"{problem}, which takes its place; {advice}", [renamed.path, ("turn",)])


def _new_names(definition: Definition, parent: Definition) -> dict[str, Placed]:
    """For each step that asks and is gone, a new one that asks the same players for the same kind of thing."""
    before = _asking_steps(parent)
    now = _asking_steps(definition)
    added = [placed for name, placed in now.items() if name not in before]
    found = {}
    for name, gone in before.items():
        alike = [placed for placed in added if _purpose_of(placed) == _purpose_of(gone)]
        if name not in now and alike:
            found[name] = alike[0]
            added.remove(alike[0])
    return found


def _asking_steps(definition: Definition) -> dict[str, Placed]:
    return {placed.name: placed for placed in definition.steps if placed.step.ask}


def _purpose_of(placed: Placed) -> tuple[object, ...]:
    return placed.part, placed.repeat is None, placed.step.ask, placed.has_pick, bool(placed.step.enter)


def _has_own_when(definition: Definition, action: str) -> bool:
    if definition.rules.actions[action].when is None:
        return False
    own_file = definition.locate(("name",), "", 0).file
    return definition.locate(("actions", action, "when"), "", 0).file == own_file
