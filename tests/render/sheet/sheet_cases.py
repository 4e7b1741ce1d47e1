"""Rulesets that strain a sheet, and ways to read its SVG."""

from functools import cache
from xml.etree import ElementTree

from support import ROOT

from clever_rules import load_ruleset

HOSTILE = "<script>alert(1)</script> ]]> & \"q\" 'a' </svg> *b* | \x1b[31m\x00\ufffe"
LONG = "The very long and winding name that a designer once gave to a small part of the game"


def variant(**changes):
    return {"name": "variant", "extends": "clever-cubed", **changes}


def alone(areas, **changes):
    """A game of one wild die and some areas."""
    return {
        "name": "alone",
        "dice": {"wild": {"color": "#fff", "enters": "any"}},
        "rounds": {"by_players": [2]},
        "turn": {"rolls": 1, "to_platter": "other.face < die.face", "solo": {"platter": 1}},
        "areas": areas,
        **changes,
    }


def titled(game, part):
    """Clever Cubed with another title for everything."""
    return variant(
        title=game,
        credits=f"{game} {part} " * 4,
        dice={name: {"title": part} for name in ("white", "pink")},
        actions={name: {"title": part} for name in ("reroll", "any_number")},
        bonuses={name: {"title": part} for name in ("fox", "pink_bonus", "black_bonus")},
        areas={
            "yellow": {"title": part, "groups": {"gray": {"title": part}}},
            "turquoise": {"title": game},
            "pink": {"title": part},
        },
        extras={"bonus_points": {"title": part, "points": 1}},
        ratings={0: part},
    )


def _tenfold():
    games = ("clever-cubed", "clever-4ever", "pretty-clever", "twice-as-clever")
    sizes = [(rows, columns) for rows in (1, 1, 2, 4, 6) for columns in (3, 4, 5, 6, 7, 8, 10, 12, 14, 16)]
    colors = [area["color"] for name in games for area in load_ruleset(name).layout()["areas"]]
    areas = {
        f"area_{index}": {
            "color": colors[index % len(colors)],
            "rows": rows,
            "printed": [column % 6 + 1 for column in range(columns)],
            "rewards": {"c1": "fox", "c3": "reroll", "r1": "extra_die"},
            "score": {"rows": {"each": "row", "by_count": [count * count for count in range(columns + 1)]}},
        }
        for index, (rows, columns) in enumerate(sizes)
    }
    return variant(areas=areas)


_CROWDED = {
    "color": "#102030",
    "rows": 4,
    "printed": [1, -20, 300, 4, 5],
    "multiplier": [None, 2, 10, None, 3],
    "minimum": [1, None, 2, None, None],
    "maximum": [None, 6, 6, None, None],
    "points": [5, None, -1000, 7, 100000],
    "groups": {
        "night": {"cells": "r1c1 r2c2", "color": "#111"},
        "dusk": {"cells": "r3c3", "color": "#222"},
        "rim": "r4",
        "middle": "r2c3 r3c3",
    },
    "start": {"r4c5": -12},
    "ways": {"snake": {"along": "r1 r2c5..r2c1 r3 r4c5..r4c1", "write": "number * 100"}},
    "require": {"rim": "cell in rim or cell in middle or cell.row + cell.column > 0", "up": "number >= previous"},
    "rewards": {
        "r1c1": ["fox", "reroll", "pink_bonus"],
        "r1c1 r1c2": "blue_bonus",
        "r1c2 r1c3": {"give": "fox", "at": 1},
        "r1c2 r2c2": ["brown_bonus", "fox"],
        "r1c2": "extra_die",
        "r2": ["fox", "black_bonus"],
        "c1": {"give": ["fox", "reroll"], "at": 2},
        "r1c1 r2c2 r3c3": "reroll",
        "r1c2 r2c3 r3c4 r4c5": "fox",
        "r1c4 r2c3 r3c2 r4c1": "any_number",
        "r1c1 r4c5 r3c2": ["yellow_bonus", "fox"],
        "night": "fox",
    },
    "score": {
        "rows": {"each": "row", "if": "is_full", "points": [1, 20, 300, -4]},
        "columns": {"each": "column", "if": "marks > 1", "points": 9},
        "pairs": {"of": "r3c1..r3c4", "each": "pair", "if": "is_full", "points": "first.written - last.written"},
        "rim": {"of": "rim", "by_count": [-5, 0, 1, 2, 3, 1000]},
        "sixes": {"each": "cell", "by_number": {600: 6}},
    },
}

ODD = {
    "sixth area": variant(
        faces=8,
        dice={"green": {"color": "#3f9b47", "enters": ["green"]}},
        turn={"rolls": 4},
        rounds={"by_players": [9, 7, 8, 5, 4, 9], "bonuses": [["reroll", "fox"], None, "black_bonus"]},
        actions={"flip": {"does": "change_number", "spaces": 30, "to": ["9 - number"], "last_space": ["fox", "fox"]}},
        areas={
            "yellow": {"rows": 4},
            "green": {
                "color": "#3f9b47",
                "rows": 5,
                "columns": 2,
                "ways": {"up": {"along": "r5c1..r1c1", "write": "number"}, "down": {"along": "c2"}},
                "require": {"step": "number == previous + 2"},
                "rewards": {"r3c1": "flip", "c2": "fox"},
                "score": {"numbers": {"of": "c1", "points": "total"}},
            },
        },
    ),
    "long titles": titled(f"{LONG}, {LONG}", f"{LONG} {'W' * 40}"),
    "other scripts": titled("Умная игра Ἑλληνικά לוח משחק", "Жёлтая область 黄色のエリア لعبة ÅÉÎÕü"),
    "hostile titles": titled(HOSTILE, HOSTILE),
    "crowded": variant(areas={"crowded": _CROWDED}, bonuses={"fox": {"symbol": "WWW"}}),
    "one cell": alone({"dot": {"color": "#fff", "columns": 1}}),
    "gaps": alone(
        {
            "isles": {
                "color": "#000",
                "title": "!!!",
                "printed": [[1, 2], ["gap", "gap"], [3, "gap"]],
                "rewards": {"c2": "big", "r1c1 r3c1": "big"},
            }
        },
        bonuses={"big": {"enters": "any", "number": -999}},
    ),
    "long track": alone(
        {
            "road": {
                "color": "#c33",
                "points": list(range(90)),
                "ways": {"write": {"along": "c90..c1", "write": "number"}},
                "require": {"down": "previous >= number or number == 6"},
                "rewards": {"c18 c19": "gem", "c19 c20": "gem", "c90": "gem", "r1": "gem"},
                "score": {"length": {"by_count": list(range(91))}},
            }
        },
        bonuses={"gem": {"scores": 3}},
    ),
    "harbor": alone(
        {
            "sea": {
                "color": "#25b",
                "printed": [[1, 2, 3], [4, 5, 6]],
                "points": [[None, None, 9], [None, None, None]],
                "start": {"r1c1": "cross"},
                "require": {"sail": "cell.touches_mark"},
                "rewards": {"r1c2": "gem", "r1c3 r2c3": "gem"},
                "score": {"far": {"each": "cell", "if": "cell.printed > 1", "points": "cell.row + cell.column"}},
            },
            "tower": {
                "color": "#c40",
                "rows": 2,
                "columns": 2,
                "names": [["attic", None], [None, "the_long_cellar"]],
                "groups": {"odd": {"cells": "r1c2", "shape": "hexagon"}, "even": {"cells": "r2c1", "shape": "circle"}},
                "ways": {"build": {"write": "number"}},
                "score": {"floors": {"each": "cell", "points": "cell.written * (4 - cell.row)"}},
            },
        },
        bonuses={"gem": {"scores": 3}},
    ),
    "tenfold": _tenfold(),
}


@cache
def ruleset(name):
    example = ROOT / "examples" / "variants" / f"{name}.yaml"
    return load_ruleset(example if example.exists() else ODD.get(name, name))


def parts(svg, part, name=None):
    """The elements that draw one kind of part."""
    root = ElementTree.fromstring(svg) if isinstance(svg, str) else svg
    return [node for node in root.iter() if node.get("data-part") == part and name in (None, node.get("data-name"))]


def names(svg, part):
    return [node.get("data-name") for node in parts(svg, part)]


def texts(svg):
    root = ElementTree.fromstring(svg) if isinstance(svg, str) else svg
    return [node.text for node in root.iter("{http://www.w3.org/2000/svg}text")]
