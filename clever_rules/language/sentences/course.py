"""The course of a game: set-up, rounds, the turn, solo play and the end."""

from itertools import groupby

from ..definition import Definition
from ..expressions import Node
from ..model import Rules, gifts, title_of
from .clauses import Speaker
from .english import capital, counted, joined, listing, plural, runs, sentence, spelled
from .names import area_names, die_name, die_title, gift_name, gift_names
from .statements import Chapter, Passage, Statement
from .trees import tree

_PLACES = {"platter": "the platter", "fields": "the die fields", "anywhere": "the platter or the die fields"}
_AFTER_PASSIVE = "Afterwards, even if you took no die"


def overview(rules: Rules) -> Chapter:
    most = len(rules.rounds.by_players)
    players = "one player" if most == 1 else f"{runs(range(1, most + 1), 'or')} players"
    idea = joined(
        "Roll the dice, pick the best of them and enter them on your score sheet.",
        "Each of its areas has its own rules and its own way to score." * (len(rules.areas) > 1),
        "Well-placed entries win bonuses, and one bonus can set off the next."
        * any(area.rewards for area in rules.areas.values()),
        "The highest total wins." if most > 1 else "Aim for the highest total.",
    )
    said = [Statement(f"This is a dice game for {players}."), Statement(idea)]
    return Chapter("overview", "Overview", [Passage("prose", said)])


def set_up(rules: Rules) -> Chapter:
    names = listing(title_of(name, die) for name, die in rules.dice.items())
    start = "Give each player a score sheet and a pen, and choose who starts."
    dice = f"You need {spelled(len(rules.dice), 'die')} with the faces {runs(range(1, rules.faces + 1))}: {names}."
    said = [
        Statement(start if rules.rounds.by_players[1:] else "Take a score sheet and a pen."),
        Statement(dice, (("faces",),)),
    ]
    each = {name: _die_rule(rules, name) for name in rules.dice}
    plain = [name for name, die in rules.dice.items() if die.enters == [name] and not die.note]
    plain = [name for name in plain if rules.dice[name].color == rules.areas[name].color]
    said += [rule for name, rule in each.items() if name not in plain]
    if plain:
        which = "Each die" if len(plain) == len(rules.dice) else "Each of the other dice"
        said.append(Statement(f"{which} goes in the area of its own color.", parts=tuple(each[name] for name in plain)))
    places = (
        "Make room for the three places where dice lie: the pool, for dice that are still to be rolled; "
        f"{spelled(rules.turn.rolls, 'die field')}, for the active player's picks; and the platter, for dice that "
        "are set aside."
    )
    return Chapter("set-up", "Set-up", [Passage("list", [*said, Statement(places)])])


def _die_rule(rules: Rules, name: str) -> Statement:
    die = rules.dice[name]
    goes = "is wild: it goes in any area" if die.enters == "any" else f"goes in {area_names(rules, die.enters)}"
    return Statement(
        joined(sentence(f"{die_name(rules, name)} {goes}"), die.note or ""),
        (("dice", name),),
        thing=die_title(rules, name),
    )


def rounds(rules: Rules) -> Chapter:
    by_players = rules.rounds.by_players
    lengths = []
    for count, alike in groupby(enumerate(by_players, 1), key=lambda pair: pair[1]):
        players = [number for number, _ in alike]
        lengths.append(f"{counted(count, 'round')} with {runs(players, 'or')} player{'s' * (players != [1])}")
    length = f"The game lasts {listing(lengths) if lengths[1:] else counted(by_players[0], 'round')}."
    said = [Statement(length, (("rounds", "by_players"),), length)]
    if by_players[1:]:
        text = "In each round, the players take one turn each, always in the same order."
        roles = "On your own turn you are the active player, and on the others you are passive."
        said.append(Statement(f"{text} {roles}"))
    won = [
        Statement(
            f"Round {number} starts with {names}.",
            (("rounds", "bonuses", number - 1),),
            row=(str(number), capital(names)),
            gives=gifts(given),
        )
        for number, given in enumerate(rules.rounds.bonuses, 1)
        if given and (names := gift_names(rules, given))
    ]
    opening = "At the start of these rounds, before any dice are rolled, every player wins a round bonus:"
    passages = [
        Passage("prose", said),
        Passage("prose", [Statement(opening)] if won else []),
        Passage("table", won, head=("Round", "Round bonus")),
    ]
    return Chapter("rounds", "Rounds and round bonuses", passages)


def active_turn(definition: Definition) -> Chapter:
    rules, rolls = definition.rules, definition.rules.turn.rolls
    leaving = tree(definition, ("turn", "to_platter")) or Node("truth", False)
    sweep = f"Move to the platter {Speaker(definition).dice(leaving, 'every die in the pool')}."
    if leaving == Node("truth", False):
        sweep = "The other dice stay in the pool."
    field = "the die field" if rolls == 1 else "the die field of this roll: field 1 for the first roll, and so on"
    steps = [
        Statement("Roll the dice in the pool."),
        Statement(f"Pick one die that you can enter, and put it on {field}."),
        Statement(sweep, (("turn", "to_platter"),), sweep),
        Statement("Enter your pick on your sheet, and then any bonuses that it wins."),
    ]
    count = "one roll" if rolls == 1 else f"up to {spelled(rolls, 'roll')}"
    opening = f"As the active player, you start with all the dice in the pool and have {count}. For each roll:"
    end = "Your rolls end early if the pool is empty. " * (rolls > 1)
    after = [
        Statement("If you cannot or do not want to pick a die, pass. The roll is used up, and no dice move."),
        Statement(f"{end}After your last roll, move any dice left in the pool to the platter."),
    ]
    after += _extra_dice(rules, "To finish")
    brief = f"As the active player, you have {count}, and pick and enter one die from each."
    passages = [
        Passage("prose", [Statement(opening, (("turn", "rolls"),), brief)]),
        Passage("steps", steps),
        Passage("prose", after[:1]),
        Passage("prose", after[1:]),
    ]
    return Chapter("turn", "Your turn", passages)


def passive_turn(rules: Rules) -> Chapter:
    passive = rules.turn.passive
    text = (
        f"When the active player has finished, every other player may enter {_picks(rules)}. They all choose at the "
        "same time. The dice stay where they are, so several players may use the same one."
    )
    picks = [Statement(text, (("turn", "passive"),), f"As a passive player, you may enter {_picks(rules)}.")]
    said = [
        Statement(_fallback(rules, passive.otherwise), (("turn", "passive", "otherwise"),)),
        *_extra_dice(rules, _AFTER_PASSIVE),
    ]
    return Chapter("passive", "On another player's turn", [Passage("prose", picks), Passage("prose", said)])


def _extra_dice(rules: Rules, when: str) -> list[Statement]:
    names = [plural(gift_name(rules, name)) for name, action in rules.actions.items() if action.does == "extra_die"]
    return [Statement(f"{when}, you may spend {listing(names)}.")] if names else []


def _picks(rules: Rules) -> str:
    passive = rules.turn.passive
    dice = "one die" if passive.picks == 1 else f"up to {spelled(passive.picks)} different dice"
    return f"{dice} from {_PLACES[passive.source]}"


def _fallback(rules: Rules, otherwise: str) -> str:
    source = _PLACES[rules.turn.passive.source]
    if otherwise == "nothing":
        return f"If you cannot enter any die from {source}, you get none."
    unaided = " without spending an action" * any(action.does == "change_number" for action in rules.actions.values())
    return (
        f"If you cannot enter any die from {source}{unaided}, you may use one from {_PLACES[otherwise]} instead. "
        "You may not do this merely because you like that die better."
    )


def solo(rules: Rules) -> Chapter:
    lowest, rest = rules.turn.solo.platter, len(rules.dice) - rules.turn.solo.platter
    fields = "on the die fields in rising order"
    if rest > rules.turn.rolls:
        fields += ", with any that are left over beside the last field"
    if rest <= 0:
        lay = "Put them all on the platter."
    elif lowest == 0:
        lay = f"Put them all {fields}."
    else:
        low = "the lowest" if lowest == 1 else f"the {spelled(lowest)} lowest"
        lay = f"Put {low} on the platter, and the {'other' if rest == 1 else 'others'} {fields}."
    steps = [
        Statement("Roll all the dice once."),
        Statement(f"{lay} Among equal dice, let chance decide.", (("turn", "solo"),)),
        Statement(f"Enter {_picks(rules)}, or pass."),
    ]
    length = counted(rules.rounds.by_players[0], "round")
    opening = f"Play {length}. In each, take your turn as the active player, and then a passive turn:"
    otherwise = _fallback(rules, rules.turn.solo.otherwise or rules.turn.passive.otherwise)
    passages = [
        Passage("prose", [Statement(opening)]),
        Passage("steps", steps),
        Passage("prose", [Statement(otherwise, (("turn", "solo", "otherwise"),)), *_extra_dice(rules, _AFTER_PASSIVE)]),
    ]
    return Chapter("solo", "Playing solo", passages)
