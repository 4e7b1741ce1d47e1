"""The printed sheet and the dice as JSON-ready data. docs/layout.md lists the fields, which are kept for good."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count, pairwise
from string import digits
from typing import Any

from .definition import Definition
from .expressions import Node
from .grid import PLACE, Grid
from .model import (
    ATTRIBUTES,
    Action,
    Bonus,
    Group,
    Reward,
    Rules,
    Term,
    Way,
    areas_entered,
    gifts,
    rewards_of,
    spaces_of,
    title_of,
    ways_of,
)
from .sentences import action_summary, area_summary
from .sentences.bonuses import bonus_use

Data = dict[str, Any]

_NEUTRAL = "#2b303b"  # for an icon that belongs to no one area

_ACTION_SYMBOLS = {"reroll": "↻", "change_number": "#", "extra_die": "+1", "return_die": "↩"}
_DIRECTIONS = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}
_LIKE_DIGITS = ("I", "O")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


def layout(definition: Definition) -> Data:
    """Everything that it takes to draw a ruleset, as fresh data."""
    rules = definition.rules
    letters = _letters({name: title_of(name, area) for name, area in rules.areas.items()})
    icons = _icons(rules, letters)
    return {
        "format": 1,
        "name": rules.name,
        "title": rules.title or rules.name,
        "credits": rules.credits,
        "faces": rules.faces,
        "dice": [
            {
                "name": name,
                "title": title_of(name, die),
                "color": _color(die.color),
                "enters": list(areas_entered(rules, die)),
            }
            for name, die in rules.dice.items()
        ],
        "die_fields": rules.turn.rolls,
        "rounds": list(_rounds(rules)),
        "actions": [_action(definition, name, action, icons[name]) for name, action in rules.actions.items()],
        "bonuses": [_bonus(definition, name, bonus, icons[name]) for name, bonus in rules.bonuses.items()],
        "areas": [_area(definition, name, letters[name]) for name in rules.areas],
        "extras": [{"name": name, "title": title_of(name, extra)} for name, extra in rules.extras.items()],
    }


def _color(color: str) -> str:
    return (color if len(color) == 7 else "#" + "".join(digit * 2 for digit in color[1:])).lower()


def _word_of(name: str, title: str) -> str:
    return "".join(filter(str.isalnum, title)) or name


def _ends(word: str) -> str:
    """A word's first letter, and its last or else the number that it ends in."""
    return word[0] + (word[len(word.rstrip(digits)) :][-3:] or word[-1])


def _letters(titles: Mapping[str, str]) -> dict[str, str]:
    """A short and distinct abbreviation of each title."""
    words = {name: _word_of(name, title) for name, title in titles.items()}
    forms: tuple[Callable[[str], str], ...] = (lambda word: word[0], lambda word: word[:2], _ends)
    chosen: dict[str, str] = {}
    for form in forms:
        offers = {name: form(word).capitalize() for name, word in words.items() if name not in chosen}
        wanted = Counter([*offers.values(), *chosen.values()])
        chosen |= {name: offer for name, offer in offers.items() if wanted[offer] == 1 and offer not in _LIKE_DIGITS}
    for name in [name for name in words if name not in chosen]:
        numbered = (f"{words[name][0].capitalize()}{number}" for number in count(1))
        chosen[name] = next(offer for offer in numbered if offer not in chosen.values())
    return chosen


def _icons(rules: Rules, area_letters: Mapping[str, str]) -> dict[str, Data]:
    """An icon for each action and bonus. No two have the same symbol and letters."""
    icons: dict[str, Data] = {}
    parts: dict[str, Action | Bonus] = {**rules.actions, **rules.bonuses}
    for name, part in parts.items():
        areas = areas_entered(rules, part) if isinstance(part, Bonus) else ()
        color, letters = (rules.areas[areas[0]].color, area_letters[areas[0]]) if len(areas) == 1 else (_NEUTRAL, "")
        icons[name] = {"symbol": part.symbol or _symbol(part), "letters": letters, "color": _color(part.color or color)}
    taken = {(icon["symbol"], icon["letters"]) for icon in icons.values()}
    seen = set()
    for name, icon in icons.items():
        symbol, letters = look = icon["symbol"], icon["letters"]
        if look in seen:
            longer = (letters + _word_of(name, title_of(name, parts[name]))[0]).capitalize()
            offers = chain([longer], (f"{longer}{number}" for number in count(2)))
            icon["letters"] = next(offer for offer in offers if (symbol, offer) not in taken)
            taken.add((symbol, icon["letters"]))
        seen.add(look)
    return icons


def _symbol(part: Action | Bonus) -> str:
    if isinstance(part, Action):
        return _ACTION_SYMBOLS[part.does]
    if part.scores is not None:
        return "★"
    return {"any": "?", "same": "="}.get(str(part.number), str(part.number))


def _rounds(rules: Rules) -> Iterator[Data]:
    by_players, bonuses = rules.rounds.by_players, rules.rounds.bonuses
    for index in range(max(by_players)):
        yield {
            "number": index + 1,
            "players": [players for players, rounds in enumerate(by_players, 1) if rounds > index],
            "gives": list(gifts(bonuses[index] if index < len(bonuses) else None)),
        }


def _action(definition: Definition, name: str, action: Action, icon: Data) -> Data:
    return {
        "name": name,
        "title": title_of(name, action),
        "icon": icon,
        "does": action.does,
        "spaces": list(spaces_of(action)),
        "gives": list(gifts(action.last_space)),
        "summary": action_summary(definition, name),
    }


def _bonus(definition: Definition, name: str, bonus: Bonus, icon: Data) -> Data:
    return {
        "name": name,
        "title": title_of(name, bonus),
        "icon": icon,
        "does": "score" if bonus.scores is not None else "choose" if bonus.one_of else "enter",
        "enters": list(areas_entered(definition.rules, bonus)),
        "number": bonus.number if bonus.enters else None,
        "one_of": list(bonus.one_of or ()),
        "summary": [bonus_use(definition, name)],
    }


def _area(definition: Definition, name: str, letters: str) -> Data:
    area, grid = definition.rules.areas[name], definition.grids[name]
    trees = [tree for path, tree in definition.expressions.items() if path[:2] == ("areas", name)]
    nodes = [node for tree in trees for node in tree.walk()]
    groups, words = _groups(grid, nodes), set(map(_word, nodes))
    tints = {label: group["color"] for group in groups if group["color"] for label in group["cells"]}
    in_regions = {cell for group in area.regions for cell in grid.groups[group]}
    regions = {cell: first for first, cells in grid.regions.items() for cell in cells if cell in in_regions}
    return {
        "name": name,
        "title": title_of(name, area),
        "letters": letters,
        "color": _color(area.color),
        "rows": grid.rows,
        "columns": grid.columns,
        "numbered": [f"{line}s" for line in ("row", "column") if f"cell.{line}" in words],
        "cells": [
            {
                "label": grid.label(cell),
                "row": grid.row(cell),
                "column": grid.column(cell),
                **{attribute: grid.shown(attribute, cell) for attribute in ATTRIBUTES},
                "tint": tints.get(grid.label(cell)),
                "region": grid.label(regions[cell]) if cell in regions else None,
                "start": grid.start.get(cell),
            }
            for cell in grid.cells
        ],
        "groups": groups,
        "ways": [_way(definition, grid, key, way) for key, way in ways_of(area).items()],
        "rewards": [_reward(grid, cells, reward) for cells, reward in rewards_of(area).items()],
        "score": [_term(definition, grid, key, term) for key, term in area.score.items()],
        "summary": area_summary(definition, name),
    }


def _labels(grid: Grid, cells: Sequence[int]) -> list[str]:
    return [grid.label(cell) for cell in cells]


def _groups(grid: Grid, nodes: list[Node]) -> list[Data]:
    """The groups that a player has to see: those with a color, and those that a rule refers to."""
    area = grid.area
    used = {node.value for node in nodes if node.kind == "in_group"}
    used.update(node.parts[0].value for node in nodes if (node.kind, node.value) == ("call", "marks_in"))
    texts = [*area.rewards, *(term.of for term in area.score.values()), *(way.cells for way in area.ways.values())]
    used.update(word for text in texts for word in (text or "").lower().replace(",", " ").split())
    groups = {name: group if isinstance(group, Group) else Group() for name, group in area.groups.items()}
    titles = {name: title_of(name, group) for name, group in groups.items() if group.color or name in used}
    letters = _letters(titles)
    return [
        {
            "name": name,
            "title": title,
            "letters": letters[name],
            "color": _color(color) if (color := groups[name].color) else None,
            "cells": _labels(grid, grid.groups[name]),
        }
        for name, title in titles.items()
    ]


def _way(definition: Definition, grid: Grid, name: str, way: Way) -> Data:
    track = None
    if way.along is not None:
        cells = grid.select(way.along)
        moves = _moves(grid, cells)
        rules = [*definition.requirements(grid.name), *definition.requirements(grid.name, name)]
        trees = [
            definition.expressions[rule.then] for rule in rules if rule.condition is None and way.write is not None
        ]
        options = [option for tree in trees for option in (tree.parts if tree.kind in ("or", "and") else [tree])]
        track = {
            "cells": _labels(grid, cells),
            "direction": _DIRECTIONS.get(moves.pop(), "winding") if len(moves) == 1 else "winding",
            "skipping": way.skipping,
            "order": next(filter(None, map(_order, options)), None),
            "step": next(filter(None, map(_step, options)), None),
        }
    return {"name": name, "mark": way.mark if way.write is None else "number", "over": way.over, "track": track}


def _moves(grid: Grid, cells: Sequence[int]) -> set[tuple[int, int]]:
    """How many rows and columns lie between each cell and the next."""
    return {(grid.row(b) - grid.row(a), grid.column(b) - grid.column(a)) for a, b in pairwise(cells)}


def _word(node: Node) -> str | None:
    return str(node.value) if node.kind == "word" else None


def _order(node: Node) -> str | None:
    """The sign in `number SIGN previous`, if a condition says just that."""
    sides = [_word(part) for part in node.parts]
    if node.kind in _MIRRORED and sides == ["number", "previous"]:
        return node.kind
    return _MIRRORED.get(node.kind) if sides == ["previous", "number"] else None


def _step(node: Node) -> int | None:
    """The N in `number == previous + N`, if a condition allows one such step and no other."""
    if node.kind not in ("==", "in") or _word(node.parts[0]) != "number":
        return None
    sums = [part for part in node.parts[1:] if "previous" in part.words()]
    if len(sums) != 1 or sums[0].kind not in ("+", "-"):
        return None
    before, change = sums[0].parts
    if _word(before) != "previous" or change.kind != "number":
        return None
    return int(change.value or 0) * (1 if sums[0].kind == "+" else -1)


def _place(grid: Grid, cells: Sequence[int], line: str | None) -> str:
    """Where the prize for a set of cells belongs. `line` says that the author wrote the set as a row or a column."""
    if line == "row" or (line == "column" and grid.rows > 1):
        return line
    moves = _moves(grid, sorted(cells))
    if len(cells) == 1:
        return "cell"
    if len(cells) == 2 and moves <= _DIRECTIONS.keys():
        return "between"
    for kind, of in (("row", grid.row), ("column", grid.column)):
        if len(set(map(of, cells))) == 1 and len(cells) == sum(of(cell) == of(cells[0]) for cell in grid.cells):
            return kind
    return "diagonal" if moves in ({(1, 1)}, {(1, -1)}) else "group"


def _line(text: str) -> str | None:
    """Whether a text such as `r2` or `c3 in GROUP` names a row or a column."""
    first, *rest = text.lower().split()
    place = PLACE.fullmatch(first)
    if place is None or rest[:1] not in ([], ["in"]) or (place[1] and place[2]):
        return None
    return "row" if place[1] else "column"


def _reward(grid: Grid, text: str, reward: Reward) -> Data:
    cells = grid.select(text)
    return {
        "cells": _labels(grid, sorted(cells)),
        "place": _place(grid, cells, _line(text)),
        "needs": reward.at or len(cells),
        "counts": reward.counts,
        "gives": list(gifts(reward.give)),
        "conditional": reward.condition is not None or grid.area.rewards_if is not None,
    }


def _term(definition: Definition, grid: Grid, name: str, term: Term) -> Data:
    path = ("areas", grid.name, "score", name)
    condition, points = definition.expressions.get((*path, "if")), definition.expressions.get((*path, "points"))
    kind = _kind(term, points, is_plain=_needs(condition, 1) is not None)
    steps = dict(enumerate(term.by_count)) if term.by_count is not None else term.by_number or {}
    parts = []
    for index, cells in enumerate(grid.parts(term)):
        fixed = term.points[index] if isinstance(term.points, list) else points and points.value
        needs = _needs(condition, len(cells))
        parts.append(
            {
                "cells": _labels(grid, cells),
                "place": _place(grid, cells, term.each),
                "needs": 1 if term.each == "cell" and needs == 0 else needs,
                "points": fixed if kind == "fixed" else None,
            }
        )
    return {
        "name": name,
        "kind": kind,
        "each": term.each,
        "counts": term.counts,
        "scale": [{"at": at, "points": worth} for at, worth in sorted(steps.items())],
        "parts": parts,
    }


def _kind(term: Term, points: Node | None, is_plain: bool) -> str:
    if points is None:
        return "by_count" if term.by_count is not None else "by_number" if term.by_number is not None else "fixed"
    shape = [_word(points) or points.kind, *map(_word, points.parts)]
    if points.kind == "number" and is_plain:
        return "fixed"
    if shape == ["-", "first.written", "last.written"]:
        return "difference"
    return "sum" if shape == ["total"] else "negative_sum" if shape == ["negative", "total"] else "formula"


def _needs(condition: Node | None, size: int) -> int | None:
    """How many marks a score term's condition asks for; None if it asks for something else."""
    if condition is None:
        return 0
    if _word(condition) == "is_full":
        return size
    if condition.kind in (">=", ">") and _word(condition.parts[0]) == "marks" and condition.parts[1].kind == "number":
        return int(condition.parts[1].value or 0) + (condition.kind == ">")
    return None
