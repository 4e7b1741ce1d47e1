"""What the rules say of each step, area, bonus and action that comes up. The page shows each such tip only once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..language.ruleset import Ruleset, definition_of
from ..table.questions import is_solo_passive_turn, step_of
from ..wording.ending import ends_in_brief
from ..wording.english import capital
from ..wording.nouns import area_name, gift_name
from ..wording.picks import field_of_pick, is_pick_for_field
from ..wording.rewards import aim_of_races
from ..wording.step_context import ANY_READER, StepContext, rounds_meeting
from ..wording.steps import step_statements, with_actions
from ..wording.turn import SOLO_ROUND
from .fragments import digest
from .offer import Offer

_RULESETS_AT_HAND = 32


class Tip(NamedTuple):
    """The page shows as many of the `sentences` as it has room for, or else only the `topic`."""

    key: str  # by which a browser remembers that it was shown
    topic: str  # as in "Read how ... works"
    sentences: list[str]


def tips_for(offer: Offer, area: str | None, won: Iterable[str] = ()) -> list[Tip]:
    """The most needed comes first. For an entry in pencil, they are on its `area` and on the gifts that are `won`.

    A bonus keeps its own tip, since an area's rules speak of dice.
    """
    if offer.is_pad and offer.sheet["decision"] != "bonus":
        return []
    decision = offer.sheet["decision"]
    on_offer = [*offer.sources, *sorted(offer.implied_actions), *sorted(offer.actions_for_entries)]
    ruleset = offer.game.ruleset
    tips: list[Tip | None]
    if area in offer.index.areas and decision != "bonus":
        topic = area_name(definition_of(ruleset).rules, area)
        tips = [Tip(f"area {area}", topic, offer.index.areas[area]["summary"]), *_gift_tips(offer, won)]
    elif decision == "pick":
        tips = [_aim(ruleset), _start_below_zero(offer), _solo_passive_turn(offer), _step_tip(offer)]
        tips += [_die_fields(offer), *_gift_tips(offer, on_offer), _end(ruleset, offer.game.players == 1)]
    else:
        tips = [*_gift_tips(offer, on_offer)]
    return [tip for tip in tips if tip and tip.sentences]


@lru_cache(maxsize=_RULESETS_AT_HAND)
def _aim(ruleset: Ruleset) -> Tip:
    definition = definition_of(ruleset)
    aims = [aim_of_races(definition, area) for area in definition.rules.areas]
    return Tip("aim", "the score", list(dict.fromkeys(filter(None, aims))))


@lru_cache(maxsize=_RULESETS_AT_HAND)
def _end(ruleset: Ruleset, is_solo: bool) -> Tip:
    return Tip("end", "the end of the game", ends_in_brief(definition_of(ruleset), is_solo=is_solo))


def _solo_passive_turn(offer: Offer) -> Tip | None:
    placed = offer.placed_step
    if not (placed and placed.is_in_solo_turn and is_solo_passive_turn(offer.game.ruleset, offer.view)):
        return None
    return Tip("solo", "a solo game", [f"{SOLO_ROUND}, as if another player had rolled."])


def _die_fields(offer: Offer) -> Tip | None:
    """Once the player has put a die there."""
    placed = offer.placed_step
    if placed is None or not any(die["place"] == "field" for die in offer.view["dice"].values()):
        return None
    context = StepContext(definition_of(offer.game.ruleset), placed, "active")
    if not is_pick_for_field(context):
        return None
    return Tip("die fields", "a die field", [f"The die that you pick goes on {field_of_pick(context)}."])


def _start_below_zero(offer: Offer) -> Tip | None:
    """Why an empty sheet has a negative total. An area's last sentence is how it scores."""
    if offer.view["round"] > 1:
        return None
    score = offer.game.score(offer.player)
    summaries = [area["summary"] for name, area in offer.index.areas.items() if score.areas[name] < 0]
    reasons = [summary[-1] for summary in summaries if summary]
    return Tip("start", "the score", ["You start below 0.", *reasons]) if score.total < 0 and reasons else None


def _step_tip(offer: Offer) -> Tip | None:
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
    what_they_may_do = _in_brief(for_the_player)
    key = f"step {digest(' '.join(what_they_may_do))}"
    if is_solo:
        return Tip(key, "this step", what_they_may_do)

    if placed.part != "turn":
        reader = ANY_READER
    else:
        reader = "active" if is_active and placed.step.ask != "others" else "others"
    return Tip(key, "this step", _in_brief(StepContext(definition, placed, reader, is_solo)))


def _in_brief(context: StepContext) -> list[str]:
    return [statement.brief for statement in with_actions(context, step_statements(context)) if statement.brief]


def _gift_tips(offer: Offer, names: Iterable[str]) -> list[Tip]:
    rules = definition_of(offer.game.ruleset).rules
    tips = []
    for name in dict.fromkeys(names):
        gift = offer.index.gifts.get(name)
        if gift and gift["summary"]:
            sentence = f"{capital(gift['title'])}: {gift['summary'][0]}"
            tips.append(Tip(f"gift {name}", f"the {gift_name(rules, name)}", [sentence]))
    return tips
