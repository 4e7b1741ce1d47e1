"""Any expression within the limits goes through every stage, and one past them is refused at once."""

import tempfile
from pathlib import Path

import pytest
from loading_support import problems_of

from clever_rules import CleverError, Game, load_ruleset
from clever_rules.lab import check_ruleset
from clever_rules.render import write_rulebooks


def nested(form, core, levels):
    for _ in range(levels):
        core = form.format(core)
    return core


def game_with(number="1", truth="true"):
    area = {
        "color": "#000",
        "columns": 2,
        "ways": {"put": {"along": "r1", "write": number}},
        "require": {"rule": truth},
        "score": {"term": {"points": number}},
    }
    return {
        "name": "large",
        "dice": {"red": {"color": "#f00", "enters": "any"}},
        "rounds": {"by_players": [1]},
        "turn": {"rolls": 1, "to_platter": "false"},
        "areas": {"row": area},
        "extras": {"extra": {"points": number}},
    }


def go_through_every_stage(data):
    rules = load_ruleset(data)
    with tempfile.TemporaryDirectory() as folder:
        write_rulebooks([rules], folder)
        assert max(page.stat().st_size for page in Path(folder).rglob("*.md")) < 100_000
    check_ruleset(data)
    game = Game(rules, players=1, seed=1)
    game.play(game.legal_moves()[0])
    return Game.from_json(game.to_json())


RUNS = {
    "sum": ("1" + "+1" * 249, 250),
    "difference": ("9" + "-1" * 249, -240),
    "product": ("3" + "*1" * 249, 3),
    "remainder": ("3" + "%7" * 249, 3),
    "quotient": ("3" + "//1" * 166, 3),
    "mixed": ("2" + "*1%5" * 124, 2),
    "words": ("faces" + "+1" * 247, 253),
    "choices": ("1 if 1>2 else " * 35 + "4", 4),
}


@pytest.mark.parametrize("run", RUNS)
def test_a_flat_run_is_not_nesting(run):
    text, value = RUNS[run]
    game = go_through_every_stage(game_with(number=text))
    assert game.score(0).total == 2 * value


@pytest.mark.parametrize(
    "form",
    [
        "1<(2 if {} else 3)",
        "(1<2 if {} else 1<3)",
        "(1<2 if {} else 2<3)",
        "(1<2 or 1<(2 if {} else 3))",
        "1<2 and(1<2 or {})",
        "(not {})",
        "(true!={})",
        "1 in(1 if {} else 1,2)",
        "(1<2 if({} or false)else 1<3)",
    ],
)
def test_deep_conditions_are_worded_without_doubling(form):
    def loads(text):
        try:
            return load_ruleset(game_with(truth=text))
        except CleverError:
            return None

    deepest = next(text for levels in range(30, 8, -1) if loads(text := nested(form, "(number>0)", levels)))
    go_through_every_stage(game_with(truth=deepest))


@pytest.mark.parametrize("form", ["true==({})==true", "0<(1 if {} else 2)<3", "0<(1 if {} else 2)in(1,2)"])
def test_chained_comparisons_cannot_double_without_end(form):
    go_through_every_stage(game_with(truth=nested(form, "number>0", 3)))
    (problem,) = problems_of(game_with(truth=nested(form, "number>0", 14)))
    assert "chained comparisons" in problem.message


def test_a_save_cannot_smuggle_in_a_doubling_expression():
    save = Game(load_ruleset(game_with(truth="number>0")), players=1, seed=1).to_json()
    with pytest.raises(CleverError, match="chained comparisons"):
        Game.from_json(save.replace("number>0", nested("true==({})==true", "number>0", 25)))
