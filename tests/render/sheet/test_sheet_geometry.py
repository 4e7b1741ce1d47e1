"""What a browser makes of the pictures: nothing overlaps or is cut off, and a sheet prints on one page."""

import re
import shutil

import pytest
from sheet_cases import ODD, ruleset
from support import BUNDLED, VARIANTS, played

from clever_rules import Game
from clever_rules.render.sheet import area_svg, dice_svg, heat_svg, legend_svg, sheet_panels, sheet_svg
from clever_rules.render.sheet.pictures import phone_sheet_svg

# A part may lie only on a part that holds it, and then wholly inside. Crosses and circles are meant to cover things.
FAULTS = """() => {
  const faults = [];
  for (const svg of document.querySelectorAll("svg")) {
    const covers = ["mark", "highlight", "draft", "lost", "shape", "flag"].map(part => `[data-part=${part}]`);
    const solid = `text, [data-part]:not(${covers})`;
    const isBacked = node => ["panel", "cell", "round", "icon", "points", "space"].includes(node.dataset.part);
    const bounds = node => {
      const shape = isBacked(node) ? node.querySelector("rect, polygon") : node;
      const box = shape.getBBox(), {a, e, f} = shape.getCTM();
      const slack = node.tagName == "text" ? 0.17 * box.height : 0;  // a line of type is higher than its letters
      const edges = [box.x, box.y + slack, box.x + box.width, box.y + box.height - slack];
      return edges.map((at, side) => a * at + [e, f][side % 2]);
    };
    const tell = node => `${node.dataset.part ?? "text"} ${node.dataset.name ?? node.textContent}`;
    const held = new Map();
    for (const node of svg.querySelectorAll(solid)) {
      const holder = node.parentNode.closest(solid) ?? svg;
      held.set(holder, [...held.get(holder) ?? [], [node, bounds(node)]]);
    }
    for (const [holder, nodes] of held) {
      const outer = holder == svg ? [0, 0, svg.width.baseVal.value, svg.height.baseVal.value] : bounds(holder);
      nodes.forEach(([node, a], index) => {
        if (Math.max(outer[0] - a[0], outer[1] - a[1], a[2] - outer[2], a[3] - outer[3]) > 0.5)
          faults.push(`${tell(node)} leaves ${holder == svg ? "the page" : tell(holder)}`);
        for (const [other, b] of nodes.slice(0, index))
          if (Math.min(a[2] - b[0], b[2] - a[0], a[3] - b[1], b[3] - a[1]) > 0.5)
            faults.push(`${tell(node)} overlaps ${tell(other)}`);
      });
    }
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def page():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        yield browser.new_page()
        browser.close()


def faults(page, *pictures):
    page.set_content("<style>svg {display: block; text-rendering: geometricPrecision}</style>" + "".join(pictures))
    return page.evaluate(FAULTS)


def test_the_check_sees_a_part_that_is_out_of_place(page):
    svg = area_svg("clever-cubed", "pink")
    cell = '<g data-part="cell" data-name="c1" data-area="pink">'
    assert "cell c2 overlaps cell c1" in faults(page, svg.replace(cell, cell[:-1] + ' transform="translate(20 0)">'))
    assert faults(page, svg.replace(cell, cell[:-1] + ' transform="translate(-20 0)">')) == [
        "cell c1 leaves panel pink"
    ]


@pytest.mark.parametrize("name", [*BUNDLED, *(pytest.param(name, marks=pytest.mark.slow) for name in ODD)])
def test_nothing_overlaps_or_leaves_the_sheet(page, name):
    filled = [] if name == "tenfold" else [sheet_svg(played(Game(ruleset(name), seed=3), 40))]
    assert faults(page, sheet_svg(ruleset(name)), *filled) == []


@pytest.mark.slow
@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_nothing_overlaps_or_leaves_the_sheet_of_an_example(page, path):
    assert faults(page, sheet_svg(path), *sheet_panels(played(Game(path, 2, seed=3), 30)).values()) == []


@pytest.mark.parametrize(
    "name",
    [
        "clever-cubed",
        "clever-4ever",
        "twice-as-clever",
        "long titles",
        "sixth area",
        "qwixx",
        "qwinto",
        "yahtzee",
        "harbor",
        "dice-tricks",
    ],
)
def test_nothing_overlaps_or_leaves_a_small_picture(page, name):
    rules = ruleset(name)
    game, layout = played(Game(rules, min(2, rules.layout()["players"]), seed=3), 9), rules.layout()
    shares = {area["name"]: {cell["label"]: 1 / cell["column"] for cell in area["cells"]} for area in layout["areas"]}
    pictures = [area_svg(game, part["name"]) for part in layout["areas"] + layout["actions"]]
    pictures += [heat_svg(rules, shares, area) for area in shares]
    pictures += sheet_panels(game).values()
    assert faults(page, *pictures, dice_svg(rules), dice_svg(game), legend_svg(rules), game._repr_svg_()) == []


# On a packed sheet, what joins cells is meant to overlap their edges.
JOINS_CELLS = re.compile(r"(icon|points|hint) .* overlaps cell ")


@pytest.mark.parametrize("name", [*BUNDLED, *(pytest.param(name, marks=pytest.mark.slow) for name in ODD)])
def test_nothing_else_overlaps_or_leaves_a_packed_sheet(page, name):
    game = Game(ruleset(name), seed=3)
    found = faults(page, *(phone_sheet_svg(game, 0, room) for room in ((390, 508), (488, 390))))
    assert [fault for fault in found if not JOINS_CELLS.match(fault)] == []


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_sheet_prints_on_one_page_of_its_paper(page, tmp_path, paper, points):
    file = tmp_path / "sheet.svg"
    file.write_text(sheet_svg("clever-4ever", paper=paper), encoding="utf-8")
    page.goto(file.as_uri())
    pdf = page.pdf(prefer_css_page_size=True)
    page.goto("about:blank")
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [tuple(map(float, size)) for size in sizes] == [pytest.approx(points, abs=1.5)]
