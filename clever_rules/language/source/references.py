"""Texts that stand where a name belongs, but cannot be one. What they mean shows only beside the ruleset's names."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import Problem
from ..faults import Path, clip, suggest
from .values import Place, Value

_GIFT = "bonus or action"
_SECTIONS = {_GIFT: ("bonuses", "actions", "counters"), "area": ("areas",), "die": ("dice",)}
_KINDS = {
    **dict.fromkeys(("give", "last_space", "bonuses", "one_of", "wins"), _GIFT),
    **dict.fromkeys(("enters", "may_enter"), "area"),
    "bonus_partner": "die",
}
_KINDS_IN_MAPPINGS = {"rewards": _GIFT, "partners": "die"}
_JOINT = re.compile(r"[,;&]| \+ | and ")


def as_name(text: str) -> str:
    return re.sub("[^a-z0-9]+", "_", unicodedata.normalize("NFKC", text).lower()).strip("_")


def kind_named(path: Path) -> str | None:
    """What the name at a path refers to, if that is a die, an area, a bonus or an action."""
    keys = [step for step in path if isinstance(step, str)]
    if len(keys) == 4 and keys[0] == "areas":
        return _KINDS_IN_MAPPINGS.get(keys[2])
    return _KINDS.get(keys[-1])


class Misnomer(NamedTuple):
    """One such text. `may_be_list` says that its field also takes a list of names."""

    place: Place
    path: Path
    text: str
    kind: str
    may_be_list: bool

    def problem(self, rulesets: Sequence[Value]) -> Problem:
        """Its fault, with what it could mean among the names that these rulesets define."""
        sections = [tree.data[key].data for tree in rulesets for key in _SECTIONS[self.kind] if key in tree.data]
        known = list(dict.fromkeys(name for section in sections if isinstance(section, dict) for name in section))
        text = clip(self.text)
        parts = text.split() if set(text.split()) <= set(known) else list(filter(str.strip, _JOINT.split(text)))
        if len(parts) > 1 and self.may_be_list:
            bare = {name.replace("_", ""): name for name in known}
            meant = ", ".join(bare.get(name.replace("_", ""), name) for name in map(as_name, parts))
            return self.place.problem(f"'{text}' is not one name; did you mean [{meant}]?", self.path)
        advice = suggest(as_name(text), known)
        if self.kind == _GIFT and re.fullmatch(r"[-+]?[0-9]+( points?| pts)?", text):
            advice = "; for points, add a term to an area's 'score', or give a bonus that 'scores'"
        return self.place.problem(f"there is no {self.kind} named '{text}'{advice}", self.path)
