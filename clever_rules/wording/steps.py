"""The steps of a turn, a round or the set-up. `picks` and `step_actions` have the steps for entries and actions."""

from collections.abc import Sequence

from ..language.analysis.answer import Answer
from ..language.analysis.picks import can_pool_run_empty
from ..language.analysis.places import die_fields
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Gifts, title_of
from ..language.steps import Placed
from .dice import die_field_rules, going_to, some_dice
from .english import LARGEST_SPELLED, capital, joined, listing, plural, sentence, spelled
from .nouns import gift_name, gift_names, is_cited, one_gift, winning_verb
from .picks import entering_statements, is_pick_for_field, number_of_picks, order_of_players
from .player_conditions import is_personal
from .simplifying import FALSE, call, constant, literal, operation, word
from .statements import Statement, remarks, replaced_by_author
from .step_actions import actions_after_pick, actions_before_pick, actions_without_pick
from .step_context import StepContext, rounds_meeting

_POOL_IS_EMPTY = operation("==", call("count", word("pool")), literal(0))


def numbered_steps(
    definition: Definition, steps: Sequence[Placed], reader: str, is_solo: bool | None = None
) -> list[Statement]:
    """Some steps as the items of a numbered list. `StepContext` explains the `reader` and `is_solo`."""
    items = []
    for context in _earlier_rounds_first([StepContext(definition, placed, reader, is_solo) for placed in steps]):
        items += _items(context)
    return items


def _earlier_rounds_first(steps: list[StepContext]) -> list[StepContext]:
    """A step moves ahead of those that only come up after its last round. No round has both, so no order changes."""
    ordered: list[StepContext] = []
    for step in steps:
        place = len(ordered)
        while place > 0 and ordered[place - 1].rounds().start >= step.rounds().stop:
            place -= 1
        ordered.insert(place, step)
    return ordered


def steps_within(definition: Definition, repeat: Placed) -> list[Placed]:
    return [placed for placed in definition.steps if placed.repeat and placed.repeat.name == repeat.name]


def step_statements(context: StepContext) -> list[Statement]:
    """Everything about a step itself, with the author's title, sentence and note."""
    placed = context.placed
    statements = replaced_by_author(context.definition, placed.path, _generated(context))
    if statements and (placed.step.title or is_cited(context.definition, placed.name)):
        statements[0] = statements[0]._replace(label=capital(title_of(placed.name, placed.step)))
    return statements + remarks(placed.step.note or "")


def with_actions(context: StepContext, statements: list[Statement]) -> list[Statement]:
    """The statements about a step, between those on the actions that come before and after its pick."""
    return [*actions_before_pick(context), *statements, *actions_after_pick(context)]


# A step as items of a list


def _items(context: StepContext) -> list[Statement]:
    statements = step_statements(context)
    under_the_condition = [each for each in _generated(context) if not each.is_about((*context.placed.path, "order"))]
    if context.condition and len(with_actions(context, under_the_condition)) > 1:
        return [_item_under_condition(context, context.condition, statements)]
    is_told_in_stages = is_pick_for_field(context) or context.step.deal
    if len(statements) > 1 and not is_told_in_stages:
        text = joined(*(statement.text for statement in statements))
        statements = [_one_item(text, statements)]
    return with_actions(context, statements)


def _item_under_condition(context: StepContext, condition: Node, statements: list[Statement]) -> Statement:
    """The step as one item that opens with its condition, so that no sentence of it seems to hold without."""
    differs_by_player = not context.is_readers_own and is_personal(context.definition, condition)
    opening = "This step is for a player only" if differs_by_player else "Take this step only"
    when = rounds_meeting(condition) or context.speaker.if_clause(condition)
    unconditional = context.without_condition()
    rest = with_actions(unconditional, step_statements(unconditional))
    text = joined(sentence(f"{opening} {when}"), *(each.text for each in rest))
    return _one_item(text, statements)


def _one_item(text: str, statements: list[Statement]) -> Statement:
    """A text that stands for several statements, and takes over the label of the first."""
    return Statement(
        text,
        brief=joined(*(statement.brief for statement in statements)),
        label=statements[0].label if statements else "",
        parts=tuple(statement._replace(label="") for statement in statements),
    )


# Each kind of step


def _generated(context: StepContext) -> list[Statement]:
    """What a step says if the author has no sentence for it."""
    step = context.step
    if context.placed.passes:
        return _repeat(context)
    if step.enter:
        return entering_statements(context)
    if step.ask and not context.placed.has_pick:
        return actions_without_pick(context)
    brief = context.first_sentence(_main_clause(context))
    text = brief
    if step.ask:
        text = joined(brief, number_of_picks(context), order_of_players(context))
    elif _spares_passive_players(context):
        text = joined(brief, "This never happens to a passive player.")
    if step.after_each_reroll:
        text += " This happens again after each reroll by the active player."
    main = context.statement("main", text, brief)
    return [main._replace(follows_from=(("dice",),)) if step.roll else main, *_deal(context)]


def _spares_passive_players(context: StepContext) -> bool:
    """Whether a step of the turn gives a penalty to the active player alone, in a game where others play too."""
    placed = context.placed
    gives_a_penalty = bool(placed.step.give) and winning_verb(context.rules, placed.step.give) == "take"
    others_play_too = any(other.step.ask in ("others", "everyone") for other in context.definition.steps)
    return gives_a_penalty and placed.part == "turn" and placed.who == "active" and others_play_too


def _main_clause(context: StepContext) -> str:
    step = context.step
    rules = context.rules
    if step.ask and step.roll and step.keep:
        dice = context.with_only("any dice of your choice")
        return f"you may roll again {dice}. The others keep their faces and still count"
    if step.ask and step.roll:
        return "choose which dice to roll, at least one, and roll them. The others are out of play for this turn"
    if step.roll:
        return context.with_only(f"roll {some_dice(context.definition, step.roll)}")
    if step.move:
        dice = "any dice left in the pool" if step.move == "pool" else some_dice(context.definition, step.move)
        return context.with_only(f"move {dice} {going_to(step.to or 'pool')}")
    if step.draw:
        options = [f"the {gift_name(rules, name)}" for name in step.drawn_from or ()]
        things = listing(options, "or" if step.draw == 1 else "and")
        return f"draw {spelled(step.draw)} of these by lot, and every player gets what is drawn: {things}"
    if step.choose:
        options = [one_gift(rules, name) for name in step.choose]
        if step.picks == 1:
            return f"{context.subject_with('choose')} one of these: {listing(options, 'or')}"
        how_many = spelled(step.picks) if isinstance(step.picks, int) else "one or more"
        return f"{context.subject_with('choose')} {how_many} different ones of these: {listing(options)}"
    if step.lose:
        lost = _gifts_with_times(context, step.lose)
        is_one = isinstance(step.lose, str) and step.times is None
        return f"{context.subject_with('lose')} {lost}, {'if' if is_one else 'as far as'} {context.pronoun} have any"
    if context.placed.part == "setup":
        return f"{context.subject_with('start')} with {_gifts_with_times(context, step.give)}"
    return f"{context.subject_with(winning_verb(rules, step.give))} {_gifts_with_times(context, step.give)}"


def _gifts_with_times(context: StepContext, given: Gifts | None) -> str:
    """What is given or lost, with the step's `times`."""
    names = gift_names(context.rules, given)
    times = context.expression("times")
    if times is None or constant(times) == 1:
        return names
    if (count := constant(times)) is not None:
        return gift_names(context.rules, given, times=count)
    rate, amount = _split_off_small_factor(times)
    if thing := context.speaker.counted_thing(amount, is_plural=False):
        return f"{gift_names(context.rules, given, times=rate)} for each {thing.one}"
    return f"{names} as many times as {context.speaker.amount(times)}"


def _split_off_small_factor(amount: Node) -> tuple[int, Node]:
    """3 and `x` for `3 * x`. For any other amount, 1 and the amount."""
    match amount:
        case Node("*", _, (Node("number", int(factor)), rest) | (rest, Node("number", int(factor)))):
            if 0 < factor <= LARGEST_SPELLED:
                return factor, rest
    return 1, amount


def _deal(context: StepContext) -> list[Statement]:
    """How a roll is laid out on the platter and the die fields."""
    deal = context.step.deal
    if not deal:
        return []
    if deal.order == "fallen":
        on_fields = "on the die fields as they have fallen: the one nearest to the platter on field 1, and so on"
        ties = "Of two equal dice, the one nearer to the platter counts as lower."
    else:
        on_fields = "on the die fields in rising order"
        ties = "Among equal dice, let chance decide."
    for_fields = len(context.rules.dice) - deal.platter
    if for_fields == 1:
        on_fields = "on die field 1"

    if for_fields <= 0:
        text = "Put them all on the platter."
    elif deal.platter == 0:
        text = f"Put them all {on_fields}."
    else:
        lowest = "the lowest" if deal.platter == 1 else f"the {spelled(deal.platter)} lowest"
        others = "the other" if for_fields == 1 else "the others"
        text = f"Put {lowest} on the platter, and {others} {on_fields}. {ties}"
    if (left_over := for_fields - die_fields(context.definition)) > 0:
        text += f" The last field takes {spelled(left_over + 1, 'die')}."
    causes = (("dice",), *die_field_rules(context.definition))
    return [context.statement("deal", text)._replace(follows_from=causes, without_it="The dice are not laid out.")]


def _repeat(context: StepContext) -> list[Statement]:
    """How often a repeat's steps are taken. They follow as a list of their own."""
    rolls_dice = any(inner.step.roll for inner in steps_within(context.definition, context.placed))
    noun = "roll" if rolls_dice else "go"
    passes = context.placed.passes
    until = _early_end(context)
    count = f"up to {spelled(passes, noun)}" if until else spelled(passes, noun)
    if how_many := context.expression("repeat"):
        count = f"{'at most ' if until else ''}this many {plural(noun)}: {context.speaker.amount(how_many)}"
    extra_rolls = [
        one_gift(context.rules, name) for name, action in context.rules.actions.items() if action.does == "extra_roll"
    ]
    one_more = f", and one more if you use {listing(extra_rolls, 'or')}" if extra_rolls else ""
    text = context.first_sentence(f"you have {count}{one_more}")
    statements = [
        context.statement("repeat", text, brief=text)._replace(follows_from=die_field_rules(context.definition))
    ]
    if until:
        speaker = context.speaker
        if speaker.claim(until) and "roll" not in until.words():
            text = f"Your {plural(noun)} end early if {speaker.clause(until)} when the next is due."
        else:
            text = f"At the end of each {noun}, stop early {speaker.if_clause(until)}."
        statements.append(context.statement("until", text)._replace(without_it=f"Your {plural(noun)} never end early."))
    return statements + remarks(f"For each {noun}, go through these steps:")


def _early_end(context: StepContext) -> Node | None:
    """The condition that ends a repeat before its last pass, if that can happen."""
    until = context.expression("until")
    if context.placed.passes == 1 or until == FALSE:
        return None
    if until == _POOL_IS_EMPTY and can_pool_run_empty(context.definition, context.placed) is Answer.NO:
        return None
    return until
