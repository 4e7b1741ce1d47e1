"""Requirements as sentences."""

from collections.abc import Mapping, Sequence

from ..definition import Definition, Rule
from ..expressions import Node
from ..faults import Path
from ..model import Way, ways_of
from .cells import direction
from .clauses import ENTRY, Speaker
from .english import a, joined, listing, sentence
from .names import source_name
from .statements import Statement, authored, says
from .trees import FALSE, IS_PICK, as_entered, denied, tree, word

MATCH = Node("==", None, (word("number"), word("cell.printed")))
_IS_FIRST = Node("==", None, (word("filled"), Node("number", 0)))
_KINDS_OF_ENTRY = {
    IS_PICK: "the active player's own pick",
    word("entry.is_active"): "the active player's pick",
    word("entry.is_passive"): "a passive player's pick",
    word("entry.is_extra"): "an extra die",
    word("entry.is_die"): "a die",
    word("entry.is_bonus"): "a bonus",
    word("die.on_field"): "a die on a die field, such as the active player's pick,",
    word("die.on_platter"): "a die on the platter",
    _IS_FIRST: "your first entry here",
    denied(_IS_FIRST): "every entry after your first",
    _IS_FIRST._replace(kind=">"): "every entry after your first",
}
_EXTRA_DICE = {word("entry.is_active"): "a die field", word("entry.is_passive"): "the platter"}
_BEFORE = {"from left to right": "the one to its left", "from right to left": "the one to its right"}


def requirement(definition: Definition, area: str, rule: Rule) -> str:
    """One requirement in full sentences that stand on their own, as the reason for a refusal."""
    lies = _EXTRA_DICE.get(tree(definition, rule.condition) or FALSE)
    has_extra_dice = any(action.does == "extra_die" for action in definition.rules.actions.values())
    extra = f"An extra die from {lies} counts as such a pick." if lies and has_extra_dice else ""
    return says(definition, path_of(rule)) or joined(sentence(demand(definition, area, [rule])), extra)


def broken_rule(definition: Definition, area: str, cell: int, option: str | None, name: str) -> str:
    """The requirement of that name which an entry in a cell has broken, as the area's chapter words it."""
    grid = definition.grids[area]
    ways = {key: way for key, way in grid.area.ways.items() if cell in grid.select(way.cells or way.along)}
    for key in (None, *([option] if option in ways else ways)):
        if rules := [rule for rule in definition.requirements(area, key) if rule.name == name]:
            bound = [ways[key]] if key else list(ways_of(grid.area).values())
            return requirement_rules(definition, area, rules, bound)[0].brief
    return ""


def path_of(rule: Rule) -> Path:
    return rule.then[: 4 if rule.then[2] == "require" else 6]


def is_for_dice(definition: Definition, rule: Rule) -> bool:
    """Whether a requirement's `if` is one that no bonus meets."""
    condition = tree(definition, rule.condition)
    return condition is not None and as_entered(definition, condition, None) == FALSE


def reads(definition: Definition, rule: Rule) -> set[str]:
    """The words that a requirement reads."""
    return {name for path in (rule.condition, rule.then) if (node := tree(definition, path)) for name in node.words()}


def requirement_rules(
    definition: Definition, area: str, rules: Sequence[Rule], ways: Sequence[Way], opening: str = ""
) -> list[Statement]:
    """The requirements on some ways. Those that share their `if` make one statement."""
    grid = definition.grids[area]
    alike: dict[Node | str, list[Rule]] = {}
    for rule in rules:
        shared = (
            None
            if "previous" in reads(definition, rule) or says(definition, path_of(rule))
            else tree(definition, rule.condition)
        )
        alike.setdefault(shared or rule.name, []).append(rule)
    lines = {direction(grid, grid.select(way.along)) if way.along and not way.skipping else None for way in ways}
    before = _BEFORE.get(lines.pop() or "") if len(lines) == 1 else None
    nouns = {"previous": before} if before else {}
    has_free_start = any(not isinstance(grid.start.get(grid.select(way.along)[0]), int) for way in ways)

    def stated(together: list[Rule]) -> Statement:
        demands = [node for rule in together if (node := tree(definition, rule.then))]
        anywhere = "It does not matter where the other die lies." * any(node.names("number_of") for node in demands)
        brief = sentence(opening + demand(definition, area, together, nouns))
        first = "The first number is free of this rule." * (
            "previous" in reads(definition, together[0]) and has_free_start
        )
        if together[1:]:
            return Statement(joined(brief, anywhere), brief=brief, parts=tuple(stated([rule]) for rule in together))
        return authored(definition, Statement(joined(brief, anywhere, first), (path_of(together[0]),), brief))

    return [stated(together) for together in alike.values()]


def demand(definition: Definition, area: str, rules: Sequence[Rule], nouns: Mapping[str, str] | None = None) -> str:
    """Requirements that share their `if`, as one clause."""
    speaker, condition = Speaker(definition, area, nouns), tree(definition, rules[0].condition)
    demands = tuple(node for rule in rules if (node := tree(definition, rule.then)))
    then = Node("and", None, demands) if demands[1:] else demands[0]
    if condition is None and then.kind == "or" and then.parts[0] == _IS_FIRST and len(then.parts) == 2:
        condition, then = denied(_IS_FIRST), then.parts[1]
    if condition is None:
        return _must(speaker, then)
    said, subject = speaker.predicate(then, must=True), _entries(speaker, condition)
    if subject and said and said[0] == ENTRY:
        return f"{subject} {said[1]}"
    if condition.kind == "in_group" and (claim := speaker.claim(condition)):
        return f"for an entry {claim.rest}, {_must(speaker, then)}"
    return f"{speaker.when(condition)}, {_must(speaker, then)}"


def _must(speaker: Speaker, node: Node) -> str:
    match node:
        case Node("truth", value):
            return "any entry is allowed" if value else "no entry is allowed"
        case Node("word", "entry.is_bonus" | "entry.is_die" as kind):
            return f"only {'a bonus' if kind == 'entry.is_bonus' else 'a die'} can be entered here"
        case Node("not", _, (Node("is", "source") | Node("word", "entry.is_bonus" | "entry.is_die") as barred,)):
            return f"{_entries(speaker, barred)} cannot be entered here"
        case Node("or", _, (rule, Node("==", _, (Node("word", "previous"), Node("number", free))))) if rule.words() == {
            "number",
            "previous",
        }:
            return f"{speaker.clause(rule, must=True)}, but any number may follow {a(free)}"
    return speaker.clause(node, must=True)


def _entries(speaker: Speaker, condition: Node) -> str:
    """The entries that meet a condition, as the subject of a sentence, if they have a short name."""
    match condition:
        case Node("is", "source", names):
            return listing((source_name(speaker.rules, str(name.value)) for name in names), "or")
        case Node("==", _, (Node("word", "number"), Node("number", number))):
            return a(number)
    return _KINDS_OF_ENTRY.get(condition, "")
