"""Writes the first draft of a variant."""

import math
import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import yaml

from ..errors import RulesetError, SetupError
from ..files import write_new
from ..language.bundled import default_name, schema_path
from ..language.definition import Definition
from ..language.installed import is_ruleset_name
from ..language.loading import load_ruleset
from ..language.model import FORMAT, Area, Reward, Rules, ends_of
from ..language.ruleset import definition_of

_LONGEST_NAME = 50
_SOME_ROUNDS = 20  # suggested for a game that has no number of rounds
_INDENT = "  "

_INTRODUCTION = """\
# A variant says only what differs from the ruleset that it extends. Below are
# some of that ruleset's rules: remove the "# " in front of a block, and edit it.
#
#   clever-rules show FILE    prints all the rules, with your changes
#   clever-rules check FILE   finds mistakes
#   clever-rules play FILE    tries it out"""


def new_variant(path: str | os.PathLike[str], extends: str | os.PathLike[str] | None = None) -> None:
    """Write a commented variant of a ruleset, given by name or by path; by default the one that `play` plays.

    Raises `FileExistsError` rather than overwrite anything, and `RulesetError` if the parent has faults.
    """
    extends = default_name() if extends is None else extends
    target = Path(path)
    parent = definition_of(load_ruleset(extends))
    name = _name(target.stem, parent.rules.name)
    head = [
        f"# yaml-language-server: $schema={schema_path().as_uri()}",
        f"format: {FORMAT}",
        _line("name", name),
        _line("title", _title(target.stem, name)),
        _line("extends", _reference(extends, target)),
    ]
    blocks = [textwrap.indent("\n".join(block), "# ") for block in _suggestions(parent)]
    target.parent.mkdir(parents=True, exist_ok=True)
    write_new(path, "\n\n".join(["\n".join(head), _INTRODUCTION, *blocks]) + "\n")
    try:
        load_ruleset(target)
    except RulesetError as error:
        target.unlink()
        raise SetupError(f"{target} is not written, because it would not load: {error.problems[0].message}") from None


def _title(stem: str, name: str) -> str:
    """The file's name in words, or else the ruleset's name."""
    words = re.sub("[-_]+", " ", stem if stem.isprintable() else name).strip()[:_LONGEST_NAME]
    return words[0].upper() + words[1:] if words else name


def _name(stem: str, parent: str) -> str:
    """The file's name in the letters that a ruleset's name may have. It differs from the parent's."""
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_NAME] or "my-variant"
    return f"{name}-variant" if name == parent else name


def _reference(parent: str | os.PathLike[str], target: Path) -> str:
    """How a file names its parent: by name, or by a path from the file's own folder."""
    if isinstance(parent, str) and is_ruleset_name(parent):
        return parent
    location = Path(parent).resolve()
    try:
        relative = Path(os.path.relpath(location, target.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        relative = location.as_posix()
    if re.search("[\ud800-\udfff]", relative):  # bytes that the locale cannot read
        raise SetupError(
            f"the name of {parent} cannot be read in this locale, so no ruleset can hold it; "
            "rename the file with plain letters, or use a UTF-8 locale"
        )
    return relative if "/" in relative else f"./{relative}"


def _line(key: str, value: object, depth: int = 0) -> str:
    """One line of YAML, whatever the key and the value hold."""
    if isinstance(value, list):
        in_braces = yaml.safe_dump({key: value}, default_flow_style=True, width=math.inf).strip()
        text = in_braces.removeprefix("{").removesuffix("}")
    else:
        style = '"' if isinstance(value, str) and not value.isprintable() else None
        text = yaml.safe_dump({key: value}, default_style=style, width=math.inf, allow_unicode=style is None).strip()
    return _INDENT * depth + text


def _suggestions(definition: Definition) -> Iterator[list[str]]:
    """Blocks of YAML lines that repeat some of the parent's rules, as examples to edit."""
    rules = definition.rules
    yield ["rounds:", *_rounds(rules)]
    if lines := list(_turn(definition)):
        yield ["turn:", *lines]
    if rules.ends:
        name, end = next(iter(ends_of(rules).items()))
        remark = "    # The game ends when this holds for any player."
        yield ["ends:", f"  {name}:", remark, _line("if", end.condition, 2)]
    lines_by_area = {name: list(_area(area)) for name, area in rules.areas.items()}
    richest = max(lines_by_area, key=lambda name: len(lines_by_area[name]))
    if lines_by_area[richest]:
        yield ["areas:", f"  {richest}:", *lines_by_area[richest]]
    for name, bonus in rules.bonuses.items():
        if bonus.scores is not None:
            yield ["bonuses:", f"  {name}:", "    # What each is worth at the end.", _line("scores", bonus.scores, 2)]
            break


def _rounds(rules: Rules) -> Iterator[str]:
    rounds = rules.rounds
    if rounds.by_players:
        yield "  # How many rounds for 1 player, 2 players and so on."
        yield _line("by_players", rounds.by_players, 1)
    else:
        yield "  # How many rounds there are at most."
        yield _line("count", rounds.count or _SOME_ROUNDS, 1)
    if rounds.bonuses:
        yield "  # What everyone wins at the start of round 1, 2 and so on."
        yield _line("bonuses", rounds.bonuses, 1)


def _turn(definition: Definition) -> Iterator[str]:
    turn = definition.rules.turn
    if not turn.steps:
        yield "  # Which other dice go to the platter when a die is taken."
        yield _line("to_platter", turn.to_platter, 1)
        return
    picks = [placed for placed in definition.steps if placed.part == "turn" and placed.step.enter]
    if not picks:
        return
    depth = 1
    for key in picks[0].path[1:]:
        yield f"{_INDENT * depth}{key}:"
        depth += 1
    yield f"{_INDENT * depth}# Whether a player may pass only when nothing fits."
    yield _line("must", picks[0].step.must, depth)


def _area(area: Area) -> Iterator[str]:
    plain_rewards = [(cells, given) for cells, given in area.rewards.items() if not isinstance(given, Reward)]
    if plain_rewards:
        yield "    rewards:"
        yield "      # What is won by marking these cells."
        for cells, given in plain_rewards[:2]:
            yield _line(" ".join(cells.split()), given, 3)
    yield from _score(area)
    if area.require:
        last_requirement = list(area.require)[-1]
        yield "    require:"
        yield "      # null removes a rule."
        yield _line(last_requirement, None, 3)


def _score(area: Area) -> list[str]:
    """An area's first term with a table by count, or else its first with points."""
    for name, term in area.score.items():
        if term.by_count:
            remark = "        # The points for 0 marks, 1 mark and so on."
            return ["    score:", f"      {name}:", remark, _line("by_count", term.by_count, 4)]
    for name, term in area.score.items():
        if term.points is not None:
            return ["    score:", f"      {name}:", "        # Its points.", _line("points", term.points, 4)]
    return []
