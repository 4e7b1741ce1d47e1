"""Rules that are seldom combined."""

import json

import pytest
from small_game import at_the_pick, rolled, small
from support import SAMPLES, Scenes, after, cells, faces, moves, snapshot

from clever_rules import Game, RulesetError


@pytest.mark.parametrize(("start", "fits"), [("c1..c4", True), ("c1..c3", False)])
def test_filled_leaves_out_the_cells_that_are_marked_from_the_start(start, fits):
    ways = {"cross": {"over": "circle"}, "circle": {"mark": "circle"}}
    loop = {"color": "#888", "columns": 4, "start": {start: "circle"}, "ways": ways, "require": {"low": "filled == 0"}}
    game = at_the_pick(small(str({"areas": {"loop": loop}})), {"loop": {"c4": "circle"}})
    assert bool(cells(game, "a in loop")) == fits


@pytest.mark.parametrize(
    ("options", "numbers"),
    [("nine, free", [1, 2, 3, 4, 5, 6, 9]), ("free, two", [1, 2, 3, 4, 5, 6]), ("nine, two", [2, 9])],
)
def test_one_of_offers_the_fixed_numbers_beside_the_free_ones(options, numbers):
    fixed = "nine: {enters: [pad], number: 9}, two: {enters: [pad], number: 2}"
    game = Game(small(f"{{rounds: {{bonuses: [choice]}}, bonuses: {{{fixed}, choice: {{one_of: [{options}]}}}}}}"))
    assert [game.copy().play(move)[0].mark for move in game.legal_moves() if move.cell == "r1c1"] == numbers


@pytest.mark.parametrize(
    ("condition", "offered"), [("entry.field == 0 and die.field == 0", True), ("entry.field < 0", False)]
)
def test_a_die_on_the_platter_has_no_field_for_return_die(condition, offered):
    back = {"does": "return_die", "spaces": 1, "if": condition}
    scenes = Scenes({"name": "back", "extends": "twice-as-clever", "actions": {"back": back}})
    assert bool(moves(after(scenes.active("white 1", rest=5, back=1), "pink in pink c1"), "back")) == offered


def test_a_view_loads_again_when_a_bonus_has_passed_on_a_number_that_no_die_shows():
    bonuses = "bonuses: {ten: {enters: [pad], number: 10}, echo: {enters: [far], number: same}}\n"
    areas = "areas: {pad: {rewards: {r1c1: echo}}, far: {color: '#00f', columns: 2, ways: {write: {write: number}}}}\n"
    game = Game(small(f"{bonuses}{areas}rounds: {{bonuses: [ten]}}"), manual_dice=True)
    game = after(game, "ten in pad r1c1", "echo in far c1")
    assert snapshot(Game.from_position(game.ruleset, game.view(), manual_dice=True)) == snapshot(game)


def test_a_view_loads_again_when_a_die_was_rolled_where_it_lies_aside():
    game = rolled(small(steps="away: {move: a, to: aside}, more: {roll: aside}, pick: {ask: active, enter: aside}"))
    game.roll({"a": 6})
    assert faces(Game.from_position(game.ruleset, game.view())) == {"a": 6, "b": 5, "c": 5}


def test_a_decision_with_too_many_moves_is_refused_with_the_limit_and_a_place(tmp_path):
    path = tmp_path / "wide.yaml"
    path.write_text(
        "extends: pretty-clever\nfaces: 20\nactions: {p: &a {does: change_number, spaces: 1}, q: *a}\n"
        "rounds: {bonuses: [[p, q]]}\nareas:\n  wide: {color: '#f00', rows: 19, columns: 200}\n"
    )
    with pytest.raises(RulesetError, match="more than 100,000 legal moves") as caught:
        Game(path, seed=1)
    assert [(problem.file, problem.line) for problem in caught.value.problems] == [(str(path), 5)]


def test_a_solo_save_of_the_first_release_keeps_its_dice_on_the_fields_in_rising_order():
    old = json.loads((SAMPLES / "save-1-solo.json").read_text(encoding="utf-8"))
    new = json.loads(Game("clever-cubed", manual_dice=True).to_json()) | {"steps": old["steps"], "checksum": None}
    games = [Game.from_json(json.dumps(save)).view()["dice"] for save in (old, new)]
    fields = [[dice[name]["field"] for name in ("white", "turquoise", "brown")] for dice in games]  # 6, 4 and 5
    assert fields == [[3, 1, 2], [1, 2, 3]]


@pytest.mark.slow
def test_actions_count_towards_the_limit_on_the_moves_of_a_decision():
    def with_rerolls(count):
        dice = {f"d{index}": {"color": "#fff", "enters": "any", "faces": index + 2} for index in range(9)}
        actions = {f"again{index}": {"does": "reroll", "choose": "any", "per_turn": 1} for index in range(count)}
        return small(str({"dice": dice, "actions": actions}))

    game = Game(with_rerolls(25), manual_dice=True)  # each can take any of 4,095 sets of twelve different dice
    with pytest.raises(RulesetError, match="more than 100,000 legal moves"):
        game.roll(zip(game.dice_to_roll, [1, 2, 3, *[1] * 9], strict=True))
    assert len(game.dice_to_roll) == 12


def test_a_step_gives_a_bonus_that_makes_an_entry_at_most_64_times():
    game = rolled(small(steps="gift: {give: free, times: 100}, pick: {ask: active, enter: pool}"))
    assert len(game.view()["sheets"][0]["pending"]) == 64


def test_a_count_stops_at_a_billion():
    gifts = ", ".join(f"gift{index}: {{give: token, times: 1000000 * 600}}" for index in range(2))
    game = rolled(small(steps=f"{gifts}, pick: {{ask: active, enter: pool}}"))
    assert game.view()["sheets"][0]["bonuses"]["token"] == 1_000_000_000
