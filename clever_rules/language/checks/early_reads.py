"""Finds expressions that read what is not there yet: a die before its roll, or a score that is being worked out."""

from .. import limits, topics
from ..analysis.reads import area_of, is_score_term, is_scored_outside_areas, shape_of, topic_of, topics_of
from ..damage import Damage
from ..definition import Definition
from ..expressions import Node
from ..faults import Fault, Finding, Path
from ..model import Rules, as_names, dice_named_by
from ..steps import Placed
from ..topics import Topic
from .checker import Findings


def early_reads(definition: Definition, damage: Damage) -> Findings:
    read_on_other_sheets = set()
    for path, tree in definition.expressions.items():
        for node in tree.walk():
            if node.kind == "cells":
                yield from _check_cells_exist(definition, damage, path, node)
            elif topic_of(node) == Topic.OTHER_PLAYERS:
                read_on_other_sheets.add((area_of(path), shape_of(node.parts[0])))
                if len(read_on_other_sheets) == limits.SEEN + 1:
                    message = f"rules may read at most {limits.SEEN} different things on other players' sheets"
                    yield Finding(path, message, node.offset)
        if is_score_term(path) or is_scored_outside_areas(path):
            yield from _check_order_of_scoring(path, tree)
    if all(damage.is_intact(part) for part in ("turn", "setup", "rounds", "sums")):
        yield from _check_dice_are_rolled_first(definition)


def _check_cells_exist(definition: Definition, damage: Damage, path: Path, node: Node) -> Findings:
    area = str(node.value).partition(".")[0]
    try:
        definition.cells_of(node, None)
    except Fault as fault:
        if damage.is_intact("areas", area):
            yield Finding(path, fault.message, node.offset, causes=(("areas", area),))


def _check_order_of_scoring(path: Path, tree: Node) -> Findings:
    """Areas are scored first, then scoring bonuses and extras, and the total last. None reads itself or a later one."""
    not_scored_yet = topics.SCORES if is_score_term(path) else {Topic.TOTAL}
    node = next((node for node in tree.walk() if topic_of(node) in not_scored_yet), None)
    if node is None:
        return
    if node.kind == "call" and node.parts[0].value != area_of(path):
        yield Finding(path, "an area's score cannot read another; put this in 'extras'", node.offset)
        return
    through = " through the other players" if Topic.OTHER_PLAYERS in topics_of(tree) else ""
    advice = "read marks, or an area's score in 'extras'" if is_score_term(path) else "read 'areas' or score(AREA)"
    yield Finding(path, f"this score depends on itself{through}; {advice} instead", node.offset)


def _check_dice_are_rolled_first(definition: Definition) -> Findings:
    """The set-up and each round start with dice that show nothing, and a roll gives them faces."""
    rules = definition.rules
    setup = [placed for placed in definition.steps if placed.part == "setup"]
    of_a_round = [placed for placed in definition.steps if placed.part != "setup"]
    for steps in (setup, of_a_round):
        rolled: set[str] = set()
        for placed in steps:
            for path in _tested_in(definition, placed):
                yield from _check_expression_reads_rolled_dice(definition, path, placed, rolled)
            yield from _check_step_takes_rolled_dice(rules, placed, "enter", as_names(placed.step.enter), rolled)
            if placed.step.only is not None:
                yield from _check_step_takes_rolled_dice(rules, placed, "move", as_names(placed.step.move), rolled)
            named = as_names(placed.step.roll)
            names_a_place = not all(name in rules.dice for name in named)
            rolled.update(rules.dice if names_a_place else named)


def _tested_in(definition: Definition, placed: Placed) -> list[Path]:
    """The expressions that are worked out before a step has rolled anything."""
    paths = [placed.at("if"), placed.at("times"), placed.at("picks"), placed.at("repeat")]
    if placed.step.roll and not placed.repeat:  # in a repeat, `only` may read the faces of the pass before
        paths.append(placed.at("only"))
    for name, action in definition.rules.actions.items():
        if placed.name in as_names(action.when):
            paths.append(("actions", name, "if"))
    own_paths = [path for path in paths if path in definition.expressions]
    if placed.is_implied and placed.step.picks == 1:  # all steps of a short form share the path of one step's `picks`
        return [path for path in own_paths if path != placed.at("picks")]
    return own_paths


def _check_expression_reads_rolled_dice(
    definition: Definition, path: Path, placed: Placed, rolled: set[str]
) -> Findings:
    for node in definition.expressions[path].walk():
        topic = topic_of(node)
        if topic == Topic.NAMED_DIE and node.parts[0].value not in rolled:
            what = f"the {node.parts[0].value} die"
        elif topic in (Topic.HAND, Topic.DICE, Topic.FACE) and not rolled:
            what = "the dice"
        else:
            continue
        yield Finding(path, f"this reads {what} before a step has rolled", node.offset, causes=(placed.path,))
        return


def _check_step_takes_rolled_dice(
    rules: Rules, placed: Placed, key: str, names: tuple[str, ...], rolled: set[str]
) -> Findings:
    """`names` are the dice, places and sums that stand under a step's `key`."""
    needed = list(names)
    for name in names:
        if name in rules.sums:
            needed += dice_named_by(rules.sums[name])
    missing = [name for name in needed if name in rules.dice and name not in rolled]
    if names and (missing or not rolled):
        what = f"the {missing[0]} die" if missing else "dice"
        yield Finding((*placed.path, key), f"'{placed.name}' reads {what} before a step has rolled")
