"""How the parts of the language that go beyond a turn with a platter are laid out and drawn."""

from xml.etree import ElementTree

import pytest
from sheet_cases import names, parts, ruleset, texts, variant

from clever_rules import Game, load_ruleset
from clever_rules.render.sheet import area_svg, dice_svg, sheet_panels, sheet_svg


def named(name, kind, part):
    return next(each for each in ruleset(name).layout()[kind] if each["name"] == part)


def holding(svg, part):
    return [cell.get("data-name") for cell in parts(svg, "cell") if parts(cell, part)]


@pytest.mark.parametrize(
    ("name", "players", "places", "fields", "is_open"),
    [
        ("clever-cubed", 4, ["pool", "platter"], 3, False),
        ("qwixx", 5, ["pool", "out"], 0, True),
        ("qwinto", 6, ["pool", "aside"], 0, True),
        ("yahtzee", 8, ["pool"], 0, False),
    ],
)
def test_a_layout_says_what_the_table_needs(name, players, places, fields, is_open):
    layout = ruleset(name).layout()
    assert [layout[key] for key in ("players", "places", "die_fields", "open_ended")] == [
        players,
        places,
        fields,
        is_open,
    ]
    assert bool(parts(sheet_svg(name), "tray")) == bool(fields)


def test_four_penalties_end_the_game_so_there_are_four_boxes():
    game = Game.from_position("qwixx", {"sheets": [{"bonuses": {"penalty": 2}}]}, seed=1)
    (tally,) = parts(sheet_panels(game)["tallies"], "tally", "penalty")
    assert len(tally.findall(".//{*}rect")) == 4
    assert names(tally, "mark") == ["cross", "cross"]
    assert texts(parts(tally, "points")[0]) == ["−5"]


def test_a_bonus_without_a_limit_is_tallied_as_a_number():
    game = Game.from_position("yahtzee", {"sheets": [{"bonuses": {"yahtzee_bonus": 2}}]}, seed=1)
    assert names(sheet_panels(game)["tallies"], "mark") == ["2"]


def test_a_closed_row_is_locked_and_its_empty_cells_are_lost():
    crosses = {f"c{column}": "cross" for column in (1, 2, 3, 4, 5, 11)}
    sheets = [{"areas": {"red": crosses}, "closed": ["red"]}, {"areas": {"blue": {"c3": "cross"}}, "closed": ["red"]}]
    game = Game.from_position("qwixx", {"sheets": sheets, "dice": {"red": {"place": "out"}}}, seed=1)
    panels = sheet_panels(game, player=1)
    assert (names(panels["area:red"], "lock"), len(holding(panels["area:red"], "lost"))) == (["shut"], 11)
    assert (names(panels["area:blue"], "lock"), holding(panels["area:blue"], "lost")) == (["open"], ["c1", "c2"])
    assert names(parts(panels["dice"], "tray", "out")[0], "die") == ["red"]


def test_a_scale_that_all_rows_share_is_printed_once():
    assert [texts(node) for node in parts(sheet_svg("qwixx"), "points")].count(["66"]) == 1
    assert ["66"] in [texts(node) for node in parts(area_svg("qwixx", "blue"), "points")]


def test_qwintos_pentagons_are_drawn_and_its_columns_stay_whole_on_a_phone():
    panel = sheet_panels("qwinto", width=340)["area:rows"]
    assert holding(panel, "shape") == ["r1c4", "r1c8", "r2c9", "r3c3", "r3c10"]
    assert float(ElementTree.fromstring(panel).get("height")) < 6 * 34


def test_named_cells_are_listed_with_what_they_score():
    panel = sheet_panels("yahtzee")["area:lower"]
    assert {"Full house", "Chance"} <= set(texts(panel))
    assert [texts(node)[0] for node in parts(panel, "points")] == ["25", "30", "40", "50"]
    assert all(way["summary"] for way in named("yahtzee", "areas", "lower")["ways"])
    assert "63" in " ".join(texts(parts(sheet_svg("yahtzee"), "panel", "legend")[0]))


def test_an_ability_has_spaces_only_in_a_game():
    assert named("yahtzee", "actions", "reroll")["per"] == "turn"
    assert names(sheet_svg("yahtzee"), "space") == []
    assert names(sheet_svg(Game("yahtzee", seed=1)), "space") == ["1", "2"]


def test_the_drawn_goals_and_the_chosen_character_are_crossed():
    def crossed(game):
        return {
            tally.get("data-name") for tally in parts(sheet_panels(game)["tallies"], "tally") if parts(tally, "mark")
        }

    assert len(crossed(Game(ruleset("goals"), seed=1))) == 2
    game = Game(ruleset("characters"), seed=1)
    game.play("choose juggler")
    assert crossed(game) == {"juggler"}


def test_a_counter_that_only_the_rules_read_stays_off_the_sheet():
    hidden = variant(counters={"tick": {}}, rounds={"start": {"count": {"give": "tick"}}})
    assert "tallies" not in sheet_panels(hidden)


def test_a_die_of_its_own_kind_shows_all_its_faces():
    assert named("average-die", "dice", "white")["faces"] == [2, 3, 3, 4, 4, 5]
    assert set("12345678") <= set(texts(dice_svg(ruleset("eight-faces"))))
    assert len(parts(dice_svg(ruleset("star")), "wild")) == 1


def test_cells_that_have_to_touch_hold_their_prizes():
    sea = area_svg(ruleset("harbor"), "sea")
    assert holding(sea, "icon") == ["r1c2"]
    worths = [[texts(node)[0] for node in parts(cell, "points")] for cell in parts(sea, "cell")]
    assert worths == [[], ["3"], ["9", "4"], ["3"], ["4"], ["5"]]


def test_a_factor_that_follows_from_the_row_is_printed():
    assert [texts(node)[0] for node in parts(area_svg(ruleset("harbor"), "tower"), "points")] == [
        "×3",
        "×3",
        "×2",
        "×2",
    ]


def test_a_reward_shows_what_is_won_otherwise():
    assert names(area_svg(ruleset("race"), "yellow"), "icon").count("later_row") == 3


def test_a_scale_that_counts_something_else_does_not_claim_to_count_marks():
    counted = variant(areas={"brown": {"score": {"crosses": {"counts": "max(runs)"}}}})
    (term,) = next(area for area in load_ruleset(counted).layout()["areas"] if area["name"] == "brown")["score"]
    assert (term["kind"], term["scale"][-1]) == ("formula", {"at": 12, "points": 90})
    assert "crosses" not in texts(area_svg(counted, "brown"))


@pytest.mark.parametrize(("written", "results"), [([], []), ([10], []), ([10, 2, 2, 5, 9], ["8", "−3"])])
def test_a_pennant_shows_its_difference_once_both_cells_are_written(written, results):
    position = {"sheets": [{"areas": {"green": written}}]}
    game = Game.from_position("twice-as-clever", position, seed=1)
    pennants = ["".join(pennant.itertext()) for pennant in parts(area_svg(game, "green"), "points")]
    assert pennants == results + ["a − b"] * (6 - len(results))
    assert game.score(0).areas["green"] == sum(int(result.replace("−", "-")) for result in results)


def test_a_group_without_a_tint_has_no_outline_that_could_pass_for_a_lit_cell():
    cells = {cell.get("data-name"): ElementTree.tostring(cell) for cell in parts(sheet_svg("noch-mal"), "cell")}
    assert b"polygon" in cells["r4c8"] and b"polygon" not in cells["r4c7"]
    assert b"dasharray" not in cells["r4c8"]


@pytest.mark.parametrize(
    ("area", "marks", "faded"),
    [
        ("pink", [], []),
        ("pink", [1, 2, 3], ["reroll", "blue_bonus"]),
        ("brown", "c1", []),
        ("brown", "c4", ["any_number", "pink_bonus"]),  # the cells on both sides of these are skipped
    ],
)
def test_an_icon_fades_once_it_is_no_longer_to_be_had(area, marks, faded):
    game = Game.from_position("clever-cubed", {"sheets": [{"areas": {area: marks}}]}, seed=1)
    assert [name for group in parts(area_svg(game, area), "settled") for name in names(group, "icon")] == faded
