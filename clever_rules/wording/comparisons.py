"""Comparisons of two numbers, as simple clauses."""

from ..language.expressions import MIRRORED, Node
from ..language.word_forms import Claim, Count
from .amounts import HOW_MANY, AmountSpeaker, fixed_step
from .cells import line_title
from .english import a, listing, ordinal, plural, spelled
from .faces import is_color
from .nouns import area_name, die_name
from .player_conditions import closes_for_all
from .races import completed_by_winning
from .simplifying import constant, is_call, word

# Subjects that the vocabulary's claims use too. Claims with the same subject can share it.
ENTRY = "the entry"
NUMBER = "the number"
DIE = "the die"
OTHER_DIE = "the other die"
SCORED_CELLS = "it"

COMPARED = {"==": "", "<": "lower than ", "<=": "no higher than ", ">": "higher than ", ">=": "at least "}
_HOW_MUCH = HOW_MANY | {"<": "less than"}
_CELLS_COMPARED = {
    "<": "fewer cells here than",
    "==": "as many cells here as",
    "<=": "no more cells here than",
    ">": "more cells here than",
    ">=": "at least as many cells here as",
}
_FACES_COMPARED = {
    "==": "the same face as",
    "<": "a lower face than",
    "<=": "a face no higher than",
    ">": "a higher face than",
    ">=": "a face at least as high as",
}
_DIE_WITH_FACE = {"die.face": DIE, "other.face": OTHER_DIE}
_LINE_OF_CELL = {"cell.row": "row", "cell.column": "column"}


def means_none(sign: str, number: int) -> bool:
    """Whether a count that is compared in this way must be 0."""
    return (sign, number) in (("==", 0), ("<=", 0), ("<", 1))


def as_subject(speaker: AmountSpeaker, node: Node) -> str:
    """An amount at the start of a clause. One with a comma in it would not hold together there."""
    amount = speaker.amount(node)
    return f"the value of ({amount})" if "," in amount else amount


def comparison_claim(speaker: AmountSpeaker, left: Node, sign: str, right: Node) -> Claim:
    """Any comparison but "!=", which is the denial of "=="."""
    number = constant(right)
    if number is not None and (claim := _with_fixed_number(speaker, left, sign, number)):
        return claim
    idiom = (
        _near_the_last_round(left, sign, right)
        or _near_the_last_round(right, MIRRORED[sign], left)
        or _about_the_number(speaker, left, sign, right)
        or _about_a_face(speaker, left, sign, right)
        or _about_the_cell(speaker, left, sign, right)
        or _about_the_player(speaker, left, sign, right)
    )
    if idiom:
        return idiom
    if sign == "==":
        return one_of_claim(speaker, left, [right])
    subject = as_subject(speaker, left)
    if number is not None and sign in ("<=", ">="):
        return Claim(subject, "be", f"{number} or {'lower' if sign == '<=' else 'higher'}")
    if number is not None or fixed_step(right, "previous"):  # "higher than one lower than" would not read well
        return Claim(subject, "be", COMPARED[sign] + speaker.operand(right))
    return Claim(subject, "be", COMPARED[sign] + _as_object(speaker, left, right))


def one_of_claim(speaker: AmountSpeaker, subject: Node, options: list[Node]) -> Claim:
    """That a number equals one of some others."""
    if claim := _named_face_claim(speaker, subject, options):
        return claim
    fixed = [option for option in options if option.kind == "number"]
    varying = [option for option in options if option.kind != "number"]
    if not varying:
        values = listing((option.value for option in fixed), "or")
        match subject:
            case Node("word", "round"):
                return Claim("this", "be", f"round {values}")
            case Node("word", "previous"):
                return Claim(ENTRY, "follow", a(values))
            case Node("word", str(name)) if name in _DIE_WITH_FACE:
                return Claim(_DIE_WITH_FACE[name], "show", a(values))
            case Node("word", "number" | "cell.written"):
                return Claim(speaker.amount(subject), "be", a(values))
            case Node("word", str(name)) if name in _LINE_OF_CELL and not speaker.is_scoring_one_cell:
                if speaker.area:
                    grid = speaker.definition.grids[speaker.area]
                    titles = (line_title(grid, _LINE_OF_CELL[name], constant(option) or 0) for option in fixed)
                    values = listing(titles, "or")
                return Claim(ENTRY, "go", f"in {_LINE_OF_CELL[name]} {values}")
    objects = listing((_as_object(speaker, subject, option) for option in fixed + varying), "or")
    if not fixed and subject != word("number"):
        objects = f"equal to {objects}"
    return Claim(as_subject(speaker, subject), "be", objects)


def _named_face_claim(speaker: AmountSpeaker, subject: Node, options: list[Node]) -> Claim | None:
    """That a die shows, or a cell has, one of some faces among which is a named one."""
    if word("cell.face") in options and len(options) == 1:
        subject, options = options[0], [subject]
    if subject == word("cell.face") and options == [word("die.face")]:
        return Claim(ENTRY, "go", f"in a cell of the {face_noun(speaker)} that the die shows")
    if not any(option.kind == "face" for option in options):
        return None
    faces = listing(map(speaker.face, options), "or")
    match subject:
        case Node("word", str(name)) if name in _DIE_WITH_FACE:
            return Claim(_DIE_WITH_FACE[name], "show", faces)
        case Node("call", "number_of", (die,)):
            return Claim(die_name(speaker.rules, str(die.value)), "show", faces)
        case Node("word", "cell.face"):
            return Claim(speaker.nouns.get("cell", "the cell"), "show", faces)
    return None


def face_noun(speaker: AmountSpeaker) -> str:
    """What the cells of the speaker's area show: a "color", if all of them do, or else a "face"."""
    rules = speaker.rules
    faces = [name for name in rules.areas[speaker.area].groups if name in rules.named_faces] if speaker.area else []
    return "color" if faces and all(is_color(rules, face) for face in faces) else "face"


def parity_claim(comparison: Node) -> Claim | None:
    """A comparison of whether the number and the one before it are odd, if it is one."""
    if comparison.kind not in ("==", "!="):
        return None
    asks_if_odd = dict(filter(None, map(_parity_test, comparison.parts)))
    if set(asks_if_odd) != {"number", "previous"}:
        return None
    asks_the_same = asks_if_odd["number"] == asks_if_odd["previous"]
    keeps_parity = asks_the_same if comparison.kind == "==" else not asks_the_same
    if keeps_parity:
        return Claim(NUMBER, "be", "odd after an odd number and even after an even one")
    return Claim(NUMBER, "be", "odd after an even number and even after an odd one")


def _parity_test(node: Node) -> tuple[str, bool] | None:
    """The word whose parity an expression tells, and whether it is true or 1 for odd."""
    match node:
        case Node("call", "is_odd" | "is_even" as function, (Node("word", name),)):
            return str(name), function == "is_odd"
        case Node("%", _, (Node("word", name), Node("number", 2))):
            return str(name), True
    return None


def _previous(speaker: AmountSpeaker) -> str:
    """The previous number, as something to compare the number with."""
    return speaker.nouns.get("previous", "the one before it")


def _as_object(speaker: AmountSpeaker, subject: Node, node: Node) -> str:
    """What a subject is compared with."""
    if subject == word("number"):
        if node == word("previous"):
            return _previous(speaker)
        if step := fixed_step(node, "previous"):
            return f"{step} than {_previous(speaker)}"
        if node.kind == "number":
            return a(node.value)
    is_plain_sum = node.kind in ("+", "-", "*") and not any(part.parts for part in node.parts)
    return speaker.amount(node) if is_plain_sum else speaker.operand(node)


# Comparisons that players have their own way of saying


def _near_the_last_round(left: Node, sign: str, right: Node) -> Claim | None:
    if left != word("round"):
        return None
    match sign, right:
        case "==" | ">=" | "<", Node("word", "rounds"):
            return Claim("this", "be", "the last round", is_denied=sign == "<")
        case ">=" | ">", Node("-", _, (Node("word", "rounds"), Node("number", int(back)))):
            count = back + 1 if sign == ">=" else back
            return Claim("this", "be", f"one of the last {spelled(count)} rounds") if count > 1 else None
    return None


def _about_the_number(speaker: AmountSpeaker, left: Node, sign: str, right: Node) -> Claim | None:
    match left, sign, right:
        case Node("word", "number"), "==", Node("word", "cell.printed"):
            return Claim(NUMBER, "match", "the one printed in the cell")
        case Node("word", "number"), "==", Node("word", "previous"):
            return Claim(NUMBER, "be", f"the same as {_previous(speaker)}")
        case Node("word", "number"), ">=", Node("word", "previous"):
            return Claim(NUMBER, "be", f"at least as high as {_previous(speaker)}")
        case Node("call", "abs", (Node("-", _, sides),)), _, Node("number", gap):
            if set(sides) == {word("number"), word("previous")}:
                return Claim(NUMBER, "differ", f"from {_previous(speaker)} by {_HOW_MUCH[sign]} {gap}")
    return None


def _about_a_face(speaker: AmountSpeaker, left: Node, sign: str, right: Node) -> Claim | None:
    match left, sign, right:
        case Node("word", "other.face"), _, Node("word", "die.face"):
            return Claim(OTHER_DIE, "show", f"{_FACES_COMPARED[sign]} your pick")
        case Node("word", "other.face"), "==", Node("word", "number"):
            return Claim(OTHER_DIE, "show", "the same number")
        case Node("word", str(name)), "<" | "<=" | ">" | ">=", _ if name in _DIE_WITH_FACE:
            return Claim(_DIE_WITH_FACE[name], "show", f"a face that is {COMPARED[sign]}{speaker.operand(right)}")
    return None


def _about_the_cell(speaker: AmountSpeaker, left: Node, sign: str, right: Node) -> Claim | None:
    if left.kind != "word" or left.value not in _LINE_OF_CELL or sign != "==":
        return None
    line = _LINE_OF_CELL[str(left.value)]
    match right:
        case Node("word", "entry.field" | "die.field"):
            return Claim(ENTRY, "go", f"in the {line} of its die field ({line} 1 for field 1, and so on)")
        case Node("call", "number_of", (die,)):
            return Claim(f"the {line}", "match", die_name(speaker.rules, str(die.value)))
    return None


def _about_the_player(speaker: AmountSpeaker, left: Node, sign: str, right: Node) -> Claim | None:
    if left == word("filled") and right.kind == "call" and right.value == "filled":
        other_area = area_name(speaker.rules, str(right.parts[0].value))
        if sign == "<" and speaker.is_entry:
            return Claim(ENTRY, "leave", f"you with no more marked cells here than in {other_area}")
        moment = " before this entry" if speaker.is_entry else ""
        return Claim(speaker.you, "have", f"marked {_CELLS_COMPARED[sign]} in {other_area}{moment}", is_perfect=True)
    is_extreme = (sign, right.value) in (("==", "min"), ("<=", "min"), ("==", "max"), (">=", "max"))
    if left == word("filled") and is_extreme and speaker.are_marks_of_all_areas(right.parts):
        return Claim("no other area", "have", f"{'fewer' if right.value == 'min' else 'more'} marks than this one")
    if sign == "==" and {left, right} == {word("seat"), word("players")}:
        return Claim(speaker.you, "be", "last in the seat order")
    return None


# Comparisons with a fixed number


def _with_fixed_number(speaker: AmountSpeaker, node: Node, sign: str, number: int) -> Claim | None:
    if node == word("total"):
        if speaker.is_scoring_one_cell:
            return None
        return Claim(SCORED_CELLS, "add", f"up to {_HOW_MUCH[sign]} {number}")
    if claim := _time_or_seat(speaker, node, sign, number):
        return claim
    if sign in HOW_MANY and (kind := completed_by_winning(speaker.definition, _gifts_added_up(node))):
        return Claim(speaker.you, "have", f"completed {HOW_MANY[sign]} {spelled(number, kind)}", is_perfect=True)
    phrase = speaker.phrase(node)
    return _count_claim(speaker, node, phrase, sign, number) if isinstance(phrase, Count) else None


def _gifts_added_up(node: Node) -> list[str]:
    """The names in an amount such as `won(a) + won(b)`. Empty for any other."""
    if is_call(node, "won"):
        return [str(node.parts[0].value)]
    terms = [_gifts_added_up(part) for part in node.parts] if node.kind == "+" else []
    return [name for names in terms for name in names] if all(terms) else []


def _time_or_seat(speaker: AmountSpeaker, node: Node, sign: str, number: int) -> Claim | None:
    """The round, the roll, the seat or the number of players."""
    if sign == ">":
        return _time_or_seat(speaker, node, ">=", number + 1)
    if sign == "<":
        return _time_or_seat(speaker, node, "<=", number - 1)
    or_beyond = {"==": "", ">=": " or later", "<=": " or earlier"}[sign]
    match node:
        case Node("word", "round"):
            return Claim("this", "be", f"round {number}{or_beyond}")
        case Node("word", "roll") if number > 0:
            return Claim("this", "be", f"the {ordinal(number)} roll{or_beyond}")
        case Node("word", "seat") if number > 0:
            return Claim(speaker.you, "be", f"{ordinal(number)}{or_beyond} in the seat order")
        case Node("word", "players") if number == 1 and sign in ("==", "<="):
            return Claim("you", "play", "solo")
        case Node("word", "players") if number == 2 and sign == ">=":
            return Claim("you", "play", "with others")
    return None


def _count_claim(speaker: AmountSpeaker, node: Node, count: Count, sign: str, number: int) -> Claim:
    if sign == ">":
        return _count_claim(speaker, node, count, ">=", number + 1)
    if node.value == "areas_closed" and closes_for_all(speaker.definition):
        return Claim(f"{HOW_MANY[sign]} {spelled(number, 'area')}", "be", "closed", is_plural=number != 1)
    if node.value == "marks_in" and speaker.is_one_cell(node.parts[0]):
        is_marked = speaker.claim(node._replace(value="is_full"))
        if is_marked and number == 1 and sign in ("==", ">="):
            return is_marked
        if is_marked and number == 0 and sign in ("==", "<="):
            return is_marked.denied()
    some = _how_many(speaker, speaker.fill_in(count.noun, node), sign, number)
    return speaker.fill_in_claim(count.claim, node, some)


def _how_many(speaker: AmountSpeaker, noun: str, sign: str, number: int) -> str:
    """As in "no foxes", "a fox" or "at least two foxes"."""
    if means_none(sign, number):
        return f"no {plural(noun)}"
    if sign == ">=" and number == 1:
        return a(noun)
    if noun == "area" and sign in ("==", ">=") and number == len(speaker.rules.areas):
        return "both areas" if number == 2 else f"all {spelled(number)} areas"
    return f"{HOW_MANY[sign]} {spelled(number, noun)}"
