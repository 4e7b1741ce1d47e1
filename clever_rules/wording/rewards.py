"""What an area's cells win. A reward's key is the text that selects its cells."""

from typing import Literal, NamedTuple

from ..language.analysis.gifts import givers
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.grid import Grid
from ..language.model import Reward, as_names, rewards_of, ways_of
from .cells import GridLine, kind_of_sets, line_of, line_title, named_cells, unique_number
from .conditions import Speaker
from .english import a, capital, joined, listing, sentence, set_off, spelled
from .nouns import gift_names, group_name, has_circles, mark_words
from .races import is_race, prize_in_short
from .simplifying import TRUE, assuming, expression_at, takes_cells
from .statements import Statement, with_authors_sentence


class _Pattern(NamedTuple):
    """What rewards have in common that one sentence can say together.

    `words` are the cells to mark for a "line" or an "icon", and what is won for a "group".
    """

    kind: Literal["line", "icon", "group"]
    words: str


def reward_rules(definition: Definition, name: str) -> list[Statement]:
    """How the area's bonuses are won: a sentence for all that follow one pattern, and one for each of the rest."""
    grid = definition.grids[name]
    rewards = rewards_of(grid.area)
    if not rewards:
        return []
    races = _races(definition, name)
    keys_by_pattern: dict[_Pattern | None, list[str]] = {}
    for key, reward in rewards.items():
        if key not in races:
            keys_by_pattern.setdefault(_pattern(definition, grid, key, reward), []).append(key)

    statements = []
    for pattern, keys in keys_by_pattern.items():
        if pattern and len(keys) > 1:
            statements.append(Statement(_pattern_sentence(grid, pattern, keys)))
        else:
            statements += _rules_one_by_one(definition, name, keys)

    counts_circles = [reward.counts == "marks" for reward in rewards.values()]
    if has_circles(grid.area) and any(counts_circles):
        unless = "" if all(counts_circles) else ", unless a bonus says otherwise"
        statements.append(Statement(f"A circle is enough for this{unless}."))

    path = ("areas", name, "rewards_if")
    if condition := expression_at(definition, path):
        brief = f"You win a cell's bonus only if {Speaker(definition, name).clause(condition)}."
        text = f"{brief} Otherwise the entry stands, but the bonus is lost."
        statements.append(Statement(text, (path,), brief, without_it="Any entry wins the bonus of its cell."))
    return statements + ([_how_races_go(definition, name)] if races else [])


def rewards_left_to_the_picture(definition: Definition, name: str) -> list[Statement]:
    """Each reward that stands in no table of the area's chapter. Those of single cells come first, in reading order."""
    grid = definition.grids[name]
    races = _races(definition, name)
    keys = [key for key in grid.area.rewards if key not in races]
    for_one_cell = sorted((key for key in keys if len(grid.select(key)) == 1 and not _line(grid, key)), key=grid.select)
    for_several = [key for key in keys if key not in for_one_cell]
    return [reward_rule(definition, name, key) for key in for_one_cell + for_several]


# Rewards for being first


def _races(definition: Definition, name: str) -> list[str]:
    """The rewards that go by who is first, if there are enough of them for a table."""
    rewards = rewards_of(definition.rules.areas[name])
    keys = [key for key, reward in rewards.items() if not reward.says and is_race(definition, name, key)]
    return keys if len(keys) > 1 else []


def _how_races_go(definition: Definition, name: str) -> Statement:
    text = (
        "Complete what the table lists to win its prize, which depends on whether you are first. "
        "You are first if no other player completed those cells in an earlier turn, so several players can be first "
        "in the same turn. One entry can win several prizes."
    )
    brief = joined(aim_of_races(definition, name), "With several players, that depends on who is first.")
    return Statement(text, brief=brief)


def aim_of_races(definition: Definition, name: str) -> str:
    """What to complete for the rewards that go by who is first, in one sentence. Empty if an area has no such table."""
    grid = definition.grids[name]
    keys_by_kind: dict[str, list[str]] = {}
    for key in _races(definition, name):
        keys_by_kind.setdefault(_kind_of_cells(grid, key, rewards_of(grid.area)[key]), []).append(key)
    aims = [_any_one_of(grid, keys) for keys in keys_by_kind.values()]
    return f"Complete {', or '.join(aims)}, to win what is shown for it." if aims else ""


def _lines_of_race_table(definition: Definition, name: str) -> list[list[str]]:
    """The keys of the rewards that are of one kind and have the same two prizes."""
    grid = definition.grids[name]
    keys_by_line: dict[tuple[object, ...], list[str]] = {}
    for key in _races(definition, name):
        reward = rewards_of(grid.area)[key]
        line = (_kind_of_cells(grid, key, reward), as_names(reward.give), as_names(reward.otherwise))
        keys_by_line.setdefault(line, []).append(key)
    return list(keys_by_line.values())


def race_table(definition: Definition, name: str) -> list[Statement]:
    """The rewards that go by who is first, with a statement for each line of their table."""
    grid = definition.grids[name]
    statements = []
    for keys in _lines_of_race_table(definition, name):
        reward = rewards_of(grid.area)[keys[0]]
        prizes = [capital(prize_in_short(definition, given)) for given in (reward.give, reward.otherwise)]
        cells = _any_one_of(grid, keys)
        text = sentence(f"completing {set_off(cells)} wins {_prize(definition, name, keys[0], reward)}")
        parts = tuple(reward_rule(definition, name, key) for key in keys)
        statements.append(Statement(text, row=(capital(cells), *prizes), parts=parts))
    return statements


def raced_for(definition: Definition, gift: str) -> str:
    """As in "column A or O", for a gift that only the table of a single area's races gives. Otherwise empty."""
    if len(definition.rules.areas) > 1:
        return ""
    ((name, grid),) = definition.grids.items()
    paths = {giver.path for giver in givers(definition) if gift in giver.names}
    targets = []
    for keys in _lines_of_race_table(definition, name):
        if ("areas", name, "rewards", keys[0]) in paths:
            targets.append(_any_one_of(grid, keys))
            paths -= {("areas", name, "rewards", key) for key in keys}
    return "" if paths else listing(targets, "or")


def _kind_of_cells(grid: Grid, key: str, reward: Reward) -> str:
    """Gives "group", "row" or "column" for a reward that takes a whole one, and otherwise its key."""
    line = line_of(grid, grid.select(key))
    if reward.at or not (line or key in grid.groups):
        return key
    return line.kind if line and key not in grid.groups else "group"


def _any_one_of(grid: Grid, keys: list[str]) -> str:
    """The cells of some rewards of one kind, as in "column A or O" or "any row"."""
    sets = [grid.select(key) for key in keys]
    reward = rewards_of(grid.area)[keys[0]]
    if reward.at or (len(keys) == 1 and not line_of(grid, sets[0])):
        return _cells_needed(grid, keys[0], reward)
    if kind := kind_of_sets(grid, sets):
        return "all the cells of any one color" if kind == "color" else f"any {kind}"
    lines = sorted(line for cells in sets if (line := line_of(grid, cells)))
    if keys[0] not in grid.groups:
        return f"{lines[0].kind} {listing((line_title(grid, *line) for line in lines), 'or')}"
    return f"all the {listing((group_name(grid.area, key) for key in keys), 'or')} cells"


# Rewards that follow a pattern


def _rules_one_by_one(definition: Definition, name: str, keys: list[str]) -> list[Statement]:
    """A sentence for each of some rewards, but just one for those that differ only in their row, column or color."""
    grid = definition.grids[name]
    keys_by_rule: dict[object, list[str]] = {}
    for key in keys:
        keys_by_rule.setdefault(_apart_from_its_cells(definition, grid, key), []).append(key)
    statements = []
    for first, *others in keys_by_rule.values():
        the_same = f"The same goes for {listing(named_cells(grid, key) for key in others)}." if others else ""
        statements.append(Statement(joined(reward_rule(definition, name, first).text, the_same)))
    return statements


def _apart_from_its_cells(definition: Definition, grid: Grid, key: str) -> object:
    """A reward as data that is equal for those which say the same of different lines or groups."""
    reward = rewards_of(grid.area)[key]
    if reward.says or not (key in grid.groups or _line(grid, key)):
        return key
    own_cells = (grid.name, grid.select(key))
    condition = expression_at(definition, ("areas", grid.name, "rewards", key, "if")) or TRUE

    def blanked(node: Node) -> Node | None:
        if takes_cells(node) and definition.cells_of(node.parts[0], grid.name) == own_cells:
            return node._replace(parts=())
        return None

    return as_names(reward.give), as_names(reward.otherwise), reward.at, reward.counts, assuming(condition, blanked)


def _pattern(definition: Definition, grid: Grid, key: str, reward: Reward) -> _Pattern | None:
    """The pattern that a reward follows. None if it needs a sentence of its own."""
    if reward.condition is not None or reward.says or _leaves_out_circles(grid, reward):
        return None
    cells = grid.select(key)
    needed = reward.at or len(cells)
    needs_all = needed == len(cells)
    if _line(grid, key):
        _, group = _split_off_group(key)
        noun = f"{group_name(grid.area, group)} cell" if group else "cell"
        return _Pattern("line", f"all the {noun}s" if needs_all else f"any {spelled(needed, noun)}")
    if len(cells) == 1:
        return _Pattern("icon", "a cell that has a bonus icon")
    if needs_all and len(cells) == 2 and cells[0] in grid.neighbors(cells[1]):
        return _Pattern("icon", "the cells on both sides of a bonus icon")
    if needs_all and key in grid.groups:
        return _Pattern("group", gift_names(definition.rules, reward.give))
    return None


def _pattern_sentence(grid: Grid, pattern: _Pattern, keys: list[str]) -> str:
    marks = mark_words(grid.area)
    can_be_given_up = any(not way.rewards for way in ways_of(grid.area).values())
    unless = ", unless you give it up as above" if can_be_given_up else ""
    if pattern.kind == "group":
        groups = listing((f"all {named_cells(grid, key)}" for key in keys), "or")
        return f"Each time that you have {marks.done} {groups}, you win {pattern.words}{unless}."
    if pattern.kind == "line":
        used = {line.kind for key in keys if (line := _line(grid, key))}
        lines = listing((kind for kind in ("row", "column") if kind in used), "or")
        return sentence(f"{marks.verb} {pattern.words} of {a(lines)} to win the bonus at its end{unless}")
    return sentence(f"{marks.verb} {pattern.words} to win that bonus{unless}")


def _split_off_group(key: str) -> tuple[str, str]:
    """The two halves of a key of the form `CELLS in GROUP`. For any other, the key and an empty text."""
    match key.lower().split():
        case [*cells, "in", group] if cells:
            return " ".join(cells), group
    return key, ""


def _line(grid: Grid, key: str) -> GridLine | None:
    """The row or the column that a reward is for, even if only for its cells in one group."""
    if key.lower().strip() in grid.groups:
        return None
    cells, _ = _split_off_group(key)
    return line_of(grid, grid.select(cells))


def _leaves_out_circles(grid: Grid, reward: Reward) -> bool:
    return reward.counts == "crosses" and has_circles(grid.area)


def reward_rule(definition: Definition, name: str, key: str) -> Statement:
    """One reward."""
    grid = definition.grids[name]
    reward = rewards_of(grid.area)[key]
    cells = _cells_needed(grid, key, reward)
    prize = _prize(definition, name, key, reward)
    statement = Statement(
        sentence(f"{mark_words(grid.area).doing} {set_off(cells)} wins {prize}"),
        rule=(("areas", name, "rewards", key),),
        row=(cells, prize),
        without_it=sentence(f"{mark_words(grid.area).doing} {set_off(cells)} wins nothing"),
        gives=as_names(reward.give) + as_names(reward.otherwise),
    )
    return with_authors_sentence(definition, statement)


def _cells_needed(grid: Grid, key: str, reward: Reward) -> str:
    cells = named_cells(grid, key)
    count = len(grid.select(key))
    if count == 1 and key not in grid.groups and (number := unique_number(grid, grid.select(key)[0])) is not None:
        cells = f"the {number}"
    if reward.at is not None and reward.at != count:
        cells = f"any {spelled(reward.at, 'cell')} of {cells}"
    elif count > 1 and (_line(grid, key) or key in grid.groups):
        cells = f"all of {cells}"
    return f"{cells} (circles do not count)" if _leaves_out_circles(grid, reward) else cells


def _prize(definition: Definition, area: str, key: str, reward: Reward) -> str:
    """What a reward gives, with its condition."""
    given = gift_names(definition.rules, reward.give)
    condition = expression_at(definition, ("areas", area, "rewards", key, "if"))
    if condition is None:
        return given
    clause = Speaker(definition, area).clause(condition)
    moment = "yet" if _is_about_no_other_player(condition) else "at that moment"
    if is_race(definition, area, key):
        clause, moment = "no other player did so", "in an earlier turn"
    if reward.otherwise:
        return f"{given} if {clause} {moment}, and otherwise {gift_names(definition.rules, reward.otherwise)}"
    return f"{given}, but only if {clause} {moment}"


def _is_about_no_other_player(condition: Node) -> bool:
    """Whether a condition says that no other player has done something."""
    match condition:
        case Node("call", "all", (Node("call", "others", (Node("not"),)),)):
            return True
    return False
