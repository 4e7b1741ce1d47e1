"""Expressions that give a yes or a no, as clauses."""

from functools import cached_property
from typing import NamedTuple

from ..expressions import Node
from ..vocabulary import FUNCTIONS, NEIGHBORS, WORDS
from .amounts import Amounts
from .cells import line_of
from .english import a, counted, listing, plural, spelled
from .names import area_name, die_name, group_name, marking, source_name
from .trees import IS_PICK, MIRRORED, constant, word

ENTRY, NUMBER, OTHER, PART = "the entry", "the number", "the other die", "it"


class Claim(NamedTuple):
    """A simple clause, whose verb is still to be inflected."""

    subject: str
    verb: str
    rest: str
    is_denied: bool = False

    def inflected(self, must: bool = False, is_plural: bool = False) -> str:
        is_you, no = is_plural or self.subject == "you", " not" * self.is_denied
        if must:
            return f"must{no} {self.verb}"
        if self.verb == "be":
            return ("are" if is_you else "is") + no
        if self.verb == "have" and self.rest.split()[0].endswith(("ed", "won", "made")):
            return ("have" if is_you else "has") + no
        if self.is_denied:
            return f"{'do' if is_you else 'does'} not {self.verb}"
        return self.verb if is_you else self.verb + ("es" if self.verb.endswith(("o", "ch")) else "s")


_CLAIMS = {
    "die.on_field": Claim("the die", "lie", "on a die field"),
    "die.on_platter": Claim("the die", "lie", "on the platter"),
    "entry.is_die": Claim("you", "enter", "a die"),
    "entry.is_bonus": Claim("you", "enter", "a bonus"),
    "entry.is_extra": Claim("the die", "be", "an extra die"),
    "entry.is_active": Claim("the die", "be", "the active player's pick or an extra die from a die field"),
    "entry.is_passive": Claim("the die", "be", "a passive player's pick or an extra die from the platter"),
    "player.is_active": Claim("you", "be", "the active player"),
    "other.in_pool": Claim(OTHER, "lie", "in the pool"),
    "other.on_field": Claim(OTHER, "lie", "on a die field"),
    "other.on_platter": Claim(OTHER, "lie", "on the platter"),
    "other.is_swept": Claim(OTHER, "go", "to the platter because of this pick"),
    "is_full": Claim(PART, "be", "full"),
}
_NEIGHBORS = {word("number"), word("previous")}
_COMPARED = {"==": "", "<": "lower than ", "<=": "no higher than ", ">": "higher than ", ">=": "at least "}
_HOW_MANY = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
_AS_MANY = {
    "==": "as many cells here as",
    "<=": "no more cells here than",
    ">": "more cells here than",
    ">=": "at least as many cells here as",
}
_FACES = {
    "==": "the same face as",
    "<": "a lower face than",
    "<=": "a face no higher than",
    ">": "a higher face than",
    ">=": "a face at least as high as",
}


class Speaker(Amounts):
    """Words the expressions of one place in a ruleset."""

    @property
    def before(self) -> str:
        """The previous number, as something to compare the number with."""
        return self.nouns.get("previous", "the one before it")

    def clause(self, node: Node, must: bool = False) -> str:
        """A tidy condition as a fact, or as a demand."""
        if said := self.predicate(node, must):
            return " ".join(said)
        match node:
            case Node("and" | "or" as joint, _, parts):
                return "either " * (joint == "or") + listing((self._inner(part, must) for part in parts), joint)
            case Node("if", _, (condition, first, second)):
                chosen, otherwise = self._inner(first, must), self._inner(second, must)
                return f"{chosen} if {self._inner(condition)}, and otherwise {otherwise}"
        both = " and ".join(f"({self.clause(part)})" for part in node.parts)
        how_many = "both or neither" if node.kind == "==" else "exactly one"
        return f"{how_many} of {both} {'must be' if must else 'is'} true"

    def predicate(self, node: Node, must: bool = False) -> tuple[str, str] | None:
        """A condition's subject and the rest, if all of it is about one subject."""
        if claim := self.claim(node):
            return claim.subject, f"{claim.inflected(must)} {claim.rest}"
        if node.kind not in ("and", "or"):
            return None
        claims = [claim for part in node.parts if (claim := self.claim(part))]
        if len(claims) < len(node.parts) or len({claim.subject for claim in claims}) > 1:
            return None
        first = claims[0]
        if all(claim.verb == first.verb and not claim.is_denied for claim in claims):
            return first.subject, f"{first.inflected(must)} {listing((claim.rest for claim in claims), node.kind)}"
        return first.subject, listing((f"{claim.inflected(must)} {claim.rest}" for claim in claims), node.kind)

    def when(self, node: Node) -> str:
        """A condition that opens a sentence."""
        claim = self.claim(node)
        return f"{'when' if claim and claim.verb == 'enter' else 'if'} {self.clause(node)}"

    def dice(self, node: Node, noun: str) -> str:
        """As in "each other die that lies in the pool"."""
        if node == Node("truth", True):
            return noun
        said = self.predicate(node)
        if said and said[0] == OTHER:
            return f"{noun} that {said[1]}"
        return f"{noun} such that {self.clause(node)}"

    def claim(self, node: Node) -> Claim | None:
        """A condition as one simple clause, if it is one."""
        if node not in self._claims:
            self._claims[node] = self._claim(node)
        return self._claims[node]

    @cached_property
    def _claims(self) -> dict[Node, Claim | None]:
        """Each level of a condition asks for the claims below it more than once, so they are kept."""
        return {}

    def _claim(self, node: Node) -> Claim | None:
        match node:
            case Node("truth", value):
                return Claim("this", "be", "always so" if value else "never so")
            case Node("not", _, (inner,)):
                return _denied(self.claim(inner))
            case Node("!=", _, parts):
                return self._alternation(node) or _denied(self.claim(Node("==", None, parts)))
            case Node("word", "cell.touches_mark"):
                return Claim(ENTRY, "share", f"an edge with {a(self.marking().done)} cell")
            case Node("word", str(name)) if name.endswith(".is_marked"):
                return Claim(NEIGHBORS[name.partition(".")[0]], "be", self.marking().done)
            case Node("word", name):
                return _CLAIMS[str(name)]
            case Node("call", function, (inner,)):
                return Claim(self._subject(inner), "be", str(function).removeprefix("is_"))
            case Node("is", subject, names):
                options = listing((source_name(self.rules, str(name.value)) for name in names), "or")
                return Claim(OTHER, "be", options) if subject == "other" else Claim("you", "enter", options)
            case Node("and") if node == IS_PICK:
                return Claim("the die", "be", "the active player's own pick")
            case Node("and", _, (Node(">=", _, (low, start)), Node("<=", _, (high, end)))) if low == high:
                return Claim(self._subject(low), "be", f"from {self.operand(start)} to {self.operand(end)}")
            case Node("in_group", group):
                return self._in_group(str(group))
            case Node("in", _, (subject, *options)):
                return self._one_of(subject, options)
            case Node("if", _, (condition, first, second)):
                return self._either(condition, self.claim(first), self.claim(second))
            case Node(operator, _, (left, right)) if operator in MIRRORED:
                return self._alternation(node) or (
                    None if _is_condition(left) else self._comparison(left, operator, right)
                )
        return None

    def _inner(self, node: Node, must: bool = False) -> str:
        return self.clause(node, must) if self.claim(node) else f"({self.clause(node, must)})"

    def _subject(self, node: Node) -> str:
        amount = self.amount(node)
        return f"the value of ({amount})" if "," in amount else amount

    def _either(self, condition: Node, first: Claim | None, second: Claim | None) -> Claim | None:
        if not (first and second) or first._replace(rest="") != second._replace(rest="") or first.is_denied:
            return None
        if condition == word("die.on_field") and (first, second) == (
            _CLAIMS["other.on_field"],
            _CLAIMS["other.on_platter"],
        ):
            return first._replace(rest="where your die lies, on the die fields or on the platter")
        if condition == word("player.is_active"):
            return first._replace(rest=f"{first.rest} on your own turn, or {second.rest} when you are passive")
        return first._replace(rest=f"{first.rest} if {self.clause(condition)}, or else {second.rest}")

    def _in_group(self, name: str) -> Claim:
        grid = self.definition.grids[self.area or ""]
        title, line = group_name(grid.area, name), line_of(grid, grid.groups[name])
        target = f"the {title} {line[0]}" if line else a(f"{title} cell")
        if "cell" in self.nouns:
            return Claim(PART, "be", a(f"{title} cell"))
        if grid.area.regions and name not in grid.area.regions:
            group = set(grid.groups[name])
            if all(first in group for first, cells in grid.regions.items() if group & set(cells)):
                return Claim(ENTRY, "go", f"in a region with {a(title)} cell")
            return Claim(ENTRY, "go", f"in a region whose first cell in reading order is {a(title)} cell")
        return Claim(ENTRY, "go", f"in {target}")

    def _alternation(self, node: Node) -> Claim | None:
        """A comparison of whether the number and the one before it are odd."""
        sides = [_parity(part) for part in node.parts]
        if node.kind not in ("==", "!=") or {side and side[0] for side in sides} != {"number", "previous"}:
            return None
        if (node.kind == "==") == (len({side and side[1] for side in sides}) == 1):
            return Claim(NUMBER, "be", "odd after an odd number and even after an even one")
        return Claim(NUMBER, "be", "odd after an even number and even after an odd one")

    def _one_of(self, subject: Node, options: list[Node]) -> Claim:
        if all(option.kind == "number" for option in options):
            values = listing((option.value for option in options), "or")
            match subject:
                case Node("word", "previous"):
                    return Claim(ENTRY, "follow", a(values))
                case Node("word", "other.face" | "die.face" as face):
                    return Claim(OTHER if face == "other.face" else "the die", "show", a(values))
                case Node("word", "number" | "cell.written"):
                    return Claim(self.amount(subject), "be", a(values))
                case Node("word", "cell.row" | "cell.column" as line) if "cell" not in self.nouns:
                    return Claim(ENTRY, "go", f"in {line.removeprefix('cell.')} {values}")
        options = sorted(options, key=lambda option: option.kind != "number")
        return Claim(self._subject(subject), "be", listing((self._object(subject, part) for part in options), "or"))

    def _object(self, subject: Node, node: Node) -> str:
        """What a subject is compared with."""
        if subject == word("number"):
            if node == word("previous"):
                return self.before
            if step := self.step(node, "previous"):
                return f"{step} than {self.before}"
            if node.kind == "number":
                return a(node.value)
        return self.operand(node)

    def _comparison(self, left: Node, operator: str, right: Node) -> Claim:
        number = constant(right)
        if number is not None and (claim := self._how_many(left, operator, number)):
            return claim
        match left, operator, right:
            case Node("word", "number"), "==", Node("word", "cell.printed"):
                return Claim(NUMBER, "match", "the one printed in the cell")
            case Node("word", "number"), "==" | ">=", Node("word", "previous"):
                return Claim(NUMBER, "be", f"{'the same' if operator == '==' else 'at least as high'} as {self.before}")
            case Node("word", "other.face"), _, Node("word", "die.face"):
                return Claim(OTHER, "show", f"{_FACES[operator]} your pick")
            case Node("word", "other.face"), "==", Node("word", "number"):
                return Claim(OTHER, "show", "the same number")
            case Node("word", "other.face" | "die.face" as face), "<" | "<=" | ">" | ">=", _:
                shown = f"a face that is {_COMPARED[operator]}{self.operand(right)}"
                return Claim(OTHER if face == "other.face" else "the die", "show", shown)
            case Node("call", "abs", (Node("-", _, sides),)), _, Node("number", gap) if set(sides) == _NEIGHBORS:
                by = {"<": "less than"}.get(operator, _HOW_MANY[operator])
                return Claim(NUMBER, "differ", f"from {self.before} by {by} {gap}")
            case Node("word", "cell.row" | "cell.column" as line), "==", Node("word", "entry.field" | "die.field"):
                which = line.removeprefix("cell.")
                return Claim(ENTRY, "go", f"in the {which} of its die field ({which} 1 for field 1, and so on)")
            case Node("word", "cell.row" | "cell.column" as line), "==", Node("call", "number_of", (die,)):
                return Claim(f"the {line.removeprefix('cell.')}", "match", die_name(self.rules, str(die.value)))
            case Node("word", "filled"), _, Node("call", "filled", (area,)):
                other = area_name(self.rules, str(area.value))
                if operator == "<":
                    return Claim(ENTRY, "leave", f"you with no more marked cells here than in {other}")
                return Claim("you", "have", f"marked {_AS_MANY[operator]} in {other} before this entry")
            case _, "==", _:
                return self._one_of(left, [right])
        if number is not None and operator in ("<=", ">="):
            return Claim(self._subject(left), "be", f"{number} or {'lower' if operator == '<=' else 'higher'}")
        is_plain = number is not None or self.step(right, "previous")
        other = self.operand(right) if is_plain else self._object(left, right)
        return Claim(self._subject(left), "be", _COMPARED[operator] + other)

    def _how_many(self, node: Node, operator: str, number: int) -> Claim | None:
        """A count of things compared with a fixed number."""
        if operator == ">" and node != word("total"):
            operator, number = ">=", number + 1

        def some(noun: str) -> str:
            is_none = (operator, number) in (("==", 0), ("<=", 0), ("<", 1))
            return f"no {plural(noun)}" if is_none else f"{_HOW_MANY[operator]} {counted(number, noun)}"

        match node:
            case Node("word", "areas_started"):
                is_all = operator in ("==", ">=") and number == len(self.rules.areas) > 1
                where = some("area") if not is_all else "both areas" if number == 2 else f"all {spelled(number)} areas"
                return Claim("you", "have", f"made an entry in {where}")
            case Node("word", "total") if "cell" not in self.nouns and operator != "==":
                return Claim(PART, "add", f"up to {'less than' if operator == '<' else _HOW_MANY[operator]} {number}")
            case Node("word", "filled"):
                return Claim("you", "have", f"{self.marking().done} {some('cell')} here before this entry")
            case Node("call", "filled", (Node(_, name),)):
                done = marking(self.rules.areas[str(name)]).done
                return Claim("you", "have", f"{done} {some('cell')} in {area_name(self.rules, str(name))}")
        if not (thing := self.thing(node)):
            return None
        if node.value == "marks_in":
            return Claim("you", "have", some(thing[0]) + thing[1])
        if node.value == "won":
            return Claim("you", "have", f"won {some(thing[0])}")
        return Claim("you" if node.value == "unspent" else PART, "hold", some(thing[0]) + thing[1])


def _denied(claim: Claim | None) -> Claim | None:
    return claim and claim._replace(is_denied=not claim.is_denied)


def _is_condition(node: Node) -> bool:
    if node.kind in ("word", "call"):
        return (WORDS if node.kind == "word" else FUNCTIONS)[str(node.value)].type == "truth"
    if node.kind == "if":
        return _is_condition(node.parts[1])
    return node.kind not in ("number", "negative", "+", "-", "*", "//", "%")


def _parity(node: Node) -> tuple[str, bool] | None:
    """The word whose parity an expression tells, and whether it is true or 1 for odd."""
    match node:
        case Node("call", "is_odd" | "is_even" as test, (Node("word", name),)):
            return str(name), test == "is_odd"
        case Node("%", _, (Node("word", name), Node("number", 2))):
            return str(name), True
    return None
