"""Requirements as sentences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..language import topics
from ..language.analysis.reads import topics_of
from ..language.definition import Definition, Rule
from ..language.expressions import Node
from ..language.faults import Path
from ..language.grid import Grid
from ..language.model import Way, as_names, shown_faces, title_of, ways_of
from ..language.topics import Topic
from .cells import LEFTWARDS, RIGHTWARDS, direction, is_tinted, kind_of_sets
from .comparisons import ENTRY, NUMBER, face_noun
from .conditions import Speaker
from .dice import shared_kind
from .english import a, listing, sentence
from .nouns import area_name, group_name
from .simplifying import (
    FALSE,
    IS_PICK,
    TRUE,
    all_of,
    call,
    expression_at,
    for_any_bonus,
    is_call,
    literal,
    negated,
    operation,
    word,
)
from .statements import Statement, authors_sentence, with_authors_sentence

_ABOUT_THE_CELL = topics.PRINTED | {Topic.PREVIOUS, Topic.TOUCHING, Topic.AROUND, Topic.LATEST}
_TOUCHES = word("cell.touches_mark")
_IS_FIRST_ENTRY = operation("==", word("filled"), literal(0))
_KINDS_OF_ENTRY = {
    IS_PICK: "the active player's own pick",
    word("entry.is_active"): "the active player's pick",
    word("entry.is_passive"): "a passive player's pick",
    word("entry.is_extra"): "an extra die",
    word("entry.is_die"): "a die",
    word("entry.is_bonus"): "a bonus",
    word("die.on_field"): "a die on a die field, such as the active player's pick,",
    word("die.on_platter"): "a die on the platter",
    _IS_FIRST_ENTRY: "your first entry here",
    word("cell.starts_entry"): "the first cell of an entry",
    negated(_IS_FIRST_ENTRY): "every entry after your first",
    operation(">", word("filled"), literal(0)): "every entry after your first",
}
_PLACES_OF_EXTRA_DICE = {word("entry.is_active"): "a die field", word("entry.is_passive"): "the platter"}
"""Where an extra die must lie to meet a condition on the kind of pick."""
_PREVIOUS_ON_TRACK = {RIGHTWARDS: "the one to its left", LEFTWARDS: "the one to its right"}


def requirement(definition: Definition, area: str, rule: Rule) -> str:
    """One requirement in full sentences that stand on their own, as the reason for a refusal."""
    if own := authors_sentence(definition, path_of(rule)):
        return own
    text = sentence(demand(definition, area, [rule], where="here"))
    condition = expression_at(definition, rule.condition)
    has_extra_dice = any(action.does == "extra_die" for action in definition.rules.actions.values())
    if has_extra_dice and condition in _PLACES_OF_EXTRA_DICE:
        text += f" An extra die from {_PLACES_OF_EXTRA_DICE[condition]} counts as such a pick."
    return text


def broken_rule(definition: Definition, area: str, cell: int, option: str | None, name: str) -> str:
    """The requirement of that name which an entry in a cell has broken, as the area's chapter words it."""
    grid = definition.grids[area]
    if rules := [rule for rule in definition.requirements(area) if rule.name == name]:
        return requirement_rules(definition, area, rules, list(ways_of(grid.area).values()), is_for_area=True)[0].brief
    ways = {key: way for key, way in grid.area.ways.items() if cell in grid.select(way.cells or way.along)}
    if option in ways:
        ways = {option: ways[option]}
    for key, way in ways.items():
        if rules := [rule for rule in definition.requirements(area, key) if rule.name == name]:
            return requirement_rules(definition, area, rules, [way])[0].brief
    return ""


def path_of(rule: Rule) -> Path:
    """The path of a whole requirement, without the "then" that one with a condition has after it."""
    match rule.then:
        case ("areas", area, "require", name, *_):
            return ("areas", area, "require", name)
        case ("areas", area, "ways", way, "require", name, *_):
            return ("areas", area, "ways", way, "require", name)
    return rule.then


def is_for_dice(definition: Definition, rule: Rule) -> bool:
    """Whether a requirement's `if` is one that no bonus meets."""
    condition = expression_at(definition, rule.condition)
    return condition is not None and for_any_bonus(condition, definition.rules) == FALSE


def words_read(definition: Definition, rule: Rule) -> set[str]:
    """The words that a requirement reads."""
    words: set[str] = set()
    for path in (rule.condition, rule.then):
        if node := expression_at(definition, path):
            words |= node.words()
    return words


# In an area's chapter


def requirement_rules(
    definition: Definition,
    area: str,
    rules: Sequence[Rule],
    ways: Sequence[Way],
    opening: str = "",
    *,
    is_for_area: bool = False,
) -> list[Statement]:
    """The requirements on some ways, each after the same `opening`.

    `is_for_area` says that they bind every entry in the area. Those that share their `if` make one statement, and so
    do those that differ only in a color.
    """
    wording = _RequirementWording(definition, area, ways, opening, "here" if is_for_area else "")
    families = _alike_but_for_a_name(definition, rules)
    groups: dict[object, list[Rule]] = {}
    for rule in rules:
        shared_condition = None if _stands_alone(definition, rule) else expression_at(definition, rule.condition)
        groups.setdefault(families.get(rule) or shared_condition or rule.name, []).append(rule)
    return [wording.family(group) if group[0] in families else wording.statement(group) for group in groups.values()]


def _stands_alone(definition: Definition, rule: Rule) -> bool:
    """Whether a requirement would not read well in one sentence with another."""
    then = expression_at(definition, rule.then) or TRUE
    if then.kind == "or" or not _is_about_the_entry(then):
        return True
    return "previous" in words_read(definition, rule) or bool(authors_sentence(definition, path_of(rule)))


class _RequirementWording(NamedTuple):
    """Words the requirements on some ways. `where` is "here" if they bind every entry in the area, or else empty."""

    definition: Definition
    area: str
    ways: Sequence[Way]
    opening: str
    where: str

    def statement(self, rules: list[Rule]) -> Statement:
        """One requirement, or several that share their `if`."""
        definition = self.definition
        grid = definition.grids[self.area]
        brief = self._sentence(rules)
        text = brief
        if any(node.names("number_of") for node in _demanded(definition, rules)):
            text += " It does not matter where the other die lies."
        if expression_at(definition, rules[0].condition) == word("cell.starts_entry"):
            text = brief = f"{brief} Start with such a cell."
        if len(rules) > 1:
            return Statement(text, brief=brief, parts=tuple(self.statement([rule]) for rule in rules))
        (rule,) = rules
        reads_the_previous = "previous" in words_read(definition, rule)
        if reads_the_previous and not all(_starts_with_a_number(grid, way) for way in self.ways):
            text += " This does not apply to the first number."
        statement = Statement(text, (path_of(rule),), brief, without_it=self._without(rule))
        return with_authors_sentence(definition, statement)

    def family(self, rules: list[Rule]) -> Statement:
        """Requirements that differ only in the name of a group or a die."""
        grid = self.definition.grids[self.area]
        names = [_names_in(self.definition, rule).pop() for rule in rules]
        needs_its_die = expression_at(self.definition, rules[0].then) == call("in_hand", Node("name", names[0]))
        kind = kind_of_sets(grid, [grid.groups.get(name, ()) for name in names])
        if needs_its_die and kind and rules[0].condition and all(is_tinted(grid, name) for name in names):
            noun = "cell" if kind == "color" else kind
            text = sentence(
                f"{self.opening}you may make an entry in {a(noun)} only if the die of its color is part of the sum"
            )
        else:
            titles = [self._title(name) for name in names[1:]]
            text = f"{self._sentence(rules[:1])} The same goes for {listing(titles)}."
        return Statement(text, brief=text, parts=tuple(self.statement([rule]) for rule in rules))

    def _title(self, name: str) -> str:
        rules = self.definition.rules
        area = rules.areas[self.area]
        return group_name(area, name) if name in area.groups else title_of(name, rules.dice[name])

    def _sentence(self, rules: list[Rule]) -> str:
        nouns = _nouns_for_track(self.definition.grids[self.area], self.ways)
        where = self.where
        opening = self.opening
        if where and authors_sentence(self.definition, path_of(rules[0])):  # this one will stand far from its area
            where = f"in {area_name(self.definition.rules, self.area)}"
            if all(map(_is_about_the_entry, _demanded(self.definition, rules))):
                opening = f"for an entry {where}, "
        return sentence(opening + demand(self.definition, self.area, rules, nouns, where))

    def _without(self, rule: Rule) -> str:
        """What holds once a requirement is dropped."""
        speaker = Speaker(self.definition, self.area)
        condition = expression_at(self.definition, rule.condition)
        if condition is None:
            case = self.opening.removesuffix(", ")
        elif entries := entries_meeting(speaker, condition):
            return waiver(self.definition, self.area, rule, self.opening.removesuffix(", "), entries)
        elif condition.kind == "in_group" and (goes_in_group := speaker.claim(condition)):
            case = f"{self.opening}for an entry {goes_in_group.rest}"
        else:
            case = self.opening + speaker.opening_clause(condition)
        return waiver(self.definition, self.area, rule, case)


def _names_in(definition: Definition, rule: Rule) -> set[str]:
    """The groups and dice that a requirement names."""
    trees = filter(None, (expression_at(definition, path) for path in (rule.condition, rule.then)))
    return {str(node.value) for tree in trees for node in tree.walk() if node.kind in ("name", "in_group")}


def _alike_but_for_a_name(definition: Definition, rules: Sequence[Rule]) -> dict[Rule, object]:
    """The requirements that name one group or die, and are like another but for that, each with what they share."""
    shapes: dict[Rule, object] = {}
    for rule in rules:
        names = _names_in(definition, rule)
        known = {*definition.rules.dice, *definition.rules.areas[str(rule.then[1])].groups}
        if len(names) == 1 and names <= known and not authors_sentence(definition, path_of(rule)):
            trees = [expression_at(definition, path) or TRUE for path in (rule.condition, rule.then)]
            nodes = [node for tree in trees for node in tree.walk()]
            shapes[rule] = tuple((node.kind, None if node.value in names else node.value) for node in nodes)
    counts = Counter(shapes.values())
    return {rule: shape for rule, shape in shapes.items() if counts[shape] > 1}


def _nouns_for_track(grid: Grid, ways: Sequence[Way]) -> dict[str, str]:
    """A plainer phrase for `previous`, if that number always stands next to the cell on the same side."""
    directions = set()
    for way in ways:
        is_unbroken_track = way.along and not way.skipping
        directions.add(direction(grid, grid.select(way.along)) if is_unbroken_track else None)
    for heading, phrase in _PREVIOUS_ON_TRACK.items():
        if directions == {heading}:
            return {"previous": phrase}
    return {}


def _starts_with_a_number(grid: Grid, way: Way) -> bool:
    """Whether a number is printed in the first cell of a way's track."""
    first_cell = grid.select(way.along)[0]
    return isinstance(grid.start.get(first_cell), int)


# As one clause


def _demanded(definition: Definition, rules: Sequence[Rule]) -> list[Node]:
    """The `then` of each of some requirements."""
    return list(filter(None, (expression_at(definition, rule.then) for rule in rules)))


def demand(
    definition: Definition, area: str, rules: Sequence[Rule], nouns: Mapping[str, str] | None = None, where: str = ""
) -> str:
    """Requirements that share their `if`, as one clause. `where` is the area, if they bind every entry in it."""
    speaker = Speaker(definition, area, nouns)
    condition = expression_at(definition, rules[0].condition)
    then = all_of(_demanded(definition, rules))
    if _marks_several_cells(definition, area, rules[0]) and (clause := _demand_on_cells(speaker, condition, then)):
        return clause
    match condition, then:
        case None, Node("or", _, (exception, rest)) if exception == _IS_FIRST_ENTRY:
            condition, then = negated(exception), rest
    if not _is_about_the_entry(then):
        return _permission(speaker, condition, then, where)
    if condition is None:
        return _plain_demand(speaker, then, where)
    return _conditional_demand(speaker, condition, then, where)


def _marks_several_cells(definition: Definition, area: str, rule: Rule) -> bool:
    """Whether a requirement binds a way that marks connected cells."""
    ways = definition.rules.areas[area].ways
    bound = [ways[str(rule.then[3])]] if rule.then[2] == "ways" else list(ways.values())
    return any(way.connected_cells is not None for way in bound)


def _demand_on_cells(speaker: Speaker, condition: Node | None, then: Node) -> str:
    """A demand on the cells of an entry of several. The player chooses which comes first, so any of them may."""
    if topics_of(then).isdisjoint(_ABOUT_THE_CELL) or condition not in (None, word("cell.starts_entry")):
        return ""
    cells = "every cell of the entry" if condition is None else "at least one cell of the entry"
    if then == operation("among", word("cell.face"), word("hand")):
        return f"{cells} must have the {face_noun(speaker)} that {_die_with_faces(speaker)} shows"
    claims = [speaker.claim(part) for part in (then.parts if then.kind in ("and", "or") else (then,))]
    if not all(claim and claim.subject in (ENTRY, "the cell") and not claim.is_denied for claim in claims):
        return f"for {cells}, {speaker.clause(then, must=True)}"
    predicates = [f"{'lie' if claim.verb == 'go' else claim.verb} {claim.rest}" for claim in claims if claim]
    earlier = " from an earlier entry" if then.parts[-1:] == (_TOUCHES,) or then == _TOUCHES else ""
    return f"{cells} must {listing(predicates, 'or' if then.kind == 'or' else 'and')}{earlier}"


def _die_with_faces(speaker: Speaker) -> str:
    """As in "your color die", where each entry has just one die that can show what the area's cells do."""
    rules = speaker.rules
    groups = rules.areas[speaker.area or ""].groups.keys()
    dice = [name for name, die in rules.dice.items() if not groups.isdisjoint(shown_faces(rules, die))]
    sets = [[set(as_names(names)) for names in dice_sum.one_of_each or ()] for dice_sum in rules.sums.values()]
    takes_one = bool(sets) and all(sum(not each.isdisjoint(dice) for each in of_sum) == 1 for of_sum in sets)
    kind = shared_kind(rules, dice)
    return f"your {kind} die" if takes_one and kind else "one of your dice"


def _is_about_the_entry(node: Node) -> bool:
    """Whether a demand makes sense by itself, as "the number must be even" does and "you must have a fox" does not."""
    is_a_term = node.kind == "own"
    compares_this_area = node.kind == "<" and node.parts[0] == word("filled") and is_call(node.parts[1], "filled")
    reads_the_entry = not topics_of(node).isdisjoint(topics.ENTERED | _ABOUT_THE_CELL | {Topic.FLAG})
    return node.kind == "truth" or compares_this_area or (reads_the_entry and not is_a_term)


def _permission(speaker: Speaker, condition: Node | None, then: Node, where: str) -> str:
    """A demand on the sheet, the dice or the time, as what it takes to make an entry."""
    only_if = f"only if {_so_far(speaker, then)}"
    doing = f"make an entry {where}" if where else "do so"
    if condition is None:
        return f"you may {doing} {only_if}"
    if condition.kind == "in_group" and (goes_in_group := speaker.claim(condition)):
        return f"you may make an entry {goes_in_group.rest} {only_if}"
    if where and (entries := entries_meeting(speaker, condition)):
        return f"{entries} may go {where} {only_if}"
    return f"{speaker.opening_clause(condition)}, you may {doing} {only_if}"


def _so_far(speaker: Speaker, node: Node) -> str:
    """A condition that is tested before an entry, with "already" if the entry could be taken to count towards it."""
    claim = Speaker(speaker.definition, speaker.area, {"before": ""}).claim(node)
    counts_marks = not topics_of(node).isdisjoint({Topic.AREA, Topic.MARKS})
    if claim and claim.is_perfect and counts_marks and not claim.is_denied and node.kind in (">=", ">", "call"):
        return f"{claim.subject} {claim.inflected()} already {claim.rest}"
    return speaker.clause(node)


def waiver(definition: Definition, area: str, rule: Rule, case: str = "", entries: str = "") -> str:
    """The sentence that a requirement does not hold in some `case`, such as "in row 1", or for some `entries`."""
    speaker = Speaker(definition, area)
    (then,) = _demanded(definition, [rule])
    claim = speaker.claim(then)
    openings = [case, f"for {entries.removesuffix(',')}" if entries else ""]
    if claim is None or then.kind == "truth":
        clause = f"it does not matter whether {speaker.clause(then)}"
    elif then.kind in ("<=", ">=") and claim.subject == NUMBER and (opposite := speaker.claim(negated(then))):
        clause = f"{opposite.subject} may {opposite.verb} {opposite.rest}"
    else:
        subject = claim.subject
        if entries and subject == ENTRY:
            subject, openings = entries, [case]
        clause = f"{subject} {'may' if claim.is_denied else 'need not'} {claim.verb} {claim.rest}"
    return sentence(", ".join(filter(None, [*openings, clause])))


def _conditional_demand(speaker: Speaker, condition: Node, then: Node, where: str) -> str:
    split = speaker.split_clause(then, must=True)
    entries = entries_meeting(speaker, condition)
    if entries and split and split.subject == ENTRY:
        return f"{entries} {split.predicate}"
    if condition.kind == "in_group" and (goes_in_group := speaker.claim(condition)):
        return f"for an entry {goes_in_group.rest}, {_plain_demand(speaker, then, where)}"
    return f"{speaker.opening_clause(condition)}, {_plain_demand(speaker, then, where)}"


def _plain_demand(speaker: Speaker, node: Node, where: str) -> str:
    where = where or "this way"
    match node:
        case Node("truth", value):
            return "any entry is allowed" if value else "no entry is allowed"
        case Node("is", "source") | Node("word", "entry.is_bonus" | "entry.is_die"):
            return f"only {entries_meeting(speaker, node)} can be entered {where}"
        case Node("not", _, (Node("is", "source") | Node("word", "entry.is_bonus" | "entry.is_die") as barred,)):
            return f"{entries_meeting(speaker, barred)} cannot be entered {where}"
        case Node("or", _, (usual, Node("==", _, (Node("word", "previous"), Node("number", freeing))))):
            if usual.words() == {"number", "previous"}:
                return f"{speaker.clause(usual, must=True)}, but any number may follow {a(freeing)}"
        case Node("and", _, parts) if any(part.kind == "or" for part in parts):
            return "; and ".join(_plain_demand(speaker, part, where) for part in parts)
    return speaker.clause(node, must=True)


def entries_meeting(speaker: Speaker, condition: Node) -> str:
    """The entries that meet a condition, as the subject of a sentence. Empty if they have no short name."""
    return speaker.what_is_entered(condition) or _KINDS_OF_ENTRY.get(condition, "")
