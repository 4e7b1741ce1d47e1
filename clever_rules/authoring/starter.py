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
from ..language.bundled import bundled_names, default_name, schema_path
from ..language.definition import Definition
from ..language.loading import load_ruleset
from ..language.model import FORMAT, Area, Reward, Rules, ends_of
from ..language.ruleset import definition_of

_LONGEST_NAME = 50
_SOME_ROUNDS = 20

_INTRODUCTION = """\
# A variant says only what differs from the ruleset that it extends. Below are
# some of that ruleset's rules: remove the "# " in front of a block, and edit it.
#
#   clever-rules show FILE    prints all the rules, with your changes
#   clever-rules check FILE   finds mistakes
#   clever-rules play FILE    tries it out"""


def new_variant(path: str | os.PathLike[str], extends: str | os.PathLike[str] | None = None) -> None:
    """Write a commented variant of a ruleset, given by bundled name or by path; by default the one that `play` plays.

    Raises `FileExistsError` rather than overwrite anything, and `RulesetError` if the parent has faults.
    """
    extends = default_name() if extends is None else extends
    target, parent = Path(path), definition_of(load_ruleset(extends))
    name = _name(target.stem, parent.rules.name)
    title = re.sub("[-_]+", " ", target.stem if target.stem.isprintable() else name).strip()[:_LONGEST_NAME]
    head = [
        f"# yaml-language-server: $schema={schema_path().as_uri()}",
        f"format: {FORMAT}",
        _line("name", name),
        _line("title", title[:1].upper() + title[1:] or name),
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


def _name(stem: str, parent: str) -> str:
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_NAME] or "my-variant"
    return f"{name}-variant" if name == parent else name


def _reference(parent: str | os.PathLike[str], target: Path) -> str:
    """How a file names its parent: by bundled name, or by a path from the file's own folder."""
    if isinstance(parent, str) and parent in bundled_names():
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
        text = yaml.safe_dump({key: value}, default_flow_style=True, width=math.inf).strip()[1:-1]
    else:
        style = '"' if isinstance(value, str) and not value.isprintable() else None
        text = yaml.safe_dump({key: value}, default_style=style, width=math.inf, allow_unicode=style is None).strip()
    return "  " * depth + text


def _suggestions(definition: Definition) -> Iterator[list[str]]:
    rules = definition.rules
    yield ["rounds:", *_rounds(rules)]
    if lines := list(_turn(definition)):
        yield ["turn:", *lines]
    if rules.ends:
        name, end = next(iter(ends_of(rules).items()))
        remark = "    # The game ends when this holds for any player."
        yield ["ends:", f"  {name}:", remark, _line("if", end.condition, 2)]
    name, lines = max(((name, list(_area(area))) for name, area in rules.areas.items()), key=lambda pair: len(pair[1]))
    if lines:
        yield ["areas:", f"  {name}:", *lines]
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
    for placed in [placed for placed in definition.steps if placed.part == "turn" and placed.step.enter][:1]:
        keys = placed.path[1:]
        yield from (f"{'  ' * depth}{key}:" for depth, key in enumerate(keys, 1))
        yield f"{'  ' * (len(keys) + 1)}# Whether a player may pass only when nothing fits."
        yield _line("must", placed.step.must, len(keys) + 1)


def _area(area: Area) -> Iterator[str]:
    if rewards := [(cells, won) for cells, won in area.rewards.items() if not isinstance(won, Reward)]:
        yield from ("    rewards:", "      # What is won by marking these cells.")
        yield from (_line(" ".join(cells.split()), given, 3) for cells, given in rewards[:2])
    for name, term in area.score.items():
        if term.by_count:
            yield from ("    score:", f"      {name}:", "        # The points for 0 marks, 1 mark and so on.")
            yield _line("by_count", term.by_count, 4)
            break
    else:
        for name, term in [(name, term) for name, term in area.score.items() if term.points is not None][:1]:
            yield from ("    score:", f"      {name}:", "        # Its points.", _line("points", term.points, 4))
    if area.require:
        yield from ("    require:", "      # null removes a rule.", _line(list(area.require)[-1], None, 3))
