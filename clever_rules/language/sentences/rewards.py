"""What an area's cells win."""

from ..definition import Definition
from ..expressions import Node
from ..grid import Grid
from ..model import Reward, gifts, rewards_of, ways_of
from .cells import line_of, named_cells
from .clauses import Speaker
from .english import a, listing, sentence, spelled
from .names import gift_names, group_name, has_circles, marking
from .statements import Statement, authored
from .trees import tree


def reward_rules(definition: Definition, name: str) -> list[Statement]:
    """How the area's bonuses are won: a sentence for all that follow one pattern, and one for each of the rest."""
    area, grid = definition.rules.areas[name], definition.grids[name]
    rewards, verb = rewards_of(area), marking(area).verb
    alike: dict[tuple[str, str], list[str]] = {}
    for key, reward in rewards.items():
        alike.setdefault(_pattern(definition, grid, key, reward), []).append(key)
    unless = ", unless you give it up as above" * any(not way.rewards for way in ways_of(area).values())
    said = []
    for (kind, pattern), keys in alike.items():
        if not (kind and keys[1:]):
            said += [Statement(reward_rule(definition, name, key).text) for key in keys]
        elif kind == "group":
            groups = listing((f"all {named_cells(grid, key)}" for key in keys), "or")
            said.append(Statement(f"Each time that you have {marking(area).done} {groups}, you win {pattern}{unless}."))
        elif kind == "line":
            lines = sorted({line[0] for key in keys if (line := _line(grid, key)[0])}, reverse=True)
            text = f"{verb} {pattern} of {a(listing(lines, 'or'))} to win the bonus at its end{unless}"
            said.append(Statement(sentence(text)))
        else:
            said.append(Statement(sentence(f"{verb} {pattern} to win that bonus{unless}")))
    if rewards and has_circles(area) and any(reward.counts == "marks" for reward in rewards.values()):
        but = ", unless a bonus says otherwise" * any(reward.counts != "marks" for reward in rewards.values())
        said.append(Statement(f"A circle is enough for this{but}."))
    if rewards and (gate := tree(definition, path := ("areas", name, "rewards_if"))):
        brief = f"You win a cell's bonus only if {Speaker(definition, name).clause(gate)}."
        said.append(Statement(f"{brief} Otherwise the entry stands, but the bonus is lost.", (path,), brief))
    return said


def _line(grid: Grid, key: str) -> tuple[tuple[str, int] | None, str]:
    """The row or column that a reward's cells make up, and the group to which they are limited there."""
    *within, last = key.lower().split()
    if within[1:] and within[-1] == "in":
        return line_of(grid, grid.select(" ".join(within[:-1]))), group_name(grid.area, last)
    return (None if last in grid.groups and not within else line_of(grid, grid.select(key))), ""


def _pattern(definition: Definition, grid: Grid, key: str, reward: Reward) -> tuple[str, str]:
    """A reward's kind of shape, and words that fit every reward like it. An odd one has neither."""
    cells = grid.select(key)
    needed = reward.at or len(cells)
    if reward.condition is not None or reward.says or (reward.counts == "crosses" and has_circles(grid.area)):
        return "", ""
    line, group = _line(grid, key)
    if line:
        noun = f"{group} cell".strip()
        return "line", f"all the {noun}s" if needed == len(cells) else f"any {spelled(needed, noun)}"
    if len(cells) == 1:
        return "icon", "a cell that has a bonus icon"
    if needed == len(cells) == 2 and cells[0] in grid.neighbors(cells[1]):
        return "icon", "the cells on both sides of a bonus icon"
    if key in grid.groups and needed == len(cells):
        return "group", gift_names(definition.rules, reward.give)
    return "", ""


def _is_about_others(node: Node) -> bool:
    return node.kind == "call" and node.value in ("any", "all") and node.parts[0].value == "others"


def reward_rule(definition: Definition, name: str, key: str) -> Statement:
    """One reward, whose cells are its key."""
    grid, path = definition.grids[name], ("areas", name, "rewards", key)
    reward = rewards_of(grid.area)[key]
    cells, count, won = named_cells(grid, key), len(grid.select(key)), gift_names(definition.rules, reward.give)
    if reward.at is not None and reward.at != count:
        cells = f"any {spelled(reward.at, 'cell')} of {cells}"
    elif count > 1 and (_line(grid, key)[0] or key in grid.groups):
        cells = f"all of {cells}"
    if reward.counts == "crosses" and has_circles(grid.area):
        cells += " (circles do not count)"
    if condition := tree(definition, (*path, "if")):
        clause = Speaker(definition, name).clause(condition)
        moment = "before this step" if _is_about_others(condition) else "at that moment"
        instead = gift_names(definition.rules, reward.otherwise)
        won += (
            f" if {clause} {moment}, and otherwise {instead}"
            if reward.otherwise
            else f", but only if {clause} {moment}"
        )
    text = sentence(f"{marking(grid.area).doing} {cells}{',' * (',' in cells)} wins {won}")
    return authored(
        definition, Statement(text, (path,), row=(cells, won), gives=gifts(reward.give) + gifts(reward.otherwise))
    )
