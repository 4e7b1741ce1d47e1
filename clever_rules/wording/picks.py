"""The steps in which players enter dice or sums."""

from ..language.analysis.picks import has_room_for_any_number
from ..language.analysis.places import die_fields
from ..language.model import as_names
from .dice import going_to, has_places, means_all_dice, some_dice, taken_from
from .english import capital, joined, sentence, spelled
from .simplifying import FALSE
from .statements import Statement
from .step_context import StepContext
from .sums import has_own_sentence, sum_entries, sum_rule


def entering_statements(context: StepContext) -> list[Statement]:
    """All that a step with `enter` says."""
    return _pick_for_field(context) if is_pick_for_field(context) else _entry(context)


def is_pick_for_field(context: StepContext) -> bool:
    """Whether the reader picks one die for a die field. That is told in stages: pick, clear the pool, and enter."""
    step = context.step
    is_one_die = step.picks == 1 and _offers_no_sum(context)
    return step.to == "field" and step.ask == "active" and context.is_readers_own and is_one_die


def _offers_no_sum(context: StepContext) -> bool:
    return not any(name in context.rules.sums for name in as_names(context.step.enter))


def _pick_for_field(context: StepContext) -> list[Statement]:
    step = context.step
    source = "" if step.enter == "pool" else f" from {taken_from(context.definition, step.enter)}"
    die = context.with_only(f"one die{source} that you can enter")
    sentences = [context.first_sentence(f"pick {die}, and put it on {field_of_pick(context)}")]
    if step.must:
        sentences.append("If no die fits, and only then, pass.")
    else:
        sentences.append("If you cannot or do not want to pick a die, pass.")
    if context.placed.repeat:
        sentences.append("The roll is used up, and no dice move.")

    bonuses = ", and then any bonuses that it wins" if context.rules.bonuses else ""
    return [
        context.statement("main", joined(*sentences), brief="From each roll, pick and enter one die."),
        *_to_platter(context),
        Statement(f"Enter your pick on your sheet{bonuses}."),
        *_fallback(context),
    ]


def field_of_pick(context: StepContext) -> str:
    """The die field on which a pick is put."""
    if context.placed.repeat and die_fields(context.definition) > 1:
        return "the die field of this roll: field 1 for the first roll, and so on"
    return "the die field"


def _entry(context: StepContext) -> list[Statement]:
    step = context.step
    brief = context.first_sentence(f"{context.subject} {'must' if step.must else 'may'} enter {_on_offer(context)}")
    sentences = [brief, number_of_picks(context)]
    if step.must:
        sentences.append(_no_passing(context))
    elif _takes_dice_for_a_sum(context) and context.is_readers_own:
        sentences.append("You may also pass, but then you take no dice.")
    if step.to:
        if step.to == "aside" and not has_places(context.definition):
            setting_aside = f"Set aside the dice that {context.pronoun} enter: nobody else can use them in this turn."
            sentences.append(setting_aside)
            if not context.is_solo:
                brief = joined(brief, setting_aside)
        else:
            sentences.append(f"What is entered goes {going_to(step.to)}.")
    sums = [name for name in as_names(step.enter) if name in context.rules.sums]
    told_in_passing = tuple(
        sum_rule(context.definition, name) for name in sums if not has_own_sentence(context.definition, name)
    )
    main = context.statement("main", joined(*sentences), brief)._replace(parts=told_in_passing)
    statements = [main, *_to_platter(context)]
    if order := order_of_players(context):
        statements.append(context.statement("order", order)._replace(without_it="Only one player takes this step."))
    return statements + _fallback(context)


def _takes_dice_for_a_sum(context: StepContext) -> bool:
    sums = context.rules.sums
    return any(name in sums and sums[name].one_of_each for name in as_names(context.step.enter))


def _no_passing(context: StepContext) -> str:
    they = capital(context.pronoun)
    if has_room_for_any_number(context.definition, context.placed):
        return f"{they} cannot choose to pass, however bad the roll is."
    return f"{they} may pass only if nothing fits."


def number_of_picks(context: StepContext) -> str:
    """How many things a player takes, where an expression says so."""
    count = context.expression("picks")
    if count is None:
        return ""
    verb = "must take" if context.step.must or context.step.choose else "may take up to"
    return sentence(f"{context.pronoun} {verb} this many: {context.speaker.amount(count)}")


def _on_offer(context: StepContext) -> str:
    """The dice and sums of a step, as the object of "enter"."""
    step = context.step
    definition = context.definition
    sums = [name for name in as_names(step.enter) if name in context.rules.sums]
    dice = [name for name in as_names(step.enter) if name not in sums]
    several = spelled(context.placed.most_picks) if step.must else f"up to {spelled(context.placed.most_picks)}"
    if isinstance(step.picks, str):
        several = "one or more"

    options = []
    if len(dice) == 1 and dice[0] in context.rules.dice:
        options.append(some_dice(definition, dice))
    elif dice:
        how_many = "one die" if step.picks == 1 or sums else f"{several} different dice"
        options.append(f"{how_many} from {taken_from(definition, dice)}")
    options += sum_entries(definition, sums)

    text = "; or ".join(options) if len(options) > 2 else ", or ".join(options)
    if step.picks != 1 and sums:
        text = f"{several} different ones of these: {text}"
    return context.with_only(text)


def _to_platter(context: StepContext) -> list[Statement]:
    """Which dice a pick sends to the platter."""
    leaving = context.expression("to_platter")
    if context.step.to_platter is None or leaving is None:
        return []
    if leaving == FALSE:
        text = "The other dice stay in the pool."
    else:
        text = f"Move to the platter {context.speaker.dice_that(leaving, 'every die in the pool')}."
    return [context.statement("to_platter", text, brief=text)._replace(without_it="The other dice stay in the pool.")]


def order_of_players(context: StepContext) -> str:
    """How several players take a step. Empty if it asks only one."""
    step = context.step
    if step.ask == "active" or context.is_solo:
        return ""
    players = "The passive players" if step.ask == "others" else "The players"
    takes_dice = bool(step.enter) and _offers_no_sum(context)
    sharing = "Several players may use the same dice." if _takes_dice_for_a_sum(context) and not step.to else ""
    if step.choose or (takes_dice and not step.to):
        sharing = f"Several players may take the same {'die' if takes_dice else 'one'}."
    if not step.in_order:
        return joined(f"{players} choose at the same time.", sharing)
    if step.exclusive:
        has_extra_dice = any(action.does == "extra_die" for action in context.definition.actions_in(context.placed))
        but = ", except as an extra die" if has_extra_dice and not step.to else ""
        sharing = f"{'A die' if takes_dice else 'Anything'} that one of them has taken is closed to the next{but}."
    order = "seat order" if context.rules.rounds.backwards is None else "the order of this round"
    first = "the active player" if context.placed.part == "turn" else "the starting player"
    return joined(f"{players} choose one after the other, in {order} from {first} on.", sharing)


def _fallback(context: StepContext) -> list[Statement]:
    """What a player may take who can enter nothing that is on offer."""
    step = context.step
    fallback = step.solo_otherwise if context.is_solo and step.solo_otherwise else step.otherwise
    if fallback is None or means_all_dice(as_names(step.enter)) or set(as_names(fallback)) <= set(as_names(step.enter)):
        return []
    they = context.pronoun
    usual = f"any die from {taken_from(context.definition, step.enter)}" if _offers_no_sum(context) else "that"
    if fallback == "nothing":
        text = _without_fallback(context, usual)
    else:
        can_change_numbers = any(action.does == "change_number" for action in context.rules.actions.values())
        unaided = " without spending an action" if can_change_numbers else ""
        instead = taken_from(context.definition, fallback)
        text = (
            f"If {they} cannot enter {usual}{unaided}, {they} may use a die from {instead} instead. "
            f"{capital(they)} may not do this merely because {they} like that die better."
        )
    path = context.placed.path
    paths = ((*path, "otherwise"), (*path, "solo_otherwise"))
    return [Statement(text, paths, without_it=_without_fallback(context, usual))]


def _without_fallback(context: StepContext, usual: str) -> str:
    return f"If {context.pronoun} cannot enter {usual}, {context.pronoun} get none."
