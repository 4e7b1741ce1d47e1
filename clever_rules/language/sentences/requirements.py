"""Requirements as sentences."""

from collections.abc import Sequence

from ..definition import Definition, Rule
from ..expressions import Node
from .clauses import ENTRY, Speaker
from .english import a, listing, sentence
from .names import source_name
from .trees import denied, tree, word

MATCH = Node("==", None, (word("number"), word("cell.printed")))
_IS_FIRST = Node("==", None, (word("filled"), Node("number", 0)))
_KINDS_OF_DIE = {
    word("entry.is_active"): ("the active player's pick", "an extra die from a die field"),
    word("entry.is_passive"): ("a passive player's pick", "an extra die from the platter"),
    word("entry.is_extra"): ("an extra die", ""),
    word("entry.is_die"): ("a die", ""),
    word("die.on_field"): ("a die on a die field, such as the active player's pick,", ""),
    word("die.on_platter"): ("a die on the platter", ""),
}


def requirement(definition: Definition, area: str, rule: Rule) -> str:
    """One requirement in plain text and full sentences."""
    return requirements(definition, area, [rule])


def requirements(definition: Definition, area: str, rules: Sequence[Rule]) -> str:
    """Requirements that share their `if`, said as one."""
    speaker, condition = Speaker(definition, area), tree(definition, rules[0].condition)
    demands = tuple(node for rule in rules if (node := tree(definition, rule.then)))
    then = Node("and", None, demands) if demands[1:] else demands[0]
    if condition is None and then.kind == "or" and then.parts[0] == _IS_FIRST and len(then.parts) == 2:
        condition, then = denied(_IS_FIRST), then.parts[1]
    if condition is None:
        return sentence(_demand(speaker, then))
    said, (subject, also) = speaker.predicate(then, must=True), _entries(speaker, condition)
    if subject and said and said[0] == ENTRY:
        too = f" So must {also}." if "must not" not in said[1] else f" Nor may {also}."
        return sentence(f"{subject} {said[1]}") + (too if also and _has_extra_dice(definition) else "")
    return sentence(f"{speaker.when(condition)}, {_demand(speaker, then)}")


def is_for_dice(definition: Definition, rule: Rule) -> bool:
    """Whether a requirement's `if` is one that no bonus meets."""
    condition = tree(definition, rule.condition)
    parts = () if condition is None else condition.parts if condition.kind == "and" else (condition,)
    return any(part in _KINDS_OF_DIE for part in parts)


def _has_extra_dice(definition: Definition) -> bool:
    return any(action.does == "extra_die" for action in definition.rules.actions.values())


def _demand(speaker: Speaker, node: Node) -> str:
    match node:
        case Node("truth", value):
            return "any entry is allowed" if value else "no entry is allowed"
        case Node("or", _, (rule, Node("==", _, (Node("word", "previous"), Node("number", free))))) if rule.words() == {
            "number",
            "previous",
        }:
            return f"{speaker.clause(rule, must=True)}, but any number may follow {a(free)}"
    return speaker.clause(node, must=True)


def _entries(speaker: Speaker, condition: Node) -> tuple[str, str]:
    """The entries that meet a condition, as the subject of a sentence, and any that count as the same."""
    match condition:
        case Node("word", "entry.is_bonus"):
            return "a bonus", ""
        case Node("is", "source", names):
            return listing((source_name(speaker.rules, str(name.value)) for name in names), "or"), ""
        case Node("==", _, (Node("word", "number"), Node("number", number))):
            return a(number), ""
        case Node("==", _, (Node("word", "filled"), Node("number", 0))):
            return "your first entry here", ""
        case Node(">" | "!=", _, (Node("word", "filled"), Node("number", 0))):
            return "every entry after your first", ""
    return _KINDS_OF_DIE.get(condition, ("", ""))
