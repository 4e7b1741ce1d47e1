"""The course of a game: set-up, rounds, the turn, solo play and the end."""

from itertools import groupby

from ..definition import Definition
from ..expressions import Node
from ..model import Rules, title_of
from .clauses import Speaker
from .english import capital, counted, joined, listing, plural, runs, sentence, spelled
from .names import area_names, die_name, gift_name, gift_names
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
    said = [Statement("players", f"This is a dice game for {players}."), Statement("idea", idea)]
    return Chapter("overview", "Overview", [Passage("prose", said)])


def set_up(rules: Rules) -> Chapter:
    names = listing(title_of(name, die) for name, die in rules.dice.items())
    start = "Give each player a score sheet and a pen, and choose who starts."
    dice = f"You need {spelled(len(rules.dice), 'die')} with the faces {runs(range(1, rules.faces + 1))}: {names}."
    said = [
        Statement("sheets", start if rules.rounds.by_players[1:] else "Take a score sheet and a pen."),
        Statement("dice", dice),
    ]
    plain = [name for name, die in rules.dice.items() if die.enters == [name] and not die.note]
    plain = [name for name in plain if rules.dice[name].title == rules.areas[name].title]
    for name, die in rules.dice.items():
        if name not in plain:
            goes = "is wild: it goes in any area" if die.enters == "any" else f"goes in {area_names(rules, die.enters)}"
            said.append(Statement(f"die {name}", joined(sentence(f"{die_name(rules, name)} {goes}"), die.note or "")))
    if plain:
        which = "Each die" if len(plain) == len(rules.dice) else "Each other die"
        said.append(Statement("plain dice", f"{which} goes in the area of the same name."))
    places = (
        "Make room for the three places where dice lie: the pool, for dice that are still to be rolled; "
        f"{spelled(rules.turn.rolls, 'die field')}, for the active player's picks; and the platter, for dice that "
        "are set aside."
    )
    colors = [
        Statement(f"color {name}", sentence(f"{die_name(rules, name)} has the color {die.color}"))
        for name, die in rules.dice.items()
    ]
    return Chapter(
        "set-up", "Set-up", [Passage("list", [*said, Statement("places", places)]), Passage("pictured", colors)]
    )


def rounds(rules: Rules) -> Chapter:
    by_players = rules.rounds.by_players
    lengths = []
    for count, alike in groupby(enumerate(by_players, 1), key=lambda pair: pair[1]):
        players = [number for number, _ in alike]
        lengths.append(f"{counted(count, 'round')} with {runs(players, 'or')} player{'s' * (players != [1])}")
    length = f"The game lasts {listing(lengths) if lengths[1:] else counted(by_players[0], 'round')}."
    said = [Statement("length", length, length)]
    if by_players[1:]:
        text = "In each round, the players take one turn each, always in the same order."
        roles = "On your own turn you are the active player, and on the others you are passive."
        said.append(Statement("order", f"{text} {roles}"))
    won = [
        Statement(f"round {number}", f"Round {number} starts with {names}.", row=(str(number), capital(names)))
        for number, given in enumerate(rules.rounds.bonuses, 1)
        if given and (names := gift_names(rules, given))
    ]
    opening = "At the start of these rounds, before any dice are rolled, every player wins a round bonus:"
    passages = [
        Passage("prose", said),
        Passage("prose", [Statement("round bonuses", opening)] if won else []),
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
        Statement("roll", "Roll the dice in the pool."),
        Statement("pick", f"Pick one die that you can enter, and put it on {field}."),
        Statement("sweep", sweep, sweep),
        Statement("enter", "Enter your pick on your sheet, and then any bonuses that it wins."),
    ]
    count = "one roll" if rolls == 1 else f"up to {spelled(rolls, 'roll')}"
    opening = f"As the active player, you start with all the dice in the pool and have {count}. For each roll:"
    end = "Your rolls end early if the pool is empty. " * (rolls > 1)
    after = [
        Statement("pass", "If you cannot or do not want to pick a die, pass. The roll is used up, and no dice move."),
        Statement("end", f"{end}After your last roll, move any dice left in the pool to the platter."),
    ]
    after += _extra_dice(rules, "To finish")
    brief = f"As the active player, you have {count}, and pick and enter one die from each."
    passages = [
        Passage("prose", [Statement("rolls", opening, brief)]),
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
    picks = [Statement("picks", text, f"As a passive player, you may enter {_picks(rules)}.")]
    said = [Statement("otherwise", _fallback(rules, passive.otherwise)), *_extra_dice(rules, _AFTER_PASSIVE)]
    return Chapter("passive", "On another player's turn", [Passage("prose", picks), Passage("prose", said)])


def _extra_dice(rules: Rules, when: str) -> list[Statement]:
    names = [plural(gift_name(rules, name)) for name, action in rules.actions.items() if action.does == "extra_die"]
    return [Statement("extra dice", f"{when}, you may spend {listing(names)}.")] if names else []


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
        Statement("roll", "Roll all the dice once."),
        Statement("lay", f"{lay} Among equal dice, let chance decide."),
        Statement("pick", f"Enter {_picks(rules)}, or pass."),
    ]
    length = counted(rules.rounds.by_players[0], "round")
    opening = f"Play {length}. In each, take your turn as the active player, and then a passive turn:"
    otherwise = _fallback(rules, rules.turn.solo.otherwise or rules.turn.passive.otherwise)
    passages = [
        Passage("prose", [Statement("rounds", opening)]),
        Passage("steps", steps),
        Passage("prose", [Statement("otherwise", otherwise), *_extra_dice(rules, _AFTER_PASSIVE)]),
    ]
    return Chapter("solo", "Playing solo", passages)


def ending(definition: Definition) -> Chapter:
    rules, speaker = definition.rules, Speaker(definition)
    parts = [
        Statement("areas", "Add the scores of all your areas." if len(rules.areas) > 1 else "Take your area's score.")
    ]
    for name in rules.bonuses:
        if worth := tree(definition, ("bonuses", name, "scores")):
            text = f"Each {gift_name(rules, name)} scores {speaker.points(worth)}."
            parts.append(Statement(f"bonus {name}", text, text))
    for name, extra in rules.extras.items():
        condition, points = tree(definition, ("extras", name, "if")), tree(definition, ("extras", name, "points"))
        deed = f"score {speaker.points(points or Node('number', 0))}"
        text = sentence(f"{speaker.when(condition)}, {deed}" if condition else deed)
        parts.append(Statement(f"extra {name}", joined(text, extra.note or ""), text, capital(title_of(name, extra))))
    measures = [speaker.amount(node) for name in rules.tie_breaks if (node := tree(definition, ("tie_breaks", name)))]
    ties = "If players tie, they share the win."
    if measures:
        ties = f"Break a tie by {', then by '.join(measures)}, where higher is better. After that, the win is shared."
    opening = "The game ends when the last turn of the last round is over, passive picks included. Work out your total:"
    passages = [
        Passage("prose", [Statement("end", opening)]),
        Passage("list", parts),
        Passage("prose", [Statement("ties", f"The highest total wins. {ties}")] if rules.rounds.by_players[1:] else []),
        Passage("prose", [Statement("ratings", "In a solo game, see how you did:")] if rules.ratings else []),
        Passage("table", _ratings(rules), head=("Total", "Rating")),
    ]
    return Chapter("end", "The end of the game", passages)


def _ratings(rules: Rules) -> list[Statement]:
    bounds, said = sorted(rules.ratings), []
    for low, above in zip(bounds, [*bounds[1:], None], strict=False):
        if low == bounds[0]:
            totals = "any size" if above is None else f"less than {above}"
        else:
            totals = f"{low} or more" if above is None else str(low) if above == low + 1 else f"{low} to {above - 1}"
        label = rules.ratings[low]
        said.append(
            Statement(f"rating {label}", f"A solo total of {totals} is rated “{label}”.", row=(capital(totals), label))
        )
    return said
