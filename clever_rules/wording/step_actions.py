"""The actions that players may use in a step: before its pick, after it, or in a step that has none."""

from ..language.model import Rules, as_names, is_ability, spaces_of
from .action_effects import action_command
from .actions import allowance
from .english import listing, plural, sentence
from .nouns import gift_name, one_gift
from .simplifying import FALSE, TRUE, expression_at, for_player_count
from .statements import Statement, remarks
from .step_context import StepContext

_ONLY_IF: dict[str | None, str] = {
    "return_die": ", if a roll is still to come",
    "extra_roll": ", if that was the last roll",
}


def actions_without_pick(context: StepContext) -> list[Statement]:
    """All that a step says which only offers actions. Nothing if the game has none for it."""
    names = _actions_of(context)
    if not names:
        return []
    clause = f"{context.subject} may now {_using(context.rules, names)}"
    kinds = {context.rules.actions[name].does for name in names}
    if context.placed.repeat and len(kinds) == 1:
        clause += _ONLY_IF.get(kinds.pop(), "")
    return [context.statement("main", context.first_sentence(clause))]


def actions_before_pick(context: StepContext) -> list[Statement]:
    """What the players may do before their pick. A simple ability is spelled out, and other actions only named."""
    if not context.placed.has_pick:
        return []
    statements = []
    only_named = []
    for name in _actions_of(context):
        action = context.rules.actions[name]
        if action.does == "extra_die":
            continue
        has_terms = action.condition is not None or action.costs or action.most_per_turn or action.most_per_round
        if is_ability(action) and not has_terms and not action.says:
            text = sentence(f"{context.subject} may {action_command(context.definition, name)}, {allowance(action)}")
            statements.append(Statement(text, brief=text))
        else:
            only_named.append(name)
    if only_named:
        offered = as_names(context.step.enter)
        only_sums = bool(offered) and all(name in context.rules.sums for name in offered)
        moment = "making an entry" if only_sums else "picking"
        statements += remarks(f"Before {moment}, {context.subject} may {_using(context.rules, only_named)}.")
    return statements


def actions_after_pick(context: StepContext) -> list[Statement]:
    """The extra dice that the players may take after their pick."""
    names = [name for name in _actions_of(context) if context.rules.actions[name].does == "extra_die"]
    if not names or not context.placed.has_pick:
        return []
    they = context.pronoun
    return remarks(f"Afterwards, even if {they} took no die, {they} may {_using(context.rules, names)}.")


def _actions_of(context: StepContext) -> list[str]:
    """The actions for a step. One that changes a number is part of an entry, and not told with the step."""
    names = []
    for name, action in context.rules.actions.items():
        condition = expression_at(context.definition, ("actions", name, "if")) or TRUE
        is_usable = (
            context.placed.name in context.definition.usage(name).when
            and for_player_count(condition, context.is_solo) != FALSE
        )
        if is_usable and action.does != "change_number":
            names.append(name)
    return names


def _using(rules: Rules, names: list[str]) -> str:
    """As in "spend reroll actions or use the ability “flip”"."""
    spent = []
    abilities = []
    for name in names:
        action = rules.actions[name]
        if is_ability(action):
            abilities.append(f"“{gift_name(rules, name)}”")
        elif len(spaces_of(action)) > 1 and 1 not in (action.most_per_turn, action.most_per_round):
            spent.append(plural(gift_name(rules, name)))
        else:
            spent.append(one_gift(rules, name))
    options = []
    if spent:
        options.append(f"spend {listing(spent)}")
    if abilities:
        options.append(f"use the ability {listing(abilities, 'or')}")
    return listing(options, "or")
