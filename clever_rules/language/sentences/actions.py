"""Actions: when each can be used, what it does, and its row."""

from ..definition import Definition
from ..expressions import Node
from ..model import Action, gifts, spaces_of, title_of
from .clauses import Speaker
from .english import a, capital, joined, listing, spelled
from .names import area_name, gift_names, source_name
from .numbers import adds_partner
from .requirements import reads
from .statements import Chapter, Passage, Statement, remarks
from .trees import tree, word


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


def action_chapter(definition: Definition, name: str) -> Chapter:
    rules, action = definition.rules, definition.rules.actions[name]
    use, details = _change(definition, name) if action.does == "change_number" else _USES[action.does]
    condition = action_condition(definition, name)
    path = ("actions", name)
    using = [Statement(use, ((*path, "does"), (*path, "to")), use)]
    using += [Statement(condition, ((*path, "if"),), condition)] if condition else []
    if action.does == "change_number":
        several = (
            "You may spend several on one die, one for each step."
            if action.stacks
            else "You can spend only one of these on a die."
        )
        using.append(Statement(several, ((*path, "stacks"),)))
    using += remarks(details, _extra_die_in_areas(definition) * (action.does == "extra_die"))
    row = [
        Statement(
            joined(f"Its row has {spelled(len(spaces_of(action)), 'space')}.", _printed_spaces(action)),
            ((*path, "spaces"),),
        )
    ]
    if action.last_space:
        text = f"Circling the last space wins {gift_names(rules, action.last_space)}."
        row.append(Statement(text, ((*path, "last_space"),), gives=gifts(action.last_space)))
    return Chapter(
        "action", capital(title_of(name, action)), [Passage("prose", using), Passage("prose", row)], name, action.note
    )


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


_NO_PICK = ("die.on_platter", "entry.is_passive", "entry.is_extra")  # never true of the active player's pick
_USES = {
    "reroll": (
        "As the active player, roll all the dice in the pool again instead of picking one.",
        "This does not use up one of your rolls, and you cannot keep some of the dice back.",
    ),
    "extra_die": (
        "At the end of your part of a turn, active or passive, enter one more die.",
        "Choose any die, wherever it lies, even one that you have just used. It stays where it is. You may spend "
        "several of these actions, but on each die only once a turn.",
    ),
    "return_die": (
        "As the active player, move a die from the platter back to the pool before you roll.",
        "You may return several dice, even to an empty pool, as long as you have a roll left.",
    ),
}


def _change(definition: Definition, name: str) -> tuple[str, str]:
    rules, action = definition.rules, definition.rules.actions[name]
    speaker = Speaker(definition, nouns={"number": "its number"})
    results = [
        node for index in range(len(action.to or ())) if (node := tree(definition, ("actions", name, "to", index)))
    ]
    steps = [speaker.step(node, "number") for node in results]
    opposite = Node("-", None, (Node("number", rules.faces + 1), Node("word", "number")))
    if not results:
        becomes = "another number" if any(spaces_of(action)) else "any other number"
    elif all(steps):
        becomes = f"{listing(steps, 'or')} than it shows"
    else:
        becomes = listing(
            (
                "its opposite face"
                if node == opposite
                else a(node.value)
                if node.kind == "number"
                else speaker.amount(node)
                for node in results
            ),
            "or",
        )
    can_leave = any(node != opposite for node in results)
    condition = tree(definition, ("actions", name, "if"))
    summing = [area_name(rules, area) for area in rules.areas if adds_partner(definition, area)]
    details = joined(
        f"The result must be from 1 to {rules.faces}." * can_leave,
        "It works for your own pick, a passive pick and an extra die alike, but not for a bonus." * (condition is None),
        "Do not turn the die: the new number is for this entry only.",
        "Its real face still decides which dice go to the platter." * (condition not in [*map(word, _NO_PICK)]),
        f"In {listing(summing)}, it changes only the die that you take, before you add the other." * bool(summing),
    )
    return f"Count the die that you are entering as {becomes}.", details


def _printed_spaces(action: Action) -> str:
    spaces = spaces_of(action)
    if not any(spaces):
        return ""
    numbers = listing(space or "?" for space in spaces)
    free = ", and a ? gives any" * (None in spaces)
    return (
        f"The spaces show {numbers} in that order. A space gives only the number that it shows{free}. "
        "Spend the leftmost circled space that gives the number you want."
    )
