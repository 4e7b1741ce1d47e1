"""Bonuses and actions: what each does."""

from ..definition import Definition
from ..expressions import Node
from ..model import Action, Icon, areas_entered, spaces_of, title_of, ways_of
from .clauses import Speaker
from .english import a, capital, joined, listing, sentence, spelled
from .names import area_names, gift_name, gift_names, source_name
from .statements import Chapter, Passage, Statement
from .trees import tree, word


def bonus_use(definition: Definition, name: str) -> str:
    """What to do on winning a bonus."""
    bonus = definition.rules.bonuses[name]
    if worth := tree(definition, ("bonuses", name, "scores")):
        return f"At the end of the game, each one scores {Speaker(definition).points(worth)}."
    first = "It comes before any other bonus that is waiting." * bonus.first
    return joined(sentence(bonus_deed(definition, name)), "You may skip it." * bonus.optional, first)


def bonus_deed(definition: Definition, name: str) -> str:
    """The entry that a bonus makes, as a command."""
    rules, bonus = definition.rules, definition.rules.bonuses[name]
    if bonus.one_of:
        return f"take your choice of {listing((a(gift_name(rules, other)) for other in bonus.one_of), 'or')}"
    areas = areas_entered(rules, bonus)
    where = "any area" if bonus.enters == "any" else area_names(rules, areas)
    if bonus.number == "same":
        return f"enter the same number once more in {where}"
    if bonus.number != "any":
        return f"enter {a(bonus.number)} in {where}"
    ways = [way for area in areas for way in ways_of(rules.areas[area]).values()]
    if all(way.write is not None for way in ways):
        return f"enter a number of your choice in {where}"
    marks = listing(dict.fromkeys(way.mark for way in ways if way.write is None), "or")
    if any(way.write is not None for way in ways):
        return f"make one entry of your choice in {where}: {marks} a cell, or enter a number"
    noun = "region" if all(rules.areas[area].regions for area in areas) else "cell"
    if len(ways) == 1 and ways[0].along and not ways[0].skipping:
        return f"{marks} the next {noun} in {where}"
    return f"{marks} a {noun} of your choice in {where}"


def bonuses_chapter(definition: Definition) -> Chapter:
    rules = definition.rules
    general = [
        "Enter a bonus as soon as you win it, under the rules of its area. You cannot save it for later, and it is "
        "lost if it fits nowhere.",
        "A bonus can win further bonuses. When several are waiting, you choose their order.",
    ]
    if all(bonus.scores is not None for bonus in rules.bonuses.values()):
        general = []
    rows, icons = [], []
    for name, bonus in rules.bonuses.items():
        title, use = capital(gift_name(rules, name)), joined(bonus_use(definition, name), bonus.note or "")
        rows.append(Statement(name, use, label=title, row=(title, use)))
        icons += _icon(rules.bonuses[name], name, gift_name(rules, name))
    passages = [
        Passage("prose", [Statement(text, text) for text in general]),
        Passage("table", rows, head=("Bonus", "What it does")),
        Passage("pictured", icons),
    ]
    return Chapter("bonuses", "Bonuses", passages)


def _icon(icon: Icon, name: str, title: str) -> list[Statement]:
    looks = [f"shows {icon.symbol}"] * bool(icon.symbol) + [f"has the color {icon.color}"] * bool(icon.color)
    return [Statement(f"icon {name}", f"The icon of the {title} {listing(looks)}.")] if looks else []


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
    row = f"Its row has {spelled(len(spaces_of(action)), 'space')}."
    last = f"Circling the last one wins {gift_names(rules, action.last_space)}." if action.last_space else ""
    using = [Statement("use", use, use), Statement("if", condition, condition), Statement("details", details)]
    spaces = [Statement("row", row), Statement("last space", last), Statement("numbers", _printed_spaces(action))]
    passages = [Passage("prose", [statement for statement in said if statement.text]) for said in (using, spaces)]
    passages.append(Passage("pictured", _icon(action, name, gift_name(rules, name))))
    return Chapter("action", capital(title_of(name, action)), passages, name, action.note)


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
    never_sweeps = tree(definition, ("actions", name, "if")) in [word(each) for each in _NO_PICK]
    details = joined(
        f"The result must be from 1 to {rules.faces}." * can_leave,
        "You may spend several on one die, one for each step."
        if action.stacks
        else "You can spend only one of these on a die.",
        "Do not turn the die: the new number is for this entry only.",
        "Its real face still decides which dice go to the platter." * (not never_sweeps),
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
