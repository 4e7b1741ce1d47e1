"""What is at stake in a move: what it costs, and whether it can be taken back. A move with neither needs no Confirm."""

from contextlib import suppress

from ..engine.door import apply_closing_rules, borrow_machine, is_closed, release_machine, select_seat, state_of
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import View
from ..errors import RulesetError
from ..table.phrases import Phrases
from ..table.questions import has_roll_to_come
from ..wording.english import counted, listing
from .offer import Offer
from .takings import price_of


def lost_dice(offer: Offer, move: Move) -> list[str]:
    """The other dice that a pick sends from the pool to the platter. After the last roll they would go there anyway."""
    placed = offer.placed_step
    if placed is None or placed.step.to_platter is None or offer.sheet["decision"] != "pick":
        return []
    if not move.area and not offer.open_entry:
        return []
    if placed.repeat and not has_roll_to_come(placed, offer.view):
        return []
    moved = [event.name for event in offer.preview(move).events if event.kind == "moved" and event.place == "platter"]
    in_pool = [name for name, die in offer.view["dice"].items() if die["place"] == "pool"]
    used = [offer.open_entry["source"], *offer.open_entry["dice"]] if offer.open_entry else [move.source]
    return [die for die in in_pool if die in moved and die not in used]


def cost_of(offer: Offer, move: Move) -> str:
    """What a move costs that its preview does not tell, as in "loses 4 dice". Empty if nothing."""
    if _uses_up_a_roll(offer, move):
        return "uses up this roll"
    return ", ".join(filter(None, [_loss_of_dice(offer, move), _price_of_dice(offer, move), _closing(offer, move)]))


def _loss_of_dice(offer: Offer, move: Move) -> str:
    lost = lost_dice(offer, move)
    if not lost:
        return ""
    loss = f"loses {counted(len(lost), 'die')}"
    can_enter_them_first = any(event.kind == "won" and event.name in lost for event in offer.preview(move).events)
    return f"then {loss}" if can_enter_them_first else loss


def _price_of_dice(offer: Offer, move: Move) -> str:
    """The dice of a taking are paid for only with the first mark."""
    price = [name for die in move.dice for name in price_of(offer, die)] if move.action in offer.index.sums else []
    return f"spends {Phrases(offer.game.ruleset).gifts(price)}" if price else ""


def _closing(offer: Offer, move: Move) -> str:
    """Areas close when a step ends. While others have yet to answer, a preview does not get that far."""
    can_close = any(area["closes"] for area in offer.index.areas.values())
    if offer.is_pad or not can_close or not move.area or offer.fault_of(move):
        return ""
    after = offer.game_after(move)
    if _moment_of(after.view()) != _moment_of(offer.view):
        return ""
    closed_anyway = _closed_at_end_of_step(offer.game)
    closed = _closed_at_end_of_step(after)
    areas = [name for name, seats in closed.items() if offer.player in seats - closed_anyway[name]]
    if not areas:
        return ""
    is_for_everybody = all(len(closed[name]) == offer.game.players > 1 for name in areas)
    titles = [offer.index.areas[name]["title"] for name in areas]
    return f"closes {listing(titles)}{' for everybody' if is_for_everybody else ''}"


def _moment_of(view: View) -> tuple[object, ...]:
    """What changes when a step ends."""
    return view["round"], view["active"], view["phase"], view["roll"], view["dice_to_roll"]


def _closed_at_end_of_step(game: Game) -> dict[str, set[int]]:
    """For each area, the seats for which it would be closed if the step ended now."""
    machine = borrow_machine(state_of(game))
    with suppress(RulesetError):  # the fault is told of if the step does end so
        apply_closing_rules(machine)
    closed: dict[str, set[int]] = {area.name: set() for area in machine.program.areas}
    for seat in range(game.players):
        select_seat(machine, seat)
        for area in machine.program.areas:
            if is_closed(machine, area):
                closed[area.name].add(seat)
    release_machine(machine)
    return closed


def _uses_up_a_roll(offer: Offer, move: Move) -> bool:
    placed = offer.placed_step
    is_repeated = placed is not None and placed.repeat is not None
    return _is_pass(offer, move) and offer.sheet["decision"] == "pick" and is_repeated


def _is_pass(offer: Offer, move: Move) -> bool:
    """Within an entry, the same word only ends that."""
    return move.kind == "pass" and not offer.open_entry


def has_a_cost(offer: Offer, move: Move) -> bool:
    """Whether a move loses dice or a roll, spends something, or is a pass that is punished."""
    if offer.is_pad:
        return False
    preview = offer.preview(move)
    spends = any(event.kind == "spent" or event.reason == "taken" for event in preview.events)
    is_punished = _is_pass(offer, move) and preview.points < 0
    return spends or is_punished or bool(cost_of(offer, move))


def can_be_taken_back(offer: Offer, move: Move) -> bool:
    """Dice that the table has rolled cannot be unseen. With links, neither can what others do next."""
    if offer.is_pad and move.area:
        return True
    after = offer.game_after(move)
    if after.is_over or (after.dice_to_roll and not offer.first.game.manual_dice):
        return False
    if offer.has_links:
        return offer.player in after.waiting_for and after.can_undo(offer.player)
    return True
