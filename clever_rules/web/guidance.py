"""A sentence from the rules for each step, area, bonus and action that comes up. The page shows each only once."""

from functools import lru_cache

from ..language.ruleset import Ruleset, definition_of
from ..table.questions import step_of
from ..wording.english import capital, joined
from ..wording.step_context import ANY_READER, StepContext
from ..wording.steps import step_statements, with_actions
from .messages import Data
from .offer import Offer


def tips_for(offer: Offer, area: str | None) -> list[Data]:
    """Each has a `text`, and a `key` by which a browser remembers that it was shown. The most needed comes first.

    Once an entry is pencilled in, the only one is that of its `area`.
    """
    if offer.is_pad and offer.sheet["decision"] != "bonus":
        return []
    if area in offer.index.areas and not offer.is_pad:
        text = joined(*offer.index.areas[area]["summary"])
        return [{"key": f"area {area}", "text": text}] if text else []
    tips = {"start": _start_below_zero(offer)}
    if offer.sheet["decision"] == "pick":
        is_active = offer.view["active"] == offer.player
        phase = offer.view["phase"]
        tips[f"step {phase}"] = _step_rule(offer.game.ruleset, phase, is_active, offer.game.players == 1)
    for name in [*offer.sources, *sorted(offer.implied_actions), *sorted(offer.actions_for_entries)]:
        gift = offer.index.gifts.get(name)
        if gift and gift["summary"]:
            tips[f"gift {name}"] = f"{capital(gift['title'])}: {gift['summary'][0]}"
    return [{"key": key, "text": text} for key, text in tips.items() if text]


def _start_below_zero(offer: Offer) -> str:
    """Why an empty sheet has a negative total. An area's last sentence is how it scores."""
    if offer.is_pad or offer.view["round"] > 1:
        return ""
    score = offer.game.score(offer.player)
    summaries = [area["summary"] for name, area in offer.index.areas.items() if score.areas[name] < 0]
    reasons = [summary[-1] for summary in summaries if summary]
    return joined("You start below 0.", *reasons) if score.total < 0 and reasons else ""


@lru_cache(maxsize=256)
def _step_rule(ruleset: Ruleset, name: str, is_active: bool, is_solo: bool) -> str:
    """What the rulebook's summary says of a step."""
    placed = step_of(ruleset, name)
    if placed is None:
        return ""
    if placed.part != "turn":
        reader = ANY_READER
    else:
        reader = "active" if is_active and placed.step.ask != "others" else "others"
    context = StepContext(definition_of(ruleset), placed, reader, is_solo)
    statements = with_actions(context, step_statements(context))
    return joined(*(statement.brief for statement in statements))
