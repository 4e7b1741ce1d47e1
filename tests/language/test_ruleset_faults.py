"""Every fault of form or meaning is told once, at its place, in the game's words."""

import pytest
from loading_support import CUBED, assert_one_fault, problems_of, rules_of, write

from clever_rules import Game, RulesetError

GAME = [
    ("▶facs: 8", "did you mean 'faces'?"),
    ("▶rolls: 4", "it belongs in 'turn'"),
    ("faces: ▶many", "a whole number from 2 to 20, not 'many'"),
    ("turn: {passive: {from: ▶plater}}", "did you mean 'platter'?"),
    ("turn: {passive: {picks: ▶7}}", "7 different dice out of 6"),
    ("turn: {solo: {platter: ▶7}}", "only 6"),
    ("turn: {to_platter: other.face < ▶number}", "'number' has no meaning in `to_platter`"),
    ("turn: {to_platter: ▶other.face}", "a yes-or-no condition is needed"),
    ("dice: {pink: {enters: ▶pink}}", "did you mean [pink]?"),
    ("dice: {pink: {enters: [▶pnk]}}", "no area named 'pnk'; did you mean 'pink'?"),
    ("dice: {pink: {enters: [pink, ▶pink]}}", "listed twice"),
    ("dice: {▶red: {enters: [pink]}}", "'red' needs 'color'"),
    ("dice: {▶Red: {color: '#f00', enters: [pink]}}", "did you mean 'red'?"),
    ("rounds: {bonuses: [null, ▶rerol]}", "did you mean 'reroll'?"),
    ("rounds: {bonuses: [▶turquoise_match]}", "the start of a round has no number"),
    ("actions: {reroll: {last_space: ▶turquoise_match}}", "last space has no number"),
    ("actions: {reroll: {last_space: ▶reroll}}", "chain cannot end"),
    ("actions: {reroll: {▶to: [1]}}", "only for an action that does change_number"),
    ("actions: {reroll: {▶stacks: true}}", "only for an action that does change_number"),
    ("actions: {reroll: {▶spaces: [1, 2]}}", "give a count"),
    ("actions: {any_number: {▶stacks: true}}", "cannot be stacked"),
    ("actions: {any_number: {spaces: [▶7]}}", "6 faces"),
    ("actions: {▶pass: {does: reroll, spaces: 1}}", "reserved"),
    ("actions: {▶blue: {does: reroll, spaces: 1}}", "both a die and an action"),
    ("bonuses: {▶new: {optional: true}}", "needs one of 'enters', 'one_of' and 'scores'"),
    ("bonuses: {new: {enters: any, ▶scores: 1}}", "only one of"),
    ("bonuses: {new: {▶enters: []}}", "at least one area"),
    ("bonuses: {new: {one_of: [▶fox]}}", "only bonuses with 'enters'"),
    ("bonuses: {new: {one_of: [▶new]}}", "only bonuses with 'enters'"),
    ("bonuses: {new: {one_of: [▶turquoise_match]}}", "'same'"),
    ("bonuses: {fox: {▶number: 3}}", "only a bonus with 'enters'"),
    ("bonuses: {fox: {▶optional: true}}", "makes no entry"),
    ("extras: {▶total: {points: 1}}", "reserved"),
    ("extras: {▶fox: {points: 1}}", "both a bonus and an extra"),
    ("extras: {e: {points: 1 + score(▶blu)}}", "did you mean 'blue'?"),
    ("examples: {e: {about: blue, title: T, steps: [{play: pass, ▶by: match}]}}", "only a step with 'refused'"),
    ("areas: {▶new: {color: '#000'}}", "has no cells"),
    ("areas: {▶any: {color: '#000', columns: 1}}", "reserved"),
    ("areas: {blue: {partners: {white: ▶white}}}", "its own partner"),
    ("areas: {blue: {partners: {▶white: null}}}", "'white' enters blue, which reads a partner"),
    ("areas: {blue: {bonus_partner: ▶whte}}", "did you mean 'white'?"),
    ("rounds: {bonuses: [▶Re-roll]}", "did you mean 'reroll'?"),
    ("dice: {pink: {enters: [▶Pink]}}", "no area named 'Pink'; did you mean 'pink'?"),
    ("areas: {blue: {partners: {blue: ▶White die}}}", "no die named 'White die'; did you mean 'white'?"),
]

AREA = [
    ("printed: [[1, 2, 3], ▶[1, 2]]", "has 2 cells, but new has 3 columns"),
    ("▶printed: [[1, 2, 3]]", "has 1 row, but new has 2"),
    ("printed: [1, ▶x, 3]", "item 2 of 'printed'"),
    ("map: [A A ▶B, A A A]\n    groups: {a: {letter: A}}", "no group has the letter 'B'"),
    ("groups: {a: {letter: ▶A}}", "has this letter"),
    ("groups: {▶a: {color: '#000'}}", "needs one of 'cells' and 'letter'"),
    ("groups: {▶r1: c1}", "means a cell or a line"),
    ("groups: {a: r1, b: c1 ▶a}", "cannot be made of other groups"),
    ("groups: {a: r1c1 ▶r3c1}\n    rewards: {a: fox}", "r3c1 lies outside new, which has 2 rows"),
    ("groups: {a: r1, b: c1}\n    regions: [a, ▶b]", "r1c1 lies in both a and b"),
    ("regions: [▶a]", "no group named 'a'"),
    ("groups: {a: r1}\n    regions: [a]\n    start: {▶r1c1: cross}", "marked as a whole"),
    ("groups: {a: r1}\n    regions: [a]\n    start: {a: ▶3}", "not with a number"),
    ("start: {r1: cross, ▶c1: circle}", "both cross and circle"),
    ("number: ▶die.number * 200", "from -999 to 999"),
    ("ways: {w: {▶skipping: true}}", "needs a track"),
    ("ways: {w: {write: 1, ▶mark: circle}}", "not both"),
    ("ways: {v: {mark: circle}, w: {write: 1, ▶over: circle}}", "only a cross"),
    ("ways: {w: {▶over: circle}}", "nothing makes a circle"),
    ("ways: {w: {along: r1, cells: ▶r2}}", "on the way's track"),
    ("ways: {▶using: {}}", "reserved"),
    ("ways: {w: {write: number}}\n    require: {up: number > ▶previous}", "needs a track of written numbers"),
    ("require: {r: cell in ▶tinted}", "no group named 'tinted'"),
    ("require: {r: {if: 'true and ▶numbr > 1', then: true}}", "did you mean 'number'?"),
    ("require:\n      r: >-  # nnn\n        number > 1 and\n        ▶nmber < 5", "did you mean 'number'?"),
    ("require:\n      r: &number number > 1\n        and ▶3", "is a number"),
    ("rewards: {r1c1 ▶r1c4: fox}", "which has 3 columns"),
    ("rewards: {r1: [fox, ▶foxx]}", "did you mean 'fox'?"),
    ("rewards: {r1: {give: fox, at: ▶4}}", "only 3 cells"),
    ("rewards: {▶r1: {at: 2}}", "needs 'give'"),
    ("effects: {e: {▶may_enter: new}}", "needs 'for_each_die'"),
    ("effects: {e: {for_each_die: true, may_enter: ▶nw}}", "no area named 'nw'"),
    ("effects: {e: {give: ▶b}}\nbonuses: {b: {enters: [new]}}", "chain cannot end"),
    ("score: {s: {each: row, ▶by_count: [0, 1, 2]}}", "needs 4 numbers, for 0 to 3 marks, but has 3"),
    ("score: {s: {each: column, ▶points: [1, 2]}}", "scores 3 columns"),
    ("score: {s: {▶points: [1]}}", "needs 'each'"),
    ("score: {s: {of: r1, each: ▶pair, points: 1}}", "in pairs"),
    ("score: {s: {points: 1, ▶counts: crosses}}", "only for 'by_count'"),
    ("score: {s: {points: 2 * ▶total}}", "no way of new has 'write'"),
    ("ways: {w: {write: 1}}\n    score: {s: {▶by_number: {1: 1}}}", "needs 'each: cell'"),
    ("rewards:\n      r1: ▶re-roll", "there is no bonus or action named 're-roll'; did you mean 'reroll'?"),
    ("rewards:\n      r1: ▶fox, extra die", "'fox, extra die' is not one name; did you mean [fox, extra_die]?"),
    ("rewards: {r1: {give: ▶fox and re-roll}}", "did you mean [fox, reroll]?"),
    ("rewards: {r1: ▶fox reroll}", "did you mean [fox, reroll]?"),
    ("rewards: {r1: [fox, ▶extra die]}", "did you mean 'extra_die'?"),
    ("rewards: {r1: ▶Wise Owl}\nbonuses: {owl_wise: {scores: 1}, wiseowl: {scores: 1}}", "did you mean 'wiseowl'?"),
    ("rewards: {r1: ▶10 points}", "add a term to an area's 'score'"),
    ("require: {r: ▶number is even}", "write is_even(number)"),
    ("require: {r: ▶die.face is not odd}", "write not is_odd(die.face)"),
    ("require: {r: ▶die.color == pink}", "write source == NAME"),
    ("require: {r: cell in ▶r1}", "write cell.row == 1"),
    ("require: {r: cell not in ▶r1c2}", "write cell.row != 1 or cell.column != 2"),
    ("require: {r: number > ▶cell.below}", "did you mean 'below.written' or 'below.is_marked'?"),
    ("require: {r: number > ▶below.written}", "no way of new has 'write'"),
    ("require: {r: filled(▶r2) > 1}", "write marks_in(r2)"),
    ("groups: {low: r2}\n    require: {r: filled(▶low) > 1}", "write marks_in(low)"),
    ("score: {s: {points: ▶sum}}", "did you mean 'total'"),
    ("score: {sum: ▶total}", "such as points, by_count and by_number, not 'total'; did you mean {points: total}?"),
]


@pytest.mark.parametrize(("text", "words"), GAME)
def test_a_fault_of_the_game_is_located(tmp_path, text, words):
    assert_one_fault(tmp_path, f"{CUBED}{text}\n", words)


@pytest.mark.parametrize(("text", "words"), AREA)
def test_a_fault_of_an_area_is_located(tmp_path, text, words):
    area = "areas:\n  new:\n    color: '#000'\n    rows: 2\n    columns: 3\n    "
    assert_one_fault(tmp_path, f"{CUBED}{area}{text}\n", words)


def test_faults_of_form_do_not_hide_faults_of_meaning(tmp_path):
    text = """\
extends: clever-cubed
turn: {rolls: lots}
bonuses:
  gift: 3
areas:
  new:
    colour: "#000"
    columns: 3
    rewards:
      c1: gift
      c2: foxx
      c4: fox
    require:
      high: numbr > 2
    score:
      crosses: {by_count: [0, 1]}
"""
    assert [problem.line for problem in problems_of(write(tmp_path, text))] == [2, 4, 7, 11, 12, 14, 16]


def test_a_faulty_table_causes_no_faults_in_its_cells(tmp_path):
    text = "areas:\n  new:\n    color: '#000'\n    printed: ▶1 2 3\n    rewards: {c3: fox}\n"
    assert_one_fault(tmp_path, CUBED + text, "did you mean [1, 2, 3]?")


@pytest.mark.parametrize("bonus", [{"enters": ["pink"], "optional": True}, {"enters": ["pink", "brown"]}])
def test_a_chain_that_the_player_can_leave_is_allowed(bonus):
    variant = {"extends": "clever-cubed", "bonuses": {"b": bonus}, "areas": {"pink": {"effects": {"e": {"give": "b"}}}}}
    assert rules_of(variant).areas["pink"].effects["e"].give == "b"


def test_a_python_keyword_can_be_a_name():
    variant = {
        "extends": "clever-cubed",
        "actions": {"return": {"does": "return_die", "spaces": 2}},
        "rounds": {"bonuses": ["return"]},
        "extras": {"kept": {"points": "7 * unspent(return)"}},
    }
    assert Game(variant, seed=1).score(0).extras["kept"] == 7


def test_a_fault_in_play_points_into_the_file_that_holds_the_expression(tmp_path):
    parent = write(tmp_path, CUBED + "extras:\n  share:\n    points: 10 // filled(pink)\n", "parent.yaml")
    game = Game(write(tmp_path, "extends: parent.yaml"), seed=1)
    with pytest.raises(RulesetError) as caught:
        game.score(0)
    (problem,) = caught.value.problems
    assert (problem.file, problem.line, problem.column) == (str(parent), 4, 19)
