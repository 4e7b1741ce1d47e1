"""A game as text: the round, a player's sheet and the dice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from rich.text import Text

from ...engine.game import Game
from ...engine.scoring import Score
from ...engine.view_types import ActionView, SheetView, View
from ...language.showing import one_line
from ...layout.data_types import ActionLayout
from ...wording.english import counted
from ..sheet.races import standings_of
from .areas import area_text_panel
from .cells import AreaCells
from .columns import TextPanel, fixed_text_panel, packed
from .lines import WIDTH, bold, dim, flowed, joined, line, padded, paint, wrapped
from .look import Look, look_of

_WIDE_GAP = "   "


def game_text(game: Game, player: int, width: int, name: str) -> str:
    """The round, one player's sheet and the dice as plain text."""
    look = look_of(game.ruleset)
    view = game.view()
    score = game.score(player)
    sheet = view["sheets"][player]
    name = one_line(name) or (f"Player {player + 1}" if game.players > 1 else "")
    whose = f"{name}: " if name else ""
    lines = head_lines(look, view, [line(whose, counted(score.total, "point"))], width)
    lines += packed(text_panels(game, player, None, width), width)
    lines += dice_lines(look, view, width)
    if sheet["pending"]:
        sources = [look.gift(entry["source"]) for entry in sheet["pending"]]
        lines += flowed([bold("To enter"), *sources], width, "  ")
    return "\n".join(part.plain.rstrip() for text in lines for part in wrapped(text, width))


def round_title(view: View) -> str:
    """How far a game has come, such as "round 2 of 6"."""
    if view["phase"] == "over":
        return "the end"
    if view["rounds"] is not None:
        return f"round {view['round']} of {view['rounds']}"
    if view["phase"] == "pad" and view["round"] == 1:
        return "score pad"
    return f"round {view['round']}"


def head_lines(look: Look, view: View, standing: Iterable[Text], width: int = WIDTH) -> list[Text]:
    """The game, the round, the players' `standing`, and the next round's bonus if that takes no further line."""
    parts = [bold(f"{look.layout['title']}, {round_title(view)}"), *standing]
    lines = flowed(parts, width, _WIDE_GAP)
    next_bonus = _next_round_bonus(look, view)
    if next_bonus is None:
        return lines
    with_bonus = flowed([*parts, next_bonus], width, _WIDE_GAP)
    return with_bonus if len(with_bonus) <= len(lines) else lines


def _next_round_bonus(look: Look, view: View) -> Text | None:
    rounds_to_come = look.layout["rounds"][view["round"] : view["rounds"]]
    for coming in rounds_to_come:
        if coming["gives"]:
            return line(dim(f"next: round {coming['number']} "), look.icons(coming["gives"]))
    return None


def text_panels(
    game: Game,
    player: int,
    offered: Mapping[str, Collection[str]] | None = None,
    width: int = WIDTH,
    *,
    tinted: bool = False,
) -> list[TextPanel]:
    """A player's sheet, with a pointer at each `offered` cell. It is `tinted` for a terminal with many colors.

    The panel of an area has the area's name. The others are ":actions" and ":extras".
    """
    look, view, score = look_of(game.ruleset), game.view(), game.score(player)
    sheet = view["sheets"][player]
    standings = standings_of(game, view, player)
    offered = offered or {}
    panels = []
    for name, area in look.areas.items():
        cells = AreaCells(area, sheet["areas"][name], offered.get(name, ()), tinted)
        is_closed = name in sheet.get("closed", ())
        races = {number: standing for (its_area, number), standing in standings.items() if its_area == name}
        panels.append(area_text_panel(look, cells, races, score.areas[name], width, is_closed=is_closed))
    if action_rows := _action_rows(look, sheet):
        panels.append(fixed_text_panel(":actions", action_rows))
    if extra_rows := _extra_rows(look, sheet, score):
        panels.append(fixed_text_panel(":extras", extra_rows))
    return panels


def held_actions(look: Look, sheet: SheetView) -> Text:
    """The actions that a player can spend, in short."""
    held = []
    for name, row in sheet["actions"].items():
        count = row["won"] - len(row["spent"])
        if count:
            held.append(line(look.icons([name]), f"×{count}"))
    return joined(held, " ")


def _action_rows(look: Look, sheet: SheetView) -> list[Text]:
    """On a pad, abilities have no uses and are left out."""
    names = [name for name, action in look.actions.items() if not action["per"] or sheet["actions"][name]["won"]]
    titles = {name: look.gift(name) for name in names}
    title_width = max((title.cell_len for title in titles.values()), default=0) + 1
    return [
        _action_row(look, padded(titles[name], title_width), look.actions[name], sheet["actions"][name])
        for name in names
    ]


def _action_row(look: Look, title: Text, action: ActionLayout, row: ActionView) -> Text:
    """Each space is crossed if it is spent, in color and brackets if it is won, and else dim."""
    text = title.copy()
    for space, number in enumerate(action["spaces"], 1):
        empty_space = f" {number or '·'} "
        if space in row["spent"]:
            text.append(dim(" x ".ljust(len(empty_space))))
        elif space <= row["won"]:
            text.append(f"({number or '●'})", paint(action["icon"]["color"], is_bold=True))
        else:
            text.append(dim(empty_space))
    if action["costs"]:
        text = line(text, dim(" costs "), look.icons(action["costs"]), " " if action["gives"] else "")
    return line(text, look.icons(action["gives"]))


def _extra_rows(look: Look, sheet: SheetView, score: Score) -> list[Text]:
    """The scoring bonuses and the extras with their points, and then the counters that are above 0.

    Of what can be had only once, such as a goal or a character, it has just that which the player has.
    """
    sums_of_awards = []
    for title, awards in look.awards.items():
        sums_of_awards.append(line(title, dim(f" {sum(score.extras[award] for award in awards):>3} pts")))
    rows = [joined(sums_of_awards, _WIDE_GAP)] if sums_of_awards else []
    for name, points in score.extras.items():
        count = sheet["bonuses"].get(name)
        most = look.bonuses[name]["most"] if name in look.bonuses else None
        if (count or most != 1) and not look.is_award(name):
            rows.append(line(look.gift(name), _tally(count, most), dim(f"  {points:>3} pts")))
    for name, count in sheet["bonuses"].items():
        if count and name not in score.extras:
            rows.append(line(look.gift(name), f" ×{count}" if count > 1 else ""))
    return rows


def _tally(count: int | None, most: int | None) -> str:
    """How many of a bonus a player has. An extra has no count."""
    if count is None or most == 1:
        return ""
    return f" {count} of {most}" if most else f" ×{count}"


def dice_lines(look: Look, view: View, width: int = WIDTH) -> list[Text]:
    """The dice where they lie, once any is in use. Those that are about to be rolled show no face."""
    if not view["dice_to_roll"] and all(die["face"] is None for die in view["dice"].values()):
        return []
    in_place: dict[str, list[Text]] = defaultdict(list)
    on_field: dict[int, list[Text]] = defaultdict(list)
    for name, die in view["dice"].items():
        flag = "⚑" if die.get("flagged") else ""
        if name in view["dice_to_roll"]:
            in_place["pool"].append(line(look.die(name), flag))
        elif die["place"] == "out" and die["face"] is None:
            continue
        elif die.get("kept") and die["place"] == "pool":
            in_place["kept"].append(line(look.die(name, die["face"]), flag))
        elif die["field"]:
            on_field[die["field"]].append(line(look.die(name, die["face"]), flag))
        else:
            in_place[die["place"]].append(line(look.die(name, die["face"]), flag))
    has_picks = look.layout["die_fields"] or "platter" in look.layout["places"]
    by_title = {
        "Pool" if has_picks else "Dice": in_place["pool"],
        "Kept": in_place["kept"],
        "Fields": _die_fields(look, on_field),
        "Platter": in_place["platter"],
        "Aside": in_place["aside"],
        "Out": in_place["out"],
    }
    parts = [line(bold(f"{title} "), joined(dice, " ")) for title, dice in by_title.items() if dice]
    return flowed(parts, width, _WIDE_GAP, indent=2)


def _die_fields(look: Look, on_field: Mapping[int, list[Text]]) -> list[Text]:
    """All the die fields, once any holds a die."""
    if not on_field:
        return []
    fields = []
    for number in range(1, max(look.layout["die_fields"], *on_field) + 1):
        dice = joined(on_field[number], " ") if number in on_field else dim("[ ]")
        fields.append(line(dim(f"{number}:"), dice))
    return fields
