"""What the pictures show."""

import os
import re
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest
from sheet_cases import names, parts, ruleset, texts, variant
from support import BUNDLED, played

from clever_rules import CleverError, Game, IllegalMove
from clever_rules.render.sheet import area_svg, dice_svg, heat_svg, sheet_panels, sheet_svg


def cell(svg, label):
    return parts(svg, "cell", label)[0]


def position(name, **sheet):
    return Game.from_position(name, {"sheets": [sheet]}, seed=1)


@pytest.mark.parametrize("name", [*BUNDLED, "crowded", "long track"])
def test_every_cell_and_every_reward_is_drawn_once(name):
    sheet = ElementTree.fromstring(sheet_svg(ruleset(name)))
    for area in ruleset(name).layout()["areas"]:
        (panel,) = parts(sheet, "panel", area["name"])
        assert Counter(names(panel, "cell")) == Counter(cell["label"] for cell in area["cells"])
        gifts = [gift for reward in area["rewards"] for gift in reward["gives"]]
        later_gifts = [gift for reward in area["rewards"] if reward["race"] for gift in reward["otherwise"]]
        assert Counter(names(panel, "icon")) == Counter(gifts + later_gifts)


def test_the_key_explains_each_bonus_that_the_sheet_prints():
    (key,) = parts(sheet_svg("clever-cubed"), "panel", "legend")
    colors = ("yellow", "turquoise", "blue", "brown", "pink", "black")
    assert set(names(key, "icon")) == {"fox", *(f"{color}_bonus" for color in colors)}


def test_cells_show_their_figures():
    assert texts(cell(sheet_panels("pretty-clever")["area:green"], "c11")) == ["≥6"]
    assert texts(cell(sheet_panels("pretty-clever")["area:orange"], "c11")) == ["×3"]
    assert names(cell(area_svg("pretty-clever", "yellow"), "r1c4"), "mark") == ["cross"]


def test_a_blank_grid_names_its_rows_and_columns_as_moves_do():
    printed = {text.text for text in ElementTree.fromstring(area_svg(ruleset("clever-4ever"), "gray")).iter()}
    assert {"r1", "r4", "c1", "c16", "pts"} <= printed
    assert ">r1<" not in area_svg(ruleset("clever-4ever"), "blue") + area_svg(ruleset("clever-cubed"), "yellow")


def test_a_score_scale_is_printed():
    points = [texts(node)[0] for node in parts(area_svg("clever-cubed", "brown"), "points")]
    assert points == ["2", "5", "9", "14", "20", "27", "35", "44", "54", "65", "77", "90"]


@pytest.mark.parametrize(
    ("name", "area", "signs"),
    [
        ("pretty-clever", "purple", ["<"] * 10),
        ("twice-as-clever", "blue", ["≥"] * 11),
        ("clever-cubed", "blue", ["−1"] * 6 + ["+1"] * 6),
        ("long track", "road", ["≤"] * 85),
    ],
)
def test_a_sign_between_cells_reads_from_left_to_right(name, area, signs):
    assert [texts(hint)[0] for hint in parts(area_svg(ruleset(name), area), "hint")] == signs


def test_tints_that_look_alike_in_gray_carry_letters():
    silver = area_svg("twice-as-clever", "silver")
    assert [text for text in texts(silver) if text in ("Y", "B", "G", "P")][:4] == ["Y", "B", "G", "P"]
    assert "N" in texts(cell(area_svg(ruleset("crowded"), "crowded"), "r1c1"))[0].split()
    assert texts(cell(area_svg("clever-cubed", "yellow"), "r1c5")) == ["5"]


def test_the_sheet_says_when_only_tinted_cells_win_a_line():
    assert "tinted: only these cells" in " ".join(texts(area_svg("clever-cubed", "turquoise")))
    assert "only these cells" not in " ".join(texts(area_svg("clever-cubed", "yellow")))


def test_a_game_shows_its_marks_and_points():
    game = position("twice-as-clever", areas={"yellow": {"r1c2": "cross", "r1c4": "circle"}, "pink": {"c1": 5}})
    sheet = sheet_svg(game)
    yellow, pink = parts(sheet, "panel", "yellow")[0], parts(sheet, "panel", "pink")[0]
    assert [names(cell(yellow, label), "mark") for label in ("r1c2", "r1c4", "r2c1")] == [
        ["circle", "cross"],
        ["circle"],
        [],
    ]
    assert names(cell(pink, "c1"), "mark") == ["5"]
    assert "3 points" in texts(yellow)
    assert texts(parts(sheet, "total", "total")[0]) == ["8", "total"]


def test_an_action_is_circled_when_won_and_crossed_when_spent():
    row = area_svg(position("clever-cubed", actions={"any_number": {"won": 2, "spent": [2]}}), "any_number")
    assert [names(space, "mark") for space in parts(row, "space")[:3]] == [["circle"], ["circle", "cross"], []]


def test_each_player_has_a_sheet_of_their_own():
    game = Game.from_position("clever-cubed", {"sheets": [{"areas": {"pink": {"c1": number}}} for number in (2, 3)]})
    assert texts(parts(sheet_svg(game, player=1), "total", "total")[0])[0] == "3"
    assert [texts(box)[0] for box in parts(game._repr_svg_(), "total", "total")] == ["2", "3"]


def test_a_notebook_shows_a_ruleset_as_its_blank_sheet():
    assert ruleset("pretty-clever")._repr_svg_() == sheet_svg("pretty-clever")


def test_dice_are_shown_where_they_lie():
    game = Game("clever-cubed", manual_dice=True)
    game.roll({"white": 6, "yellow": 3, "turquoise": 2, "blue": 4, "brown": 1, "pink": 3})
    game.play("yellow in yellow r1c3")
    for svg in (dice_svg(game), game._repr_svg_()):
        trays = {tray.get("data-name"): names(tray, "die") for tray in parts(svg, "tray")}
        assert (trays["field 1"], trays["platter"]) == (["yellow"], ["turquoise", "brown"])
        assert trays["pool"] == ["white", "blue", "pink"]
        assert len(parts(svg, "die", "yellow")[0].findall(".//{*}circle")) == 3


def test_a_highlight_rings_a_whole_region():
    assert len(parts(area_svg("clever-4ever", "gray", highlight=["r2c1"]), "highlight")) == 4


def test_a_heat_map_prints_each_share():
    svg = heat_svg("clever-cubed", {"blue": {"c1": 0.126, "c6": 1}}, "blue")
    assert [texts(cell(svg, label)) for label in ("c1", "c2", "c6", "c7")] == [["13%"], ["0%"], ["100%"], ["7"]]


def test_an_authors_text_stays_text():
    title = "<script>a</script> ]]> & \"q\" 'a' </svg>"
    root = ElementTree.fromstring(sheet_svg(variant(title=title, areas={"pink": {"title": title}})))
    assert root.find("{*}title").text == root.get("aria-label") == f"{title}: score sheet"
    assert title in texts(parts(root, "panel", "pink")[0])
    assert root.findall(".//{*}script") == []


def test_control_characters_never_reach_the_picture():
    svg = sheet_svg(played(Game(ruleset("hostile titles"), seed=1)))
    assert any("\N{REPLACEMENT CHARACTER}[31m" in text for text in texts(svg))
    assert svg.rstrip("\n").isprintable()


def test_pictures_can_share_a_page_and_load_nothing():
    game = played(Game("clever-4ever", seed=1), 20)
    nodes = list(ElementTree.fromstring(sheet_svg(game)).iter())
    assert not {"id", "class", "style", "href"} & {name for node in nodes for name in node.attrib}
    assert {node.tag.split("}")[1] for node in nodes} <= {
        *("svg", "g", "title", "text"),
        *("rect", "circle", "path", "polygon", "polyline"),
    }


def test_a_sheet_is_the_same_in_every_process():
    code = "import sys, clever_rules.render as r; sys.stdout.buffer.write(r.sheet_svg('clever-4ever').encode())"
    drawn = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, capture_output=True)
    assert drawn.stdout == sheet_svg("clever-4ever").encode()


@pytest.mark.parametrize("name", [*BUNDLED, "sixth area", "long titles"])
@pytest.mark.parametrize(
    ("paper", "millimeters"), [("any", 210), pytest.param("letter", 215.9, marks=pytest.mark.slow)]
)
def test_on_paper_a_cell_takes_a_pencil_and_rule_text_has_seven_points_or_is_left_out(name, paper, millimeters):
    root = ElementTree.fromstring(sheet_svg(ruleset(name), paper=paper))
    scale = millimeters / float(root.get("viewBox").split()[2])
    sizes = [float(text.get("font-size")) for rules in parts(root, "rules") for text in rules.iterfind(".//{*}text")]
    assert all(size * scale * 72 / 25.4 >= 7 for size in sizes)
    assert min(float(node[0].get("height")) for node in parts(root, "cell")) * scale >= 6.5 or not sizes
    assert sizes or name != "pretty-clever"


def test_a_picture_beside_the_rules_numbers_its_cells():
    assert texts(cell(area_svg("clever-cubed", "blue"), "c4")) == ["4"]
    assert {"r1", "r2", "c1", "c11"} <= set(texts(area_svg("clever-4ever", "green")))


def test_the_die_fields_stay_on_one_line():
    svg = dice_svg(played(Game("clever-cubed", seed=1), 1))
    (line,) = (
        node for node in ElementTree.fromstring(svg).iter() if names(node, "tray") == ["field 1", "field 2", "field 3"]
    )
    assert all(node.get("transform", " 0)").endswith(" 0)") for node in line)


def test_wrong_arguments_are_named():
    with pytest.raises(CleverError, match=re.escape("the paper must be 'a4', 'letter' or 'any', not 'a3'")):
        sheet_svg("clever-cubed", paper="a3")
    with pytest.raises(CleverError, match=r"no 'pnik'.*pink"):
        area_svg("clever-cubed", "pnik")
    with pytest.raises(IllegalMove, match="player"):
        sheet_svg(Game("clever-cubed"), player=1)
