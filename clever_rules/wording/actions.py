"""An action's chapter: when it can be used, on which terms, and its row. `action_effects` says what it does."""

from ..language.analysis.gifts import takers
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Action, Rules, as_names, is_ability, is_only_a_price, is_only_bought, spaces_of, title_of
from ..language.steps import Placed, usage
from .action_effects import action_command, action_details, face_range
from .comparisons import DIE
from .conditions import ABOUT_A_DIE, Speaker
from .english import capital, joined, listing, plural, sentence, spelled, times
from .faces import face_name
from .nouns import (
    ROLE_PHRASES,
    TIMES_OUTSIDE_THE_TURN,
    gift_name,
    gift_names,
    is_prize,
    one_gift,
    source_names,
    step_name,
    winning_verb,
)
from .simplifying import FALSE, TRUE, expression_at, for_player_count
from .statements import Chapter, Passage, Statement, remarks, replaced_by_author


def action_chapter(definition: Definition, name: str) -> Chapter:
    action = definition.rules.actions[name]
    if is_only_a_price(action):
        how_to_use = [_what_it_pays_for(definition, name)]
    else:
        how_to_use = _rules_of_use(definition, name) + remarks(*action_details(definition, name))
    passages = [
        Passage("prose", replaced_by_author(definition, ("actions", name), how_to_use)),
        Passage("prose", _supply(definition.rules, name) + limits(definition.rules, name)),
    ]
    return Chapter("action", capital(title_of(name, action)), passages, name, action.note)


def _what_it_pays_for(definition: Definition, name: str) -> Statement:
    rules = definition.rules
    uses = []
    for taker in takers(definition):
        if name in taker.names and taker.cause == "wild":
            uses.append(f"to use a die that shows {face_name(rules, str(taker.path[1]))}")
        elif name in taker.names and taker.path[0] == "actions":
            uses.append(f"to pay for {one_gift(rules, str(taker.path[1]))}")
    purpose = (
        f"You spend {plural(gift_name(rules, name))} {listing(uses, 'or')}" if uses else "It does nothing by itself"
    )
    text = f"{purpose}. For each one that you spend, cross out a space in its row."
    return Statement(text, (("actions", name, "does"), ("actions", name)), brief=f"{purpose}.")


def limits(rules: Rules, name: str) -> list[Statement]:
    """How often an action may be used in a turn and in a round, whatever a player has of it."""
    action = rules.actions[name]
    statements = []
    for period, most in (("turn", action.most_per_turn), ("round", action.most_per_round)):
        if most:
            if is_ability(action):
                text = f"You may use it at most {times(most)} in a {period}."
            else:
                text = f"You may spend at most {spelled(most, gift_name(rules, name))} in a {period}."
            gone = f"There is no limit to how often you use it in a {period}, as long as you have the means."
            statements.append(Statement(text, (("actions", name, f"most_per_{period}"),), brief=text, without_it=gone))
    return statements


def _rules_of_use(definition: Definition, name: str) -> list[Statement]:
    rules = definition.rules
    action = rules.actions[name]
    path = ("actions", name)
    occasions = _occasions(definition, name)
    command = action_command(definition, name)
    is_a_trade = action.does is None and action.costs is not None
    if is_a_trade:
        command = f"give up {gift_names(rules, action.costs)} to {command}"
    if len(occasions) > 1:
        text = f"{sentence(command)} You may do this {'; or '.join(occasions)}."
    else:
        text = sentence(", ".join([*occasions, command]))
    statements = [Statement(text, ((*path, "does"), path), brief=text)]
    if text := action_condition(definition, name):
        gone = "Its use is not tied to a condition."
        statements.append(Statement(text, ((*path, "if"),), brief=text, without_it=gone))
    if action.costs and not is_a_trade:
        text = f"To use it, give up {gift_names(rules, action.costs)}. If you cannot, you cannot use it."
        statements.append(
            Statement(text, ((*path, "costs"),), brief=text, without_it="You give up nothing else for it.")
        )
    if action.give and action.does:
        text = f"Each time that you use it, you {winning_verb(rules, action.give)} {gift_names(rules, action.give)}."
        gone = "You get nothing for using it."
        statements.append(Statement(text, ((*path, "give"),), brief=text, gives=as_names(action.give), without_it=gone))
    if action.does == "change_number":
        if action.stacks:
            text = "You may use several on one die, one after the other."
        else:
            text = "You can use only one of these on a die."
        statements.append(Statement(text, ((*path, "stacks"),)))
    return statements


def action_condition(definition: Definition, action: str) -> str:
    """An action's `if` as a full sentence in plain text. Empty if it has none."""
    condition = expression_at(definition, ("actions", action, "if"))
    if condition is None:
        return ""
    match condition:
        case Node("is", _, dice):
            return f"It works only on {source_names(definition.rules, (die.value for die in dice))}."
        case Node("not", _, (Node("is", _, dice),)):
            return f"It does not work on {source_names(definition.rules, (die.value for die in dice))}."
    if for_player_count(condition, is_solo=False) == FALSE and for_player_count(condition, is_solo=True) == TRUE:
        return "It works only in a solo game."
    speaker = Speaker(definition, nouns=ABOUT_A_DIE)
    split = speaker.split_clause(condition)
    if split and split.subject == DIE:
        return f"It works only on {speaker.dice_that(condition, 'a die', DIE)}."
    return f"It works only {speaker.opening_clause(condition)}."


# When it is used


def _occasions(definition: Definition, name: str) -> list[str]:
    """When an action is used, for each role in which it is. Empty where that goes without saying."""
    action = definition.rules.actions[name]
    step_names = definition.usage(name).when
    steps = [placed for placed in definition.steps if placed.name in step_names]
    is_usual = step_names == usage(action.model_copy(update={"when": None}), definition.steps).when
    if action.does == "change_number":
        return [] if is_usual else [f"in {listing((step_name(definition, step) for step in step_names), 'or')}"]
    if action.does == "extra_die" and is_usual and {placed.who for placed in steps} == {"active", "others"}:
        return ["at the end of your part of a turn, active or passive"]

    moments_by_role: dict[str, list[str]] = {}
    for placed in steps:
        role = ROLE_PHRASES.get(placed.who, "") if placed.part == "turn" else ""
        moments_by_role.setdefault(role, []).append(_moment(definition, placed, action))
    occasions = []
    for role, moments in moments_by_role.items():
        any_of_them = listing(dict.fromkeys(moments), "or")
        occasions.append(f"{role}, {any_of_them}" if role else any_of_them)
    return occasions


def _moment(definition: Definition, placed: Placed, action: Action) -> str:
    """When an action is used in one step, as in "between two rolls"."""
    if placed.part != "turn":
        return TIMES_OUTSIDE_THE_TURN[placed.part]
    if placed.has_pick:
        pick = "you make your entry" if _is_only_entry(definition, placed) else step_name(definition, placed.name)
        return f"after {pick}" if action.does == "extra_die" else f"before {pick}"
    if placed.repeat:
        return "after your last roll" if action.does == "extra_roll" else "between two rolls"
    if placed.step.title:
        return f"in {step_name(definition, placed.name)}"
    earlier_steps = definition.steps[: definition.steps.index(placed)]
    landmarks = [earlier for earlier in earlier_steps if _is_landmark(earlier)]
    return f"after {step_name(definition, landmarks[-1].name)}" if landmarks else "at the start of the turn"


def _is_only_entry(definition: Definition, placed: Placed) -> bool:
    """Whether a step is the only one in which the active player, or else a passive one, makes an entry."""
    entering = [other for other in definition.steps if other.has_pick and other.step.enter and other.who == placed.who]
    return entering == [placed] and placed.who in ROLE_PHRASES


def _is_landmark(placed: Placed) -> bool:
    """Whether players would tell the time within a turn by a step."""
    is_noticeable = placed.has_pick or placed.passes or placed.step.roll
    return placed.part == "turn" and not placed.repeat and bool(is_noticeable)


# How many a player has


def allowance(action: Action) -> str:
    """How often an ability can be used."""
    if is_only_bought(action):
        return "whenever you pay for it"
    count = action.per_turn or action.per_round or 0
    often = "once" if count == 1 else f"up to {times(count)}"
    return f"{often} in each {'turn' if action.per_turn else 'round'}"


def _supply(rules: Rules, name: str) -> list[Statement]:
    """An action's row, or how often an ability can be used."""
    action = rules.actions[name]
    path = ("actions", name)
    paths = ((*path, "spaces"), (*path, "per_turn"), (*path, "per_round"))
    if is_ability(action):
        is_free = not action.costs and all(is_prize(rules, gift) for gift in as_names(action.give))
        opening = "It costs nothing, and you" if is_free else "You"
        text = f"{opening} may use it {allowance(action)}."
        if is_only_bought(action):
            return [Statement("It has no row, and you need not win it first.", paths)]
        return [Statement(text, paths, brief=text)]
    statements = [Statement(_row(rules, action), paths)]
    if action.last_space:
        text = f"Circling the last space wins {gift_names(rules, action.last_space)}."
        gone = "Circling the last space wins nothing."
        statements.append(Statement(text, ((*path, "last_space"),), gives=as_names(action.last_space), without_it=gone))
    return statements


def _row(rules: Rules, action: Action) -> str:
    spaces = spaces_of(action)
    length = f"Its row has {spelled(len(spaces), 'space')}."
    shows_numbers = any(spaces)
    if not shows_numbers:
        return length
    blanks = f"A ? gives any number {face_range(rules)}." if None in spaces else ""
    return joined(
        length,
        f"They show {listing(space or '?' for space in spaces)} in that order.",
        "A space with a number gives only that number.",
        blanks,
        "Spend the leftmost circled space that gives the number you want.",
    )
