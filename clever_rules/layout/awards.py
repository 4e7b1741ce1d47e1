"""Awards: bonuses that a sheet prints as plain points at the cells that win them, and adds up by their kind."""

from collections import defaultdict

from .data_types import AreaLayout, Layout, RewardLayout


def awards_of(layout: Layout) -> dict[str, list[str]]:
    """The names of the bonuses whose symbol is their points, under a title such as "columns"."""
    kinds: defaultdict[str, set[str]] = defaultdict(set)
    for area in layout["areas"]:
        for reward in area["rewards"]:
            for gift in (*reward["gives"], *reward["otherwise"]):
                kinds[gift].add(_kind_of(area, reward))
    awards: dict[str, list[str]] = {}
    for bonus in layout["bonuses"]:
        its_kinds = kinds[bonus["name"]]
        if its_kinds and bonus["icon"]["symbol"] == str(bonus["points"]) and not bonus["most"]:
            title = min(its_kinds) if len(its_kinds) == 1 else "awards"
            awards.setdefault(title, []).append(bonus["name"])
    return awards


def award_names(layout: Layout) -> set[str]:
    return {name for names in awards_of(layout).values() for name in names}


def _kind_of(area: AreaLayout, reward: RewardLayout) -> str:
    if reward["place"] in ("row", "column"):
        return f"{reward['place']}s"
    if any(group["color"] and set(group["cells"]) == set(reward["cells"]) for group in area["groups"]):
        return "colors"
    return "awards"
