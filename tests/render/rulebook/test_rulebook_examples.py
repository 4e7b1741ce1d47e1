"""Examples are told and drawn as the engine plays them."""

from xml.etree import ElementTree

import pytest
from support import ROOT

from clever_rules import load_ruleset
from clever_rules.engine.examples import play_example
from clever_rules.language.ruleset import definition_of
from clever_rules.render.rulebook.book import PAGE, rulebook_files
from clever_rules.render.rulebook.diagram import gift_routes
from clever_rules.render.rulebook.scenes import scene_pictures
from clever_rules.render.rulebook.stories import scene_story

DICE = {"white": 2, "yellow": 4, "turquoise": 6, "blue": 3, "brown": 5, "pink": 5}


def scene(about, *steps, areas=None, **fields):
    position = {"dice": DICE, "sheets": [{"areas": areas or {}}]}
    example = {"about": about, "title": "A test.", "position": position, "steps": list(steps), **fields}
    return play_example(load_ruleset({"name": "mine", "extends": "clever-cubed", "examples": {"new": example}}), "new")


def test_an_example_tells_its_moves_its_bonuses_and_its_points():
    steps = {"refused": "yellow in yellow r3c4"}, {"play": "yellow in yellow r1c4"}
    setting, moves, outcome = scene_story(scene("yellow", *steps, areas={"yellow": "r2c4"}, score={"yellow": 4}))
    assert setting == "You are the active player, on roll 1."
    assert moves[0].startswith("You may not use the yellow 4 for the 4 in row 3 of yellow. The active player's pick")
    assert moves[1] == "You use the yellow 4 to cross the 4 in row 1 of yellow. You win an extra-die action."
    assert outcome == "Yellow now scores 4 points, up from 2."


def test_the_pictures_show_the_sheet_before_and_after():
    pictures = scene_pictures(scene("pink", {"play": "pink in pink c2 for points"}, areas={"pink": {"c1": 1}}))
    before, after = (list(ElementTree.fromstring(pictures[moment]).itertext()) for moment in ("before", "after"))
    assert {"Before", "1 point"} <= set(before)
    assert {"After", "6 points"} <= set(after) and after.count("5") == before.count("5") + 1


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("what?", "bad_notation"),
        ("green in pink c1", "unknown_name"),
        ("pink in pink c99", "no_such_cell"),
        ("pink_bonus in pink c99", None),
    ],
)
def test_a_refused_move_that_names_no_part_of_the_game_is_quoted(move, code):
    assert scene_story(scene("pink", {"refused": move, "by": code})).moves[0].startswith(f"“{move}” is not a move")


def test_the_diagram_counts_where_each_bonus_is_won():
    told = [route.sentence() for route in gift_routes(definition_of(load_ruleset("clever-cubed")))]
    assert "Blue bonus: from Yellow, Turquoise, Brown and Pink ×2 to Blue." in told
    assert "Black bonus: from Pink and Round 4 to Any area." in told
    assert "Fox: from Yellow, Turquoise, Blue, Brown, Pink and Reroll row to Final score." in told


def test_a_counter_that_a_cell_or_a_round_gives_is_drawn_and_told():
    changes = {"counters": {"badge": {}}, "rounds": {"bonuses": ["badge"]}, "examples": None}
    changes |= {"areas": {"pink": {"rewards": {"c1": "badge"}}}, "extras": {"b": {"points": "won(badge)"}}}
    files = rulebook_files(load_ruleset({"name": "mine", "extends": "clever-cubed", **changes}))
    assert "badge" in "".join(ElementTree.fromstring(files["area-pink.svg"]).itertext())
    assert "The first cell: a badge token" in files[PAGE]


def test_an_inherited_example_does_not_state_a_rule_that_has_changed():
    rule = {"purple": {"require": {"rising": "is_odd(number) != is_odd(previous)"}}}
    page = rulebook_files(load_ruleset({"name": "mine", "extends": "pretty-clever", "areas": rule}))[PAGE]
    assert "You use the purple 3 to write a 3" in page and "Any number may follow a 6" not in page
    assert "A 4 on a doubling cell is written as 8." in page


def test_a_variants_own_example_takes_the_place_of_an_outdated_one():
    page = rulebook_files(load_ruleset(ROOT / "examples" / "variants" / "odd-and-even.yaml"))[PAGE]
    assert "After an odd number comes an even one" in page and "You use the purple 3 to write a 3" not in page


def test_an_area_that_differs_only_in_what_it_wins_refers_to_the_one_before():
    changes = {"areas": {"red": {"rewards": {"c1": "penalty"}}, "green": {"rewards": {"c2": "penalty"}}}}
    page = rulebook_files(load_ruleset({"name": "mine", "extends": "qwixx", "examples": None, **changes}))[PAGE]
    yellow, green = (page.split(f"### {title}")[1].split("### ")[0] for title in ("Yellow", "Green"))
    assert "Apart from what you win, the rules are the same as for red. No cell of this area wins anything." in yellow
    assert "the same as for red." in green and "Crossing the 11 wins a penalty." in green


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("kept-for-good", "You may not use your reroll on a 2. It works only on a die that has not been kept back"),
        ("trading", "You may not use your trade. It costs two reroll actions."),
        ("one-extra-die", "It is another player's move."),
        ("long-rows", "You use the white 2 plus the white 3 as the lucky sum to cross the 9 in blue."),
    ],
)
def test_an_example_gives_its_reasons_in_the_words_of_the_rules(variant, words):
    ruleset = load_ruleset(ROOT / "examples" / "variants" / f"{variant}.yaml")
    definition = definition_of(ruleset)
    own = [name for name in definition.rules.examples if name not in definition.parent.rules.examples]
    assert any(words in move for name in own for move in scene_story(play_example(ruleset, name)).moves)


def test_an_inherited_ruling_is_given_as_the_parents():
    changes = {"actions": {"reroll": {"if": "not die.is_kept"}}, "rulings": {"bonus_limit": {"answer": "Twelve."}}}
    page = rulebook_files(load_ruleset({"name": "mine", "extends": "yahtzee", **changes}))[PAGE]
    assert "be rolled in the third?** In Yahtzee: Yes." in page
    assert "unless a rule of this variant says otherwise" in page
    assert "bonuses can you win?** Twelve." in page
