"""Warnings name what can never come into play, and never what can."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CLEVER

from clever_rules import load_ruleset
from clever_rules.authoring.trial_games import TrialGames
from clever_rules.authoring.warnings import warnings_of
from clever_rules.engine.analysis import Reach
from clever_rules.engine.door import codes, program_of
from clever_rules.language.model import spaces_of
from clever_rules.language.ruleset import definition_of


@pytest.fixture
def warnings(tmp_path):
    def find(text, parent="clever-cubed"):
        path = tmp_path / "variant.yaml"
        path.write_text(f"name: variant\nextends: {parent}\n{dedent(text)}")
        found = warnings_of(load_ruleset(path))
        assert all(problem.severity == "warning" for problem in found)
        return found

    return find


def messages(problems):
    return [problem.message for problem in problems]


def test_a_number_that_no_die_shows_is_out_of_reach_with_its_bonus(warnings):
    (cell,) = warnings("areas: {brown: {printed: [1, 5, 3, 4, 2, 6, 4, 5, 2, 1, 6, 7]}}")
    assert cell.message == (
        "no die or bonus can reach brown c12: no entry there meets the requirement 'match'; "
        "so the fox at c11 c12 can never be won"
    )
    assert cell.source_line[cell.column - 1 :] == "7]}}"


@pytest.mark.parametrize(("after", "count"), [("step", 1), ("turn", 0)])
def test_an_end_can_cut_off_the_step_that_scores_an_entry(warnings, after, count):
    text = f"""
    counters: {{locked: {{lasts: turn}}}}
    areas: {{every area: {{rewards: {{lock: locked}}}}}}
    turn: {{steps: {{forgive: {{after: color, lose: penalty, to: everyone, times: won(locked)}}}}}}
    ends: {{two_locks: {{if: areas_closed >= 2, after: {after}}}}}
    """
    found = warnings(text, "qwixx")
    assert len(found) == count
    assert all("before the step 'forgive'" in problem.message and "forgive" in problem.source_line for problem in found)


def test_a_cell_that_only_a_bonus_can_reach_is_no_fault(warnings):
    assert warnings("areas: {green: {minimum: [1, 2, 3, 4, 7, 1, 2, 3, 4, 5, 6]}}", "pretty-clever") == []


def test_a_track_that_must_rise_ends_at_the_highest_face(warnings):
    found = messages(warnings("areas: {purple: {require: {rising: number > previous}}}", "pretty-clever"))
    assert "reach purple c7: no entry there meets the requirement 'rising'; that also cuts off c8..c11" in found[0]
    assert len(found) == 1


def test_a_grid_that_grows_needs_a_first_mark(warnings):
    found = warnings("areas: {turquoise: {require: {grow: cell.touches_mark}}}")
    assert "can reach turquoise r1c1..r1c6 r2c1..r2c6" in found[0].message
    assert "the turquoise die can never be entered: no cell takes it" in messages(found)
    assert warnings("areas: {turquoise: {start: {r5c6: cross}, require: {grow: cell.touches_mark}}}") == []


def test_a_region_larger_than_any_die_cuts_off_what_lies_behind_it(warnings):
    found = messages(warnings("faces: 5\nexamples: null", "clever-4ever"))
    assert any("gray r1c10" in message and "'big_enough'" in message for message in found)
    assert any("r1c12 r1c13" in message and "'grow'" in message for message in found)


def test_two_areas_that_wait_for_each_other_never_start(warnings):
    waiting = (
        "areas: {pink: {require: {wait: filled < filled(brown)}}, brown: {require: {wait: filled %s filled(pink)}}}"
    )
    assert warnings(waiting % "<=") == []
    assert any("can reach pink c1" in message for message in messages(warnings(waiting % "<")))


def test_an_area_that_nothing_enters_is_told_once(warnings):
    found = warnings("""
        dice: {white: {enters: [yellow]}}
        bonuses: {black_bonus: {enters: [yellow]}}
        areas: {lawn: {color: "#00ff00", columns: 3, rewards: {c1: fox}, score: {marks: {points: marks}}}}
    """)
    assert messages(found) == ["no die or bonus enters lawn; name it in the 'enters' of a die"]


def test_a_cell_that_no_way_fills_is_out_of_reach(warnings):
    (found, *_) = warnings("areas: {orange: {ways: {write: {along: c1..c10}}}}", "pretty-clever")
    assert found.message.startswith("no die or bonus can reach orange c11: none of the area's ways goes there")


def test_a_cross_over_a_circle_needs_a_way_to_circle(warnings):
    found = warnings("areas: {yellow: {ways: {circle: {cells: r1..r4}}}}", "twice-as-clever")
    assert "can reach yellow r5c2 r5c4: a circle" in found[0].message


def test_a_reward_whose_condition_no_entry_meets_is_never_won(warnings):
    (found,) = warnings("areas: {pink: {minimum: [0, 0, 2, 3, 4, 5, 6, 7, 3, 4, 5, 6]}}", "twice-as-clever")
    assert found.message == "the fox at pink c8 can never be won: no entry there meets rewards_if"


def test_a_reward_that_is_complete_from_the_start_is_never_won(warnings):
    (found,) = warnings("areas: {yellow: {start: {r1c6 r2c6: cross}}}")
    assert "the fox at yellow r1c6 r2c6 can never be won: its cells are marked from the start" in found.message


def test_an_effect_that_never_happens_is_told(warnings):
    (found,) = warnings("areas: {pink: {effects: {lucky: {if: number == 7, give: fox}}}}")
    assert "the effect 'lucky' never happens" in found.message


def test_a_bonus_that_no_cell_takes_is_always_lost(warnings):
    found = warnings("bonuses: {brown_bonus: {number: 9}}")
    assert messages(found) == ["the bonus brown_bonus is always lost: no cell takes it"]


def test_a_bonus_or_an_action_that_nothing_gives_is_told(warnings):
    bonus, action = warnings("bonuses: {owl: {scores: 5}}\nactions: {again: {does: reroll, spaces: 2}}")
    assert (bonus.line, bonus.message.split(";")[0]) == (3, "nothing gives the bonus owl")
    assert (action.line, action.message.split(";")[0]) == (4, "nothing gives the action again")


TOWER = 'areas:\n  tower:\n    color: "#f80"\n    %s\n    ways: {up: {along: c1..c2, write: %s}}\n    %s'
SUM = "score: {numbers: {points: total}}"


@pytest.mark.parametrize(
    ("table", "advice", "write", "rest"),
    [
        ("printed", "match: number == cell.printed", "number", "require: {%s}\n    " + SUM),
        ("minimum", "high_enough: number >= cell.minimum", "number", "require: {%s}\n    " + SUM),
        ("maximum", "low_enough: number <= cell.maximum", "number", "require: {%s}\n    " + SUM),
        ("multiplier", "number * cell.multiplier", "%s", SUM),
        ("points", "{each: cell, points: cell.points}", "number", "score: {shown: %s}"),
        ("points", "{points: last.points}", "number", "score: {shown: %s}"),
    ],
)
def test_a_table_that_no_rule_reads_is_told_with_a_rule_that_cures_it(warnings, table, advice, write, rest):
    (found,) = warnings(TOWER % (f"{table}: [2, 3]", "number", SUM))
    assert f"no rule reads the '{table}' table of tower" in found.message and advice in found.message
    assert found.source_line.strip() == f"{table}: [2, 3]"
    assert warnings((TOWER % (f"{table}: [2, 3]", write, rest)) % advice) == []


def test_a_table_that_only_gives_the_shape_needs_no_rule(warnings):
    assert warnings(TOWER % ("printed: [null, null, gap]", "number", SUM)) == []


def test_removing_the_rule_that_read_a_table_is_told_in_the_variant(warnings):
    (found,) = warnings("areas:\n  brown:\n    require:\n      match: null")
    assert ("'printed' table of brown" in found.message, found.source_line.strip()) == (True, "require:")


def test_an_area_without_a_score_is_told_unless_it_says_zero(warnings):
    (found,) = warnings(TOWER % ("columns: 2", "number", ""))
    assert (found.line, found.message.split(",")[0]) == (4, "tower has no 'score'")
    assert SUM in found.message
    assert warnings(TOWER % ("columns: 2", "number", "score: {none: {points: 0}}")) == []


def test_the_bonus_of_a_round_that_is_never_played_is_told(warnings):
    (found,) = warnings("rounds: {by_players: [3, 3]}")
    assert (found.line, found.message) == (3, "the black_bonus of round 4 is never won: no game goes past round 3")


@pytest.mark.parametrize("name", CLEVER)
def test_each_bundled_action_can_be_won_exactly_as_often_as_its_row_holds(name):
    sizes = {key: len(spaces_of(action)) for key, action in definition_of(load_ruleset(name)).rules.actions.items()}
    shorter = {key: {"spaces": size - 1} for key, size in sizes.items()}
    found = warnings_of(load_ruleset({"name": "short", "extends": name, "actions": shorter}))
    assert [message.partition("spaces: ")[2].split(" (")[0] for message in messages(found)] == [
        f"{key} can be won {size} times" for key, size in sizes.items()
    ]


def test_an_action_too_many_points_to_the_reward_that_the_variant_added(warnings):
    (found,) = warnings("areas:\n  blue:\n    rewards:\n      c3: reroll")
    assert "reroll can be won 8 times" in found.message
    assert found.source_line.strip() == "c3: reroll"


def test_an_effect_counts_once_for_each_cell_unless_it_reads_the_sheet(warnings):
    effect = "actions: {reroll: {spaces: 8}}\nareas: {brown: {effects: {luck: {if: %s, give: reroll}}}}"
    assert warnings(effect % "filled == 0") == []
    assert "reroll can be won 9 times" in warnings(effect % "number == 6")[0].message


def test_the_bonus_of_a_row_that_cannot_be_filled_is_told(warnings):
    (found,) = warnings("areas: {blue: {rewards: {c9: null}}}")
    assert found.message.startswith("the fox at the end of the reroll row can never be won: only 6 of its 7")


def test_a_warning_points_to_the_file_that_caused_it(warnings, tmp_path):
    (tmp_path / "parent.yaml").write_text("name: parent\nextends: clever-cubed\nactions: {reroll: {spaces: 6}}")
    (inherited,) = warnings("areas: {blue: {rewards: {c8: fox}}}", "parent.yaml")
    assert (inherited.file.endswith("parent.yaml"), inherited.line) == (True, 3)
    assert {problem.source_line for problem in warnings("faces: 5", "pretty-clever")} == {"faces: 5"}
    removal = warnings("areas: {pink: {rewards: {c2: null}}}")
    assert [problem.source_line for problem in removal] == ["areas: {pink: {rewards: {c2: null}}}"]


def test_rules_with_too_many_cases_say_so_and_raise_no_alarm(warnings, monkeypatch):
    monkeypatch.setattr("clever_rules.engine.analysis.reach._MOST_TRIES", 100)
    assert messages(warnings("title: Plain")) == [
        "these rules have too many cases to work out which cells are within reach"
    ]


VALUES = [
    "number",
    "previous",
    "filled",
    "filled(side)",
    "cell.column",
    "die.face",
    "entry.field",
    "won(wild)",
    "left.written",
    "right.written",
    "marks_in(ends)",
    "2",
    "5",
]
COMPARISONS = st.builds(
    "{} {} {}".format, st.sampled_from(VALUES), st.sampled_from(["<", "==", ">", "!="]), st.sampled_from(VALUES)
)
CONDITIONS = COMPARISONS | st.sampled_from(
    ["cell.touches_mark", "left.is_marked", "not right.is_marked", "entry.is_bonus", "entry.is_passive", "true"]
)
WAYS = st.fixed_dictionaries(
    {"require": st.fixed_dictionaries({"rule": CONDITIONS | st.builds("{} or {}".format, CONDITIONS, CONDITIONS)})},
    optional={"write": st.sampled_from(["number", "(number + previous) % 7", "filled"]), "cells": st.just("c2..c5")},
)
TRACKS = st.sampled_from([{}, {"along": "c1..c5"}, {"along": "c5..c1"}, {"along": "c1..c5", "skipping": True}])


@settings(max_examples=40)
@given(st.lists(st.tuples(WAYS, TRACKS), min_size=1, max_size=2), st.sampled_from([{}, {"c3": 2}, {"c1": "cross"}]))
def test_no_game_marks_a_cell_that_was_found_out_of_reach(ways, start):
    ways = {
        f"way{index}": way | (track or ({"along": "c1..c5"} if "previous" in str(way) else {}))
        for index, (way, track) in enumerate(ways)
    }
    if "written" in str(ways) or "previous" in str(ways):
        ways["way0"] = {"write": "number"} | ways["way0"]
    ruleset = load_ruleset(
        {
            "name": "tiny",
            "dice": {name: {"color": "#fff", "enters": "any"} for name in ("one", "two")},
            "rounds": {"by_players": [3], "bonuses": ["wild", "free"]},
            "turn": {"rolls": 2, "to_platter": "other.face < die.face", "solo": {"platter": 1}},
            "actions": {"wild": {"does": "change_number", "spaces": 1}},
            "bonuses": {"free": {"enters": "any"}},
            "areas": {
                "main": {"color": "#fff", "columns": 5, "groups": {"ends": "c1 c5"}, "ways": ways, "start": start},
                "side": {"color": "#fff", "columns": 3},
            },
        }
    )
    trial_games, main = TrialGames(ruleset), Reach(program_of(ruleset)).areas["main"]
    trial_games.play()
    grid = definition_of(ruleset).grids["main"]
    assert all(main.can_hold(grid.by_label[cell], codes.CIRCLE) for area, cell in trial_games.visits if area == "main")


# What a variant loses of its parent


@pytest.mark.parametrize("points", [25, 100])
def test_a_yahtzee_of_another_worth_loses_its_bonus(warnings, points):
    found = warnings(f"areas:\n lower:\n  ways:\n   yahtzee: {{write: {points} if alike(hand) == 5 else 0}}", "yahtzee")
    assert messages(found) == [
        f"the effect 'yahtzee_bonus' never happens: no entry in {area} meets its condition"
        for area in ("upper", "lower")
    ]
    assert {problem.source_line for problem in found} == {" lower:"}


def test_an_upper_section_that_scores_half_loses_its_bonus(warnings):
    found = warnings("areas: {upper: {score: {boxes: {points: half(total)}}}}", "yahtzee")
    assert messages(found) == ["the extra 'upper_bonus' never scores: no game can meet its condition"]
    assert warnings("areas: {upper: {score: {boxes: {points: total - 42}}}}", "yahtzee") == []


RENAMED = "turn: {steps: {passive: null, leftovers: {ask: others, solo: true, enter: platter}}}\n"


def test_a_renamed_step_loses_its_actions(warnings):
    assert messages(warnings(RENAMED)) == [
        "the action extra_die could be used in the step 'passive', but not in 'leftovers', which takes its place; "
        "to keep that, give it 'when: [extra, leftovers]'"
    ]


@pytest.mark.parametrize(
    "text",
    [
        RENAMED + "actions: {extra_die: {when: [extra, leftovers]}}",
        RENAMED + "actions: {extra_die: {when: extra}}",
        "turn: {steps: {passive: null}}",
    ],
)
def test_a_step_that_is_just_removed_or_an_action_with_its_own_steps_loses_nothing(warnings, text):
    assert warnings(text) == []


def test_the_gift_of_a_way_is_within_reach(warnings):
    text = """
        bonuses: {seven: {enters: [brown], number: 7}}
        areas:
          brown: {printed: [1, 5, 3, 4, 2, 6, 4, 5, 2, 1, 6, 7]}
          pink: {ways: {points: {give: seven}}}
    """
    assert warnings(text) == []
