"""What an app builds on: hooks, highlights, drafts and single panels."""

from xml.etree import ElementTree

import pytest
from sheet_cases import names, parts, texts
from support import BUNDLED, played

from clever_rules import CleverError, Game
from clever_rules.render import sheet_panels, sheet_svg


def size(svg):
    return [float(number) for number in ElementTree.fromstring(svg).get("viewBox").split()[2:]]


def holding(svg, part, inner):
    """The area or action and the name of each cell or space that holds something."""
    held = [node for node in parts(svg, part) if parts(node, inner)]
    return {(node.get("data-area") or node.get("data-action"), node.get("data-name")) for node in held}


@pytest.mark.parametrize("name", BUNDLED)
def test_each_cell_space_and_die_has_one_hook(name):
    game = Game(name, seed=1)
    layout, page = game.ruleset.layout(), f"<div>{''.join(sheet_panels(game).values())}</div>"
    cells = [(node.get("data-area"), node.get("data-name"), node.get("data-region")) for node in parts(page, "cell")]
    wanted = [(area["name"], cell["label"], cell["region"]) for area in layout["areas"] for cell in area["cells"]]
    assert sorted(cells) == sorted(wanted)
    for row in parts(page, "action"):
        (action,) = (action for action in layout["actions"] if action["name"] == row.get("data-name"))
        assert names(row, "space") == [str(space + 1) for space in range(len(action["spaces"]))]
    assert sorted(names(page, "die")) == sorted(die["name"] for die in layout["dice"])


def test_a_highlight_rings_just_the_cells_and_spaces_that_it_names():
    svg = sheet_svg("clever-cubed", highlight={"pink": ["c2"], "yellow": {"r1c1"}, "reroll": [3]})
    assert holding(svg, "cell", "highlight") == {("pink", "c2"), ("yellow", "r1c1")}
    assert holding(svg, "space", "highlight") == {("reroll", "3")}
    assert not parts(sheet_svg("clever-cubed"), "highlight")


def test_a_draft_is_penciled_in_where_it_goes_beyond_the_game():
    game = Game.from_position("clever-cubed", {"sheets": [{"areas": {"pink": {"c1": 2}}}]}, seed=1)
    draft = game.view()["sheets"][0]
    draft["areas"]["pink"]["c2"] = 3
    draft["actions"]["extra_die"]["won"] = 1
    svg = sheet_svg(game, draft=draft)
    assert holding(svg, "cell", "draft") == {("pink", "c2")}
    assert holding(svg, "space", "draft") == {("extra_die", "1")}
    assert [names(node, "mark") for node in parts(svg, "draft") if texts(node)] == [["3"]]


def test_a_compact_sheet_has_no_rule_text():
    assert "Cross an empty cell" in " ".join(texts(sheet_svg("clever-cubed")))
    assert "Cross an empty cell" not in " ".join(texts(sheet_svg("clever-cubed", compact=True)))


@pytest.mark.parametrize("name", BUNDLED)
def test_panels_fit_a_phone_and_keep_their_size_all_game(name):
    before = sheet_panels(Game(name, seed=2), width=340)
    after = sheet_panels(played(Game(name, seed=2)), width=340)
    assert before != after
    assert list(map(size, before.values())) == list(map(size, after.values()))
    assert {size(svg)[0] for svg in after.values()} == {340}
    assert min(float(cell[0].get("width")) for svg in after.values() for cell in parts(svg, "cell")) >= 22


def test_one_game_leaves_no_trace_in_the_picture_of_another():
    fresh = sheet_svg(Game("clever-cubed", seed=1))
    sheet_svg(played(Game("clever-cubed", seed=2)), highlight={"pink": ["c1"]})
    assert sheet_svg(Game("clever-cubed", seed=1)) == fresh


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"highlight": {"pnik": []}}, r"no 'pnik'.*pink"),
        ({"highlight": {"pink": ["c13"]}}, "'pink' has no cell 'c13'"),
        ({"highlight": {"reroll": [0]}}, "'reroll' has no space 0"),
        ({"width": 20}, "from 280 to 2000, not 20"),
        ({"draft": {}}, "needs a game"),
    ],
)
def test_wrong_arguments_for_panels_are_named(arguments, message):
    with pytest.raises(CleverError, match=message):
        sheet_panels("clever-cubed", **arguments)
