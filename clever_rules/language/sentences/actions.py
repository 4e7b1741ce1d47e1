"""Actions: when each can be used, what it does, and its row."""

from ..definition import Definition
from ..expressions import Node
from ..model import Action, gifts, highest_face, is_ability, spaces_of, title_of
from ..steps import Placed, has_platter, usage
from .clauses import Speaker
from .dice import going, has_places, some_dice, taken_from
from .english import a, capital, joined, listing, sentence, spelled
from .names import PARTS, area_name, gift_names, source_name, step_name, winning
from .numbers import adds_partner
from .requirements import reads
from .statements import Chapter, Passage, Statement, authored_as_one, remarks
from .trees import FALSE, TRUE, assuming, tree, word

_NO_PICK = [word(name) for name in ("die.on_platter", "entry.is_passive", "entry.is_extra")]
"""What is never true of the active player's pick."""
_ROLES = {"active": "as the active player, ", "others": "as a passive player, "}


def action_chapter(definition: Definition, name: str) -> Chapter:
    rules, action, path = definition.rules, definition.rules.actions[name], ("actions", name)
    use = sentence(joined(_occasion(definition, name), action_deed(definition, name)))
    using = [Statement(use, ((*path, "does"), path), use)]
    if condition := action_condition(definition, name):
        using.append(Statement(condition, ((*path, "if"),), condition))
    if action.costs:
        text = f"To use it, give up {gift_names(rules, action.costs)}. If you cannot pay in full, you cannot use it."
        using.append(Statement(text, ((*path, "costs"),), text))
    if action.give and action.does:
        text = f"Each time that you use it, you {winning(rules, action.give)} {gift_names(rules, action.give)}."
        using.append(Statement(text, ((*path, "give"),), text, gives=gifts(action.give)))
    if action.does == "change_number":
        several = (
            "You may use several on one die, one for each step."
            if action.stacks
            else "You can use only one of these on a die."
        )
        using.append(Statement(several, ((*path, "stacks"),)))
    using = authored_as_one(definition, path, using + remarks(*_details(definition, name)))
    passages = [Passage("prose", using), Passage("prose", _supply(definition, name))]
    return Chapter("action", capital(title_of(name, action)), passages, name, action.note)


def action_condition(definition: Definition, action: str) -> str:
    """An action's `if` as a full sentence in plain text; empty if it has none."""
    condition, speaker = tree(definition, ("actions", action, "if")), Speaker(definition)
    if condition is None:
        return ""
    named = condition.parts[0] if condition.kind == "not" else condition
    if named.kind == "is":
        dice = listing((source_name(definition.rules, str(name.value)) for name in named.parts), "or")
        return f"It works only on {dice}." if named is condition else f"It does not work on {dice}."
    said = speaker.predicate(condition)
    if said and said[0] == "the die":
        return f"It works only on a die that {said[1]}."
    return f"It works only {speaker.when(condition)}."


def allowance(action: Action) -> str:
    """How often an ability can be used."""
    count = action.per_turn or action.per_round or 0
    often = {1: "once", 2: "up to twice"}.get(count, f"up to {spelled(count, 'time')}")
    return f"{often} in each {'turn' if action.per_turn else 'round'}"


def _occasion(definition: Definition, name: str) -> str:
    """When an action is used, as the opening of a sentence."""
    action, when = definition.rules.actions[name], definition.usage(name).when
    steps = [placed for placed in definition.steps if placed.name in when]
    is_usual = when == usage(action.model_copy(update={"when": None}), definition.steps).when
    if action.does == "change_number":
        return "" if is_usual else f"in {listing((step_name(definition, each) for each in when), 'or')},"
    if action.does == "extra_die" and is_usual and {placed.who for placed in steps} == {"active", "others"}:
        return "at the end of your part of a turn, active or passive,"
    by_role: dict[str, list[str]] = {}
    for placed in steps:
        role = _ROLES.get(placed.who, "") if placed.part == "turn" else ""
        by_role.setdefault(role, []).append(_moment(definition, placed, action))
    moments = (role + listing(dict.fromkeys(each), "or") for role, each in by_role.items())
    return f"{'; or '.join(moments)}," * bool(steps)


def _moment(definition: Definition, placed: Placed, action: Action) -> str:
    if placed.part != "turn":
        return PARTS[placed.part]
    if placed.has_pick:
        rivals = [each for each in definition.steps if each.has_pick and each.step.enter and each.who == placed.who]
        is_only = rivals == [placed] and placed.who in _ROLES
        pick = "you make your entry" if is_only else step_name(definition, placed.name)
        return f"{'after' if action.does == 'extra_die' else 'before'} {pick}"
    if placed.repeat:
        return "after your last roll" if action.does == "extra_roll" else "between two rolls"
    if placed.step.title:
        return f"in {step_name(definition, placed.name)}"
    earlier = [each for each in definition.steps[: definition.steps.index(placed)] if each.part == "turn"]
    landmarks = [each for each in earlier if not each.repeat and (each.has_pick or each.passes or each.step.roll)]
    return f"after {step_name(definition, landmarks[-1].name)}" if landmarks else "at the start of the turn"


def action_deed(definition: Definition, name: str) -> str:
    """What an action does, as a command."""
    rules, action, used = definition.rules, definition.rules.actions[name], definition.usage(name)
    dice, place = some_dice(definition, used.dice), taken_from(definition, used.dice)
    source = "" if place == "anywhere" or (used.dice == ("pool",) and not has_places(definition)) else f" from {place}"
    if used.choose == "any":
        dice = f"any dice of your choice{source}"
    elif isinstance(used.choose, int) and not (len(used.dice) == 1 and used.dice[0] in rules.dice):
        dice = f"{spelled(used.choose, 'die')}{source}"
    match action.does:
        case "reroll":
            return f"roll {dice} again"
        case "change_number":
            limit = f", if it is one{source}," * (action.dice is not None and bool(source))
            return f"count the die that you are entering{limit} as {_results(definition, name)}"
        case "extra_die":
            return f"enter one more die{source}"
        case "return_die":
            return f"move {dice} back to the pool"
        case "move":
            return f"move {dice} {going(action.into or 'pool')}"
        case "turn":
            return f"turn {dice} to {_results(definition, name)}"
        case "swap":
            return f"take {dice}, and turn each to the face that the other showed"
        case "flag":
            return f"mark {dice}"
        case "extra_roll":
            return "roll and pick once more"
    return f"{winning(rules, action.give)} {gift_names(rules, action.give)}"


def _changes(definition: Definition, name: str) -> list[Node]:
    count = len(definition.rules.actions[name].to or ())
    return [node for index in range(count) if (node := tree(definition, ("actions", name, "to", index)))]


def _opposite(definition: Definition) -> Node:
    return Node("-", None, (Node("number", definition.rules.faces + 1), word("number")))


def _results(definition: Definition, name: str) -> str:
    """What a die's number can become."""
    speaker, results = Speaker(definition, nouns={"number": "its number"}), _changes(definition, name)
    steps = [speaker.step(node, "number") for node in results]
    if not results:
        return "another number" if any(spaces_of(definition.rules.actions[name])) else "any other number"
    if all(steps):
        return f"{listing(steps, 'or')} than it shows"
    named = {_opposite(definition): "its opposite face"} | {
        node: a(node.value) for node in results if node.kind == "number"
    }
    return listing((named.get(node) or speaker.amount(node) for node in results), "or")


def _details(definition: Definition, name: str) -> list[str]:
    """What players ask about an action."""
    rules, action, used = definition.rules, definition.rules.actions[name], definition.usage(name)
    is_in_repeat = any(placed.repeat and placed.name in used.when for placed in definition.steps)
    faces = f"from 1 to {rules.faces}" if highest_face(rules) == rules.faces else "a number that the die can show"
    bounded = f"The result must be {faces}." * any(node != _opposite(definition) for node in _changes(definition, name))
    has_several = len(spaces_of(action)) > 1
    match action.does:
        case "reroll":
            return [
                "This does not use up one of your rolls." * is_in_repeat,
                "You cannot keep some of the dice back." * (used.choose == "all"),
                "A die that you kept before may be rolled the next time." * (used.choose == "any" and has_several),
                "The new faces stand, and nobody may use the old ones.",
            ]
        case "change_number":
            return [bounded, *_change_details(definition, name)]
        case "extra_die":
            return [
                "Choose any die, wherever it lies, even one that you have just used." * (action.dice is None),
                "The die stays where it is.",
                "You may spend several of these actions, but on each die only once a turn." * has_several,
                _extra_die_in_areas(definition),
            ]
        case "return_die":
            dice = "several dice," if has_several else "a die"
            text = f"You may return {dice} even to an empty pool, as long as you have a roll left."
            return [text * (action.when is None)]
        case "turn" | "swap":
            return [bounded, "The new face counts for every player, and for every rule."]
        case "flag":
            return [_shielding(definition), "The mark lasts until that die is rolled again or the turn ends."]
        case "extra_roll":
            return ["You can use only one of these in a turn, and only while there are dice in the pool."]
    return []


def _shielding(definition: Definition) -> str:
    sweeps = [
        tree(definition, placed.at("to_platter")) for placed in definition.steps if placed.step.to_platter is not None
    ]
    left = {assuming(node, {word("other.is_flagged"): TRUE}.get) for node in sweeps if node}
    return "No pick sends a marked die to the platter." * (left == {FALSE})


def _change_details(definition: Definition, name: str) -> list[str]:
    rules, action = definition.rules, definition.rules.actions[name]
    condition = tree(definition, ("actions", name, "if"))
    uses = ["your own pick"] + ["a passive pick"] * any(placed.step.ask == "others" for placed in definition.steps)
    uses += ["an extra die"] * any(other.does == "extra_die" for other in rules.actions.values())
    is_general = action.when is None and action.dice is None and not (condition and condition.words())
    summing = [area_name(rules, area) for area in rules.areas if adds_partner(definition, area)]
    return [
        f"It works for {listing(uses)}{' alike' * (len(uses) > 1)}, but not for a bonus." * is_general,
        "Do not turn the die: the new number is for this entry only.",
        "Its real face still decides which dice go to the platter."
        * (condition not in _NO_PICK and has_platter(rules, definition.steps)),
        f"In {listing(summing)}, it changes only the die that you take, before you add the other." * bool(summing),
    ]


def _extra_die_in_areas(definition: Definition) -> str:
    """What an extra die counts as, if an area tells the active player's pick from a passive one."""
    areas = [
        area_name(definition.rules, area)
        for area, model in definition.rules.areas.items()
        if any(
            reads(definition, rule) & {"entry.is_active", "entry.is_passive", "entry.field"}
            for way in (None, *model.ways)
            for rule in definition.requirements(area, way)
        )
    ]
    return (
        f"In {listing(areas)}, an extra die goes by where it lies, whoever uses it: one on a die field counts as the "
        "active player's pick on that field, and one on the platter as a passive player's pick."
    ) * bool(areas)


def _supply(definition: Definition, name: str) -> list[Statement]:
    """An action's row, or how often an ability can be used."""
    action, path = definition.rules.actions[name], ("actions", name)
    spaces, rule = spaces_of(action), ((*path, "spaces"), (*path, "per_turn"), (*path, "per_round"))
    if is_ability(action):
        is_free = not (action.costs or any(winning(definition.rules, each) == "take" for each in gifts(action.give)))
        text = f"{'It costs nothing, and you' if is_free else 'You'} may use it {allowance(action)}."
        return [Statement(text, rule, text)]
    text = f"Its row has {spelled(len(spaces), 'space')}."
    if any(spaces):
        text = joined(
            text,
            f"They show {listing(space or '?' for space in spaces)} in that order.",
            f"A space gives only the number that it shows{', and a ? gives any' * (None in spaces)}.",
            "Spend the leftmost circled space that gives the number you want.",
        )
    said = [Statement(text, rule)]
    if action.last_space:
        text = f"Circling the last space wins {gift_names(definition.rules, action.last_space)}."
        said.append(Statement(text, ((*path, "last_space"),), gives=gifts(action.last_space)))
    return said
