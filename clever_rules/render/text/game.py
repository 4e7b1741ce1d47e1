"""A game as text: the round, a player's sheet and the dice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from rich.text import Text

from ...engine.game import Game
from ...engine.scoring import Score
from ...engine.view_types import SheetView, View
from .areas import AreaPanel
from .lines import WIDTH, bold, dim, flowed, joined, line, padded, paint
from .look import Look, look_of
from .packing import Panel, fixed_panel, packed


def game_text(game: Game, player: int = 0) -> str:
    """The round, one player's sheet and the dice as plain text, at most 100 columns wide."""
    look, view, score = look_of(game.ruleset), game.view(), game.score(player)
    sheet = view["sheets"][player]
    lines = head_lines(look, view, [line(f"player {player}: {score.total} points")])
    lines += [*packed(sheet_panels(look, sheet, score), WIDTH), *dice_lines(look, view)]
    if pending := sheet["pending"]:
        lines += flowed([bold("To enter"), *(look.gift(entry["source"]) for entry in pending)], WIDTH, "  ")
    return "\n".join(text.plain.rstrip() for text in lines)


def when(view: View) -> str:
    if view["phase"] == "over":
        return "the end"
    if view["rounds"] is None:
        return "score pad" if view["phase"] == "pad" and view["round"] == 1 else f"round {view['round']}"
    return f"round {view['round']} of {view['rounds']}"


def head_lines(look: Look, view: View, standing: Iterable[Text], width: int = WIDTH) -> list[Text]:
    """The game, the round, the players' `standing`, and the next round's bonus if there is room for it."""
    parts = [bold(f"{look.layout['title']}, {when(view)}"), *standing]
    later = [later for later in look.layout["rounds"][view["round"] : view["rounds"]] if later["gives"]]
    coming = [line(dim(f"next: round {first['number']} "), look.icons(first["gives"])) for first in later[:1]]
    return min(flowed([*parts, *coming], width, "   "), flowed(parts, width, "   "), key=len)


def sheet_panels(
    look: Look,
    sheet: SheetView,
    score: Score,
    offered: Mapping[str, Collection[str]] | None = None,
    width: int = WIDTH,
    *,
    tinted: bool = False,
) -> list[Panel]:
    """One of a view's sheets, with a pointer at each `offered` cell. The panel of an area has the area's name."""
    panels = [
        AreaPanel(look, area, sheet["areas"][name], (offered or {}).get(name, ()), tinted).panel(
            score.areas[name], width, is_closed=name in sheet.get("closed", ())
        )
        for name, area in look.areas.items()
    ]
    rows = {":actions": list(_action_rows(look, sheet)), ":extras": list(_extra_rows(look, sheet, score))}
    return [*panels, *(fixed_panel(name, lines) for name, lines in rows.items() if lines)]


def held(look: Look, sheet: SheetView) -> Text:
    """The actions that a player can spend, in short."""
    counts = {name: row["won"] - len(row["spent"]) for name, row in sheet["actions"].items()}
    return joined((line(look.icons([name]), f"×{count}") for name, count in counts.items() if count), " ")


def _action_rows(look: Look, sheet: SheetView) -> Iterator[Text]:
    """On a pad, abilities have no uses and are left out."""
    actions = {name: part for name, part in look.actions.items() if not part["per"] or sheet["actions"][name]["won"]}
    titles = {name: look.gift(name) for name in actions}
    for name, action in actions.items():
        row = sheet["actions"][name]
        text = padded(titles[name], max(title.cell_len for title in titles.values()) + 1)
        for space, number in enumerate(action["spaces"], 1):
            if space in row["spent"]:
                text.append(dim(" x ".ljust(len(str(number or 0)) + 2)))
            elif space <= row["won"]:
                text.append(f"({number or '●'})", paint(action["icon"]["color"], is_bold=True))
            else:
                text.append(dim(f" {number or '·'} "))
        yield line(text, look.icons(action["gives"]))


def _extra_rows(look: Look, sheet: SheetView, score: Score) -> Iterator[Text]:
    """Of what can be had only once, such as a goal or a character, just that which the player has."""
    for name, points in score.extras.items():
        count, most = sheet["bonuses"].get(name), look.bonuses[name]["most"] if name in look.bonuses else None
        if count or most != 1:
            tally = "" if count is None or most == 1 else f" {count} of {most}" if most else f" ×{count}"
            yield line(look.gift(name), tally, dim(f"  {points:>3} pts"))
    for name, count in sheet["bonuses"].items():
        if count and name not in score.extras:
            yield line(look.gift(name), f" ×{count}" * (count > 1))


def dice_lines(look: Look, view: View, width: int = WIDTH) -> list[Text]:
    """The dice where they lie. Those that are about to be rolled show no face."""
    places: dict[str | int, list[Text]] = defaultdict(list)
    for name, die in view["dice"].items():
        is_due = name in view["dice_to_roll"]
        chip = line(look.die(name, None if is_due else die["face"]), "⚑" * die.get("flagged", False))
        places["pool" if is_due else die["field"] or die["place"]].append(chip)
    taken = [place for place in places if isinstance(place, int)]
    count = max(look.layout["die_fields"], *taken) if taken else 0
    fields = [line(dim(f"{field}:"), joined(places[field], " ") or dim("[ ]")) for field in range(1, count + 1)]
    pool = "Pool" if look.layout["die_fields"] or "platter" in look.layout["places"] else "Dice"
    groups = {pool: places["pool"], "Fields": fields, "Platter": places["platter"]}
    groups |= {"Aside": places["aside"], "Out": places["out"]}
    lines = (line(bold(f"{title} "), joined(dice, " ")) for title, dice in groups.items() if dice)
    are_in_use = any(die["face"] or name in view["dice_to_roll"] for name, die in view["dice"].items())
    return flowed(lines, width, "   ", 2) if are_in_use else []
