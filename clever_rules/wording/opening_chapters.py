"""The chapters before the turn: the overview, the set-up and the rounds."""

from itertools import groupby

from ..language.analysis.places import die_fields, has_platter
from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Rules, as_names, has_fixed_rounds, is_only_a_price, rounds_of
from ..language.topics import Topic
from .conditions import Speaker
from .dice import die_field_rules, has_places
from .dice_rules import dice_rules
from .ending import ends_of_solo_game
from .english import capital, counted, joined, listing, runs, sentence, spelled
from .nouns import gift_names
from .player_conditions import is_personal
from .simplifying import call, expression_at, word
from .statements import Chapter, Passage, Statement, remarks
from .step_context import ANY_READER, rounds_meeting
from .steps import numbered_steps

_ROUNDS_BY_PARITY = {call("is_even", word("round")): "even", call("is_odd", word("round")): "odd"}


def _most_players(rules: Rules) -> int:
    return len(rounds_of(rules))


def _steps_of(definition: Definition, part: str) -> list[Statement]:
    """The steps of one part of the game outside the turn."""
    return numbered_steps(definition, [placed for placed in definition.steps if placed.part == part], ANY_READER)


def overview_chapter(rules: Rules) -> Chapter:
    most = _most_players(rules)
    players = "one player" if most == 1 else f"{runs(range(1, most + 1), 'or')} players"
    picking = ", pick the best of them" if any(die.enters for die in rules.dice.values()) else ""
    idea = [f"Roll the dice{picking} and enter them on your score sheet."]
    if any(bonus.enters for bonus in rules.bonuses.values()):
        idea.append("Well-placed entries win bonuses, and one bonus can set off the next.")
    if any(action.spaces and not is_only_a_price(action) for action in rules.actions.values()):
        idea.append("You also win actions, which you keep until you need them.")
    idea.append("The highest total wins." if most > 1 else "Aim for the highest total.")
    statements = [
        Statement(f"This is a dice game for {players}.", (("players",), ("rounds", "by_players"))),
        *remarks(*idea),
    ]
    return Chapter("overview", "Overview", [Passage("prose", statements)])


def set_up_chapter(definition: Definition) -> Chapter:
    if _most_players(definition.rules) > 1:
        statements = remarks("Give each player a score sheet and a pen, and choose who starts.")
    else:
        statements = remarks("Take a score sheet and a pen.")
    if reading_seats := tuple(path for path, node in definition.expressions.items() if "seat" in node.words()):
        text = "The starting player has the seat number 1, the next player 2, and so on."
        statements.append(Statement(text, (("seat_numbers",),), follows_from=reading_seats))
    statements += dice_rules(definition)
    if has_places(definition) or any("pool" in node.words() for node in definition.expressions.values()):
        statements.append(Statement(_places_for_dice(definition), parts=_die_fields(definition)))
    statements += _steps_of(definition, "setup")
    return Chapter("set-up", "Set-up", [Passage("list", statements)])


def _die_fields(definition: Definition) -> tuple[Statement, ...]:
    """How many die fields there are, for a variant that changes it."""
    count = die_fields(definition)
    if count == 0:
        return ()
    text = f"There {'is' if count == 1 else 'are'} {spelled(count, 'die field')}."
    filling = [(*placed.path, key) for placed in definition.steps for key in ("to", "deal")]
    causes = (*die_field_rules(definition), *filling)
    return (Statement(text, (("die_fields",),), follows_from=causes, without_it="There are no die fields."),)


def _places_for_dice(definition: Definition) -> str:
    places = ["the pool, for dice that are still to be rolled"]
    if fields := die_fields(definition):
        places.append(f"{spelled(fields, 'die field')}, for the active player's picks")
    if has_platter(definition):
        places.append("the platter, for dice that are set aside")
    if len(places) == 1:
        return "The dice that are in play are called the pool."
    *earlier, last = places
    return f"Make room for the {spelled(len(places))} places where dice lie: {'; '.join(earlier)}; and {last}."


def rounds_chapter(definition: Definition) -> Chapter:
    bonuses = _round_bonuses(definition.rules)
    first_steps = _steps_of(definition, "round_start")
    last_steps = _steps_of(definition, "round_end")
    has_rounds = bool(bonuses or first_steps or last_steps) or _counts_rounds(definition)
    if bonuses:
        title = "Rounds and round bonuses"
        lead_in = remarks("At the start of these rounds, before any dice are rolled, every player wins a round bonus:")
        start_title = "At the start of each round, after its bonus"
    else:
        title = "Rounds" if has_rounds else "Taking turns"
        lead_in = []
        start_title = "At the start of each round"
    passages = [
        Passage("prose", [_length(definition), *_turn_order(definition, has_rounds)]),
        Passage("prose", lead_in),
        Passage("table", bonuses, head=("Round", "Round bonus")),
        Passage("list", first_steps, start_title),
        Passage("list", last_steps, "At the end of each round"),
    ]
    return Chapter("rounds", title, passages)


def _round_bonuses(rules: Rules) -> list[Statement]:
    statements = []
    for index, given in enumerate(rules.rounds.bonuses):
        if not given or index >= max(rounds_of(rules)):
            continue
        number = index + 1
        names = gift_names(rules, given)
        statement = Statement(
            f"Round {number} starts with {names}.",
            rule=(("rounds", "bonuses", index),),
            row=(str(number), capital(names)),
            gives=as_names(given),
            without_it=f"Round {number} starts without a bonus.",
        )
        statements.append(statement)
    return statements


def _counts_rounds(definition: Definition) -> bool:
    """Whether some rule goes by rounds, so that players have to know of them."""
    rules = definition.rules
    return (
        has_fixed_rounds(rules)
        or rules.rounds.backwards is not None
        or rules.rounds.first_player is not None
        or Topic.ROUND in topics_of(*definition.expressions.values())
        or any(action.per_round or action.most_per_round for action in rules.actions.values())
        or any(counter.lasts == "round" for counter in rules.counters.values())
        or any(getattr(end, "after", None) == "round" for end in rules.ends.values())
    )


def _length(definition: Definition) -> Statement:
    rules = definition.rules
    paths = (("rounds", "by_players"), ("rounds", "count"))
    if not has_fixed_rounds(rules):
        game = "A game of several players" if ends_of_solo_game(definition) else "The game"
        return Statement(f"{game} has no fixed length.", paths)
    rounds_by_players = dict(enumerate(rounds_of(rules), start=1))
    lengths = []
    for rounds, alike in groupby(rounds_by_players, key=rounds_by_players.__getitem__):
        player_counts = list(alike)
        noun = "player" if player_counts == [1] else "players"
        lengths.append(f"{counted(rounds, 'round')} with {runs(player_counts, 'or')} {noun}")
    length = listing(lengths) if len(lengths) > 1 else counted(rounds_by_players[1], "round")
    text = f"The game lasts {length}."
    return Statement(text, paths, brief=text)


def _turn_order(definition: Definition, has_rounds: bool) -> list[Statement]:
    rules = definition.rules
    if _most_players(rules) == 1:
        return []
    has_fixed_order = rules.rounds.backwards is None and rules.rounds.first_player is None
    always = ", always in the same order" if has_fixed_order else ", in seat order"
    if rules.rounds.turns == "one":
        order = f"The players take turns{always}. Each turn is one round."
    elif has_rounds:
        order = f"In each round, the players take one turn each{always}."
    else:
        order = f"The players take turns{always}."
    others_take_part = any(placed.part == "turn" and placed.who != "active" for placed in definition.steps)
    passive = ", and on the others you are passive" if others_take_part else ""
    return [
        Statement(order, (("rounds", "turns"),)),
        *_changes_of_order(definition),
        Statement(f"On your own turn you are the active player{passive}."),
    ]


def _changes_of_order(definition: Definition) -> list[Statement]:
    """When a round runs backwards, and who starts it."""
    statements = []
    if backwards := expression_at(definition, ("rounds", "backwards")):
        speaker = Speaker(definition).for_others()
        if backwards in _ROUNDS_BY_PARITY:
            when = f"in every {_ROUNDS_BY_PARITY[backwards]} round"
        elif is_personal(definition, backwards):
            when = f"look at the player who would start the round: {speaker.if_clause(backwards)}"
        else:
            when = rounds_meeting(backwards) or speaker.if_clause(backwards)
        text = sentence(f"{when}, play goes the other way round, from the last player in the seat order to the first")
        gone = "Every round goes in seat order."
        statements.append(Statement(text, (("rounds", "backwards"),), brief=text, without_it=gone))
    if starting := expression_at(definition, ("rounds", "first_player")):
        who = Speaker(definition).players_who("everyone", starting, is_plural=False).one
        brief = f"Each round is started by the {who}."
        several = "Of several such players, the first in seat order starts, counting from the one whose turn it is."
        nobody = "" if _is_true_of_somebody(starting) else "If there is no such player, the order stays."
        text = joined(brief, several, nobody)
        gone = "No rule changes who starts a round."
        statements.append(Statement(text, (("rounds", "first_player"),), brief=brief, without_it=gone))
    return statements


def _is_true_of_somebody(condition: Node) -> bool:
    """Whether a condition asks for the most or the least of something, which some player always has."""
    match condition:
        case Node("each", "<=" | ">=", (own_amount, Node(_, _, (others_amount, *_)))):
            return own_amount == others_amount
    return False
