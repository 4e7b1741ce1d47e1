"""The rules about the dice themselves: which the game needs, where each goes, and when they leave."""

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Rules, as_names, highest_face, title_of
from .conditions import Speaker
from .dice import are_nameless, dice_left_out_alone, shared_kind, some_dice
from .english import a, joined, listing, sentence, spelled
from .faces import faces_in_words, named_face_rules
from .nouns import area_names, die_name, die_title
from .player_conditions import AT_THE_SAME_TIME, for_any_player
from .simplifying import call, expression_at
from .statements import Statement, with_note


def dice_rules(definition: Definition) -> list[Statement]:
    """Which dice the game needs, and where each goes."""
    rules = definition.rules
    die_rules = {name: _die_rule(rules, name) for name in rules.dice}
    going_by_color = [name for name in rules.dice if _just_goes_by_color(rules, name)]
    never_entered = [name for name, die in rules.dice.items() if die.enters is None and not die.note]

    # These rules need no sentence here, but a variant that changes one of them has to say so.
    implied = tuple(die_rules[name] for name in never_entered)

    statements = [_dice_needed(rules)._replace(parts=implied), *_face_rules(definition), *named_face_rules(definition)]
    statements += [rule for name, rule in die_rules.items() if name not in going_by_color + never_entered]
    if going_by_color:
        if len(going_by_color) == len(rules.dice):
            subject = "Each die"
        elif never_entered:
            subject = f"Each of {some_dice(definition, going_by_color)}"
        else:
            subject = "Each of the other dice"
        parts = tuple(die_rules[name] for name in going_by_color)
        statements.append(Statement(f"{subject} goes in the area of its own color.", parts=parts))
    return statements


def _just_goes_by_color(rules: Rules, name: str) -> bool:
    """Whether all there is to say of a die is that it goes in the area of its name and color."""
    die = rules.dice[name]
    return die.enters == [name] and not die.note and die.color == rules.areas[name].color


def _dice_needed(rules: Rules) -> Statement:
    needed = f"You need {spelled(len(rules.dice), 'die')}"
    if not are_nameless(rules):
        needed += f": {listing(_dice_by_color(rules))}"
    return Statement(f"{needed}.", (("dice_needed",),), follows_from=(("dice",),))


def _dice_by_color(rules: Rules) -> list[str]:
    """As in "two white dice", "red" and "blue"."""
    by_color: dict[str, list[str]] = {}
    for name, die in rules.dice.items():
        by_color.setdefault(die.color, []).append(name)
    items = []
    for dice in by_color.values():
        if kind := shared_kind(rules, dice):
            items.append(f"{spelled(len(dice))} {kind} dice")
        else:
            items += [title_of(name, rules.dice[name]) for name in dice]
    return items


def _face_rules(definition: Definition) -> list[Statement]:
    """One sentence for all the dice that have the same faces, the usual ones last, and then the wild faces."""
    rules = definition.rules
    dice_by_faces: dict[str, list[str]] = {}
    for name, die in sorted(rules.dice.items(), key=lambda named: named[1].faces is None):
        dice_by_faces.setdefault(faces_in_words(rules, die), []).append(name)
    statements = []
    for faces, dice in dice_by_faces.items():
        parts = [_faces_of_one(rules, name) for name in dice]
        are_usual = all(rules.dice[name].faces is None for name in dice)
        if len(dice) == len(rules.dice) > 1:
            text = f"Each die has the faces {faces}."
        elif are_usual and len(dice) > 1:
            text = f"Each of the other dice has the faces {faces}."
        else:
            text = sentence(f"{some_dice(definition, dice)} {'have' if len(dice) > 1 else 'has'} the faces {faces}")
        has_usual_faces = any(rules.dice[name].faces is None for name in dice)
        statements.append(Statement(text, (("faces",),) if has_usual_faces else (), parts=tuple(parts)))
    return statements + [statement for name in rules.dice for statement in _wild_face(rules, name)]


def _faces_of_one(rules: Rules, name: str) -> Statement:
    text = sentence(f"{die_name(rules, name)} has the faces {faces_in_words(rules, rules.dice[name])}")
    return Statement(text, (("dice", name, "faces"),))


def _wild_face(rules: Rules, name: str) -> list[Statement]:
    die = rules.dice[name]
    statements = []
    if die.wild:
        text = (
            f"The {die.wild} of {die_name(rules, name)} is a star. When you enter that die, the star is any number "
            f"from 1 to {highest_face(rules, die)} that you like. For everything else, it counts as {a(die.wild)}."
        )
        gone = sentence(f"{die_name(rules, name)} has no star")
        statements.append(Statement(text, (("dice", name, "wild"),), without_it=gone))
    return statements


def _die_rule(rules: Rules, name: str) -> Statement:
    """Where a die goes."""
    die = rules.dice[name]
    if die.enters is None:
        predicate = "is never entered on its own"
    elif die.enters == "any":
        predicate = "is wild: it goes in any area"
    else:
        predicate = f"goes in {area_names(rules, as_names(die.enters))}"
    text = sentence(f"{die_name(rules, name)} {predicate}")
    gone = f"The game has no {die_title(rules, name)}."
    return with_note(Statement(text, (("dice", name),), without_it=gone), die.note)


def leaving_rules(definition: Definition) -> list[Statement]:
    """When dice leave the game."""
    rules = definition.rules
    statements = []
    leaving_with_their_area = 0
    for name, die in rules.dice.items():
        path = ("dice", name, "leaves")
        condition = expression_at(definition, path)
        if condition is None or name in dice_left_out_alone(definition):
            continue
        clause = Speaker(definition).clause(for_any_player(definition, condition))
        text = sentence(f"{die_name(rules, name)} leaves the game once {clause}")
        gone = sentence(f"{die_name(rules, name)} never leaves the game")
        statements.append(Statement(joined(text, AT_THE_SAME_TIME), (path,), without_it=gone))
        if condition == call("is_closed", Node("name", name)) and rules.areas[name].color == die.color:
            leaving_with_their_area += 1

    if len(rules.areas) > 1 and len(statements) == leaving_with_their_area == len(rules.areas):
        text = "As soon as an area is closed, the die of its color leaves the game, even in the middle of a turn."
        return [Statement(text, brief="A closed area's die leaves the game.", parts=tuple(statements))]
    return statements
