"""Expressions that give a yes or a no, as clauses."""

from ..expressions import MIRRORED, Node
from ..phrases import Claim, Count
from .amounts import Amounts
from .cells import line_of
from .english import a, listing, ordinal, plural, spelled
from .lists import COMPARED, HOW_MANY, list_claim
from .names import area_name, die_name, flagged, group_name, one_gift, source_name
from .players import closes_for_all
from .trees import IS_PICK, constant, is_condition, word

ENTRY, NUMBER, OTHER, PART = "the entry", "the number", "the other die", "it"

_CLOCK = {"round", "rounds", "roll", "players"}
_NEIGHBORS = {word("number"), word("previous")}
_AS_MANY = {
    "<": "fewer cells here than",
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
        if (
            len(claims) < len(node.parts)
            or len({claim.subject for claim in claims}) > 1
            or claims[0].subject == "there"
        ):
            return None
        first = claims[0]
        if all(
            (claim.verb, claim.is_perfect) == (first.verb, first.is_perfect) and not claim.is_denied for claim in claims
        ):
            return first.subject, f"{first.inflected(must)} {listing((claim.rest for claim in claims), node.kind)}"
        return first.subject, listing((f"{claim.inflected(must)} {claim.rest}" for claim in claims), node.kind)

    def when(self, node: Node) -> str:
        """A condition that opens a sentence."""
        claim = self.claim(node)
        return f"{'when' if claim and claim.verb == 'enter' else 'if'} {self.clause(node)}"

    def dice(self, node: Node, noun: str, subject: str = OTHER) -> str:
        """As in "each other die that lies in the pool"."""
        if node == Node("truth", True):
            return noun
        said = self.predicate(node)
        if said and said[0] == subject:
            return f"{noun} that {said[1]}"
        return f"{noun} such that {self.clause(node)}"

    def claim(self, node: Node) -> Claim | None:
        """A condition as one simple clause, if it is one."""
        if node not in self._claims:
            self._claims[node] = self._claim(node)
        return self._claims[node]

    def _claim(self, node: Node) -> Claim | None:
        if claim := list_claim(self, node):
            return claim
        match node:
            case Node("truth", value):
                return Claim("this", "be", "always so" if value else "never so")
            case Node("not", _, (inner,)):
                return _denied(self.claim(inner))
            case Node("!=", _, (count, Node("number", 0) as none)) if isinstance(self.phrase(count), Count):
                return self.claim(Node(">", None, (count, none)))
            case Node("!=", _, parts):
                return self._alternation(node) or _denied(self.claim(Node("==", None, parts)))
            case Node("own", name):
                return self._term(node, str(name))
            case Node("word", "die.is_flagged" | "other.is_flagged" as name):
                return Claim(OTHER if name == "other.is_flagged" else "the die", "be", flagged(self.rules))
            case Node("call", "has", (Node(_, str(name)),)) if name in self.rules.counters:
                return Claim(self.you, "have", one_gift(self.rules, name))
            case Node("call", "is_even" | "is_odd" as test, (inner,)):
                return Claim(self._subject(inner), "be", test.removeprefix("is_"))
            case Node("word" | "call") if isinstance(phrase := self.phrase(node), Claim):
                return self._filled_claim(phrase, node)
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
                    None if is_condition(left) else self._comparison(left, operator, right)
                )
        return None

    def _term(self, node: Node, name: str) -> Claim:
        """One of the author's own conditions: a time of the game, something that a player has, or just a name."""
        title = self.own_title(name)
        if not self.is_noun(name):
            return Claim(f"the condition “{title}”", "be", "met")
        is_time = node.words() <= _CLOCK and not any(part.kind == "call" and not part.words() for part in node.walk())
        if is_time and node.words() - {"players"}:
            return Claim("this", "be", f"the {title}")
        return Claim(self.you, "have", a(title))

    def _inner(self, node: Node, must: bool = False) -> str:
        return self.clause(node, must) if self.claim(node) else f"({self.clause(node, must)})"

    def _subject(self, node: Node) -> str:
        amount = self.amount(node)
        return f"the value of ({amount})" if "," in amount else amount

    def _either(self, condition: Node, first: Claim | None, second: Claim | None) -> Claim | None:
        if not (first and second) or first._replace(rest="") != second._replace(rest="") or first.is_denied:
            return None
        if condition == word("player.is_active"):
            return first._replace(rest=f"{first.rest} on your own turn, or {second.rest} when you are passive")
        return first._replace(rest=f"{first.rest} if {self.clause(condition)}, or else {second.rest}")

    def _in_group(self, name: str) -> Claim:
        grid = self.definition.grids[self.area or ""]
        title, line = group_name(grid.area, name), line_of(grid, grid.groups[name])
        target = (
            f"the {title} {line[0]}" if line else a(f"{title} cell") if grid.groups[name][1:] else f"the {title} cell"
        )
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
                case Node("word", "round"):
                    return Claim("this", "be", f"round {values}")
                case Node("word", "previous"):
                    return Claim(ENTRY, "follow", a(values))
                case Node("word", "other.face" | "die.face" as face):
                    return Claim(OTHER if face == "other.face" else "the die", "show", a(values))
                case Node("word", "number" | "cell.written"):
                    return Claim(self.amount(subject), "be", a(values))
                case Node("word", "cell.row" | "cell.column" as line) if "cell" not in self.nouns:
                    return Claim(ENTRY, "go", f"in {line.removeprefix('cell.')} {values}")
        options = sorted(options, key=lambda option: option.kind != "number")
        equal = "equal to " * (options[0].kind != "number" and subject != word("number"))
        return Claim(
            self._subject(subject), "be", equal + listing((self._object(subject, part) for part in options), "or")
        )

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
        if claim := _last_rounds(left, operator, right) or _last_rounds(right, MIRRORED[operator], left):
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
                shown = f"a face that is {COMPARED[operator]}{self.operand(right)}"
                return Claim(OTHER if face == "other.face" else "the die", "show", shown)
            case Node("call", "abs", (Node("-", _, sides),)), _, Node("number", gap) if set(sides) == _NEIGHBORS:
                by = {"<": "less than"}.get(operator, HOW_MANY[operator])
                return Claim(NUMBER, "differ", f"from {self.before} by {by} {gap}")
            case Node("word", "cell.row" | "cell.column" as line), "==", Node("word", "entry.field" | "die.field"):
                which = line.removeprefix("cell.")
                return Claim(ENTRY, "go", f"in the {which} of its die field ({which} 1 for field 1, and so on)")
            case Node("word", "cell.row" | "cell.column" as line), "==", Node("call", "number_of", (die,)):
                return Claim(f"the {line.removeprefix('cell.')}", "match", die_name(self.rules, str(die.value)))
            case Node("word", "filled"), _, Node("call", "filled", (area,)):
                other = area_name(self.rules, str(area.value))
                if operator == "<" and self.is_entry:
                    return Claim(ENTRY, "leave", f"you with no more marked cells here than in {other}")
                return Claim(
                    self.you,
                    "have",
                    f"marked {_AS_MANY[operator]} in {other}{' before this entry' * self.is_entry}",
                    is_perfect=True,
                )
            case (Node("word", "seat"), "==", Node("word", "players")) | (
                Node("word", "players"),
                "==",
                Node("word", "seat"),
            ):
                return Claim(self.you, "be", "last in the seat order")
            case _, "==", _:
                return self._one_of(left, [right])
        if number is not None and operator in ("<=", ">="):
            return Claim(self._subject(left), "be", f"{number} or {'lower' if operator == '<=' else 'higher'}")
        is_plain = number is not None or self.step(right, "previous")
        other = self.operand(right) if is_plain else self._object(left, right)
        return Claim(self._subject(left), "be", COMPARED[operator] + other)

    def _how_many(self, node: Node, operator: str, number: int) -> Claim | None:
        """A count of things compared with a fixed number."""
        if node == word("total"):
            how = "less than" if operator == "<" else HOW_MANY[operator]
            return None if "cell" in self.nouns else Claim(PART, "add", f"up to {how} {number}")
        if (claim := self._moment(node, operator, number)) or not isinstance(count := self.phrase(node), Count):
            return claim
        if operator == ">":
            operator, number = ">=", number + 1
        noun = self.filled_in(count.noun, node)
        some = f"{HOW_MANY[operator]} {spelled(number, noun)}"
        if node.value == "areas_closed" and closes_for_all(self.definition):
            return Claim(f"{HOW_MANY[operator]} {spelled(number, 'area')}", "be", "closed", is_plural=number != 1)
        if (operator, number) in (("==", 0), ("<=", 0), ("<", 1)):
            some = f"no {plural(noun)}"
        elif (operator, number) == (">=", 1):
            some = a(noun)
        elif noun == "area" and operator in ("==", ">=") and number == len(self.rules.areas):
            some = "both areas" if number == 2 else f"all {spelled(number)} areas"
        if node.value == "marks_in" and len(self.definition.cells_of(node.parts[0], self.area)[1]) == 1:
            is_marked = self.claim(node._replace(value="is_full"))
            by_count = {
                (">=", 1): is_marked,
                ("==", 1): is_marked,
                ("==", 0): _denied(is_marked),
                ("<=", 0): _denied(is_marked),
            }
            if claim := by_count.get((operator, number)):
                return claim
        return self._filled_claim(count.claim, node, some)

    def _moment(self, node: Node, operator: str, number: int) -> Claim | None:
        """The round, the roll, the seat or the number of players, compared with a fixed number."""
        operator, number = {">": (">=", number + 1), "<": ("<=", number - 1)}.get(operator, (operator, number))
        side = {"==": "", ">=": " or later", "<=": " or earlier"}[operator]
        match node:
            case Node("word", "round"):
                return Claim("this", "be", f"round {number}{side}")
            case Node("word", "roll") if number > 0:
                return Claim("this", "be", f"the {ordinal(number)} roll{side}")
            case Node("word", "seat") if number > 0:
                return Claim(self.you, "be", f"{ordinal(number)}{side} in the seat order")
            case Node("word", "players") if (operator, number) in (("==", 1), ("<=", 1), (">=", 2)):
                return Claim("you", "play", "solo" if number == 1 else "with others")
        return None

    def _filled_claim(self, claim: Claim, node: Node, some: str = "") -> Claim:
        return claim._replace(subject=self.filled_in(claim.subject, node), rest=self.filled_in(claim.rest, node, some))


def _last_rounds(left: Node, operator: str, right: Node) -> Claim | None:
    """The round compared with the last one."""
    match left, operator, right:
        case Node("word", "round"), "==" | ">=" | "<", Node("word", "rounds"):
            return Claim("this", "be", "the last round", is_denied=operator == "<")
        case Node("word", "round"), ">=" | ">", Node("-", _, (Node("word", "rounds"), Node("number", int(back)))):
            count = back + (operator == ">=")
            return Claim("this", "be", f"one of the last {spelled(count)} rounds") if count > 1 else None
    return None


def _denied(claim: Claim | None) -> Claim | None:
    return claim and claim.denied()


def _parity(node: Node) -> tuple[str, bool] | None:
    """The word whose parity an expression tells, and whether it is true or 1 for odd."""
    match node:
        case Node("call", "is_odd" | "is_even" as test, (Node("word", name),)):
            return str(name), test == "is_odd"
        case Node("%", _, (Node("word", name), Node("number", 2))):
            return str(name), True
    return None
