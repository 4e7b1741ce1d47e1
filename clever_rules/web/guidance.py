"""What the rules say of each step, area, bonus and action that comes up. The page shows each such tip only once."""

from functools import lru_cache
from typing import NamedTuple

from ..language.ruleset import Ruleset, definition_of
from ..table.questions import step_of
from ..wording.english import capital
from ..wording.nouns import area_name
from ..wording.step_context import ANY_READER, StepContext, rounds_meeting
from ..wording.steps import step_statements, with_actions
from .fragments import digest
from .offer import Offer


class Tip(NamedTuple):
    """The page shows as many of the `sentences` as it has room for, or else only the `topic`."""

    key: str  # by which a browser remembers that it was shown
    topic: str  # as in "Read how ... works"
    sentences: list[str]


def tips_for(offer: Offer, area: str | None) -> list[Tip]:
    """The most needed comes first. Once an entry is pencilled in, the only one is that of its `area`."""
    if offer.is_pad and offer.sheet["decision"] != "bonus":
        return []
    if area in offer.index.areas and not offer.is_pad:
        topic = area_name(definition_of(offer.game.ruleset).rules, area)
        sentences = offer.index.areas[area]["summary"]
        return [Tip(f"area {area}", topic, sentences)] if sentences else []
    tips = [_start_below_zero(offer), _step_tip(offer), *_gift_tips(offer)]
    return [tip for tip in tips if tip and tip.sentences]


def _start_below_zero(offer: Offer) -> Tip | None:
    """Why an empty sheet has a negative total. An area's last sentence is how it scores."""
    if offer.is_pad or offer.view["round"] > 1:
        return None
    score = offer.game.score(offer.player)
    summaries = [area["summary"] for name, area in offer.index.areas.items() if score.areas[name] < 0]
    reasons = [summary[-1] for summary in summaries if summary]
    return Tip("start", "the score", ["You start below 0.", *reasons]) if score.total < 0 and reasons else None


def _step_tip(offer: Offer) -> Tip | None:
    if offer.sheet["decision"] != "pick":
        return None
    is_active = offer.view["active"] == offer.player
    return _step_rule(offer.game.ruleset, offer.view["phase"], is_active, offer.game.players == 1)


@lru_cache(maxsize=256)
def _step_rule(ruleset: Ruleset, name: str, is_active: bool, is_solo: bool) -> Tip | None:
    """What the rulebook's summary says of a step. Steps that let a player do the same thing share their key."""
    placed = step_of(ruleset, name)
    if placed is None:
        return None
    definition = definition_of(ruleset)
    for_the_player = StepContext(definition, placed, placed.who, is_solo)
    if for_the_player.condition and rounds_meeting(for_the_player.condition):
        for_the_player = for_the_player.without_condition()
    key = f"step {digest(' '.join(_in_brief(for_the_player)))}"
    if is_solo:
        return Tip(key, "this step", _in_brief(for_the_player))

    if placed.part != "turn":
        reader = ANY_READER
    else:
        reader = "active" if is_active and placed.step.ask != "others" else "others"
    return Tip(key, "this step", _in_brief(StepContext(definition, placed, reader, is_solo)))


def _in_brief(context: StepContext) -> list[str]:
    return [statement.brief for statement in with_actions(context, step_statements(context)) if statement.brief]


def _gift_tips(offer: Offer) -> list[Tip]:
    tips = []
    for name in dict.fromkeys([*offer.sources, *sorted(offer.implied_actions), *sorted(offer.actions_for_entries)]):
        gift = offer.index.gifts.get(name)
        if gift and gift["summary"]:
            sentence = f"{capital(gift['title'])}: {gift['summary'][0]}"
            tips.append(Tip(f"gift {name}", f"the {gift['title']}", [sentence]))
    return tips
