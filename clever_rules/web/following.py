"""How a table follows the edits of its rules' file, and what it asks its host where it does not."""

import asyncio
import os

from ..errors import CleverError
from .carrying_over import carried_over
from .messages import Data
from .seating import Cut, Visitor
from .snapshots import FileRules, RulesId
from .table import Table

_STAYS = "The rules were edited. This game is over, and stays as it was played. The next one has the new rules."


class Follower:
    """Brings one table's game under the latest rules. The game as it was played is kept first."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._catalog = table.catalog
        self._last_tried: tuple[RulesId, RulesId, bool] | None = None  # from which rules to which, and whether over

    def may_be_behind(self) -> bool:
        """False if `catch_up` has surely nothing to do."""
        table = self._table
        latest = table.latest_rules
        if latest is None:
            return self._moved_origin() is not None
        return latest.id != table.game.rules or table.seating.keeps_rules or self._last_tried is not None

    async def catch_up(self) -> None:
        """Follow an edit that the table has not seen yet. Call it within a turn."""
        table = self._table
        try:
            if origin := self._moved_origin():
                await table.save_and_show(table.game, table.notice, table.seating.changed(origin=origin))
            await self._follow_edit()
        except CleverError as error:
            notice = f"This game keeps its old rules: {error}."
            if notice != table.notice:
                table.announce(notice)

    async def follow(self, visitor: Visitor, key: str, version: str) -> None:
        """Follow a served file from now on, as the host has chosen."""
        visitor.require_host("chooses the rules")
        table = self._table
        origin = self._catalog.origin_of_file(key)
        async with table.turn(version):
            seating = table.seating.changed(origin=origin, keeps_rules=False, cut=None)
            await table.save_and_show(table.game, seating=seating)
            self._last_tried = None
            await self.catch_up()

    def question(self) -> Data | None:
        """What the host should know of the game's rules, with `choices` that each name a route and its message."""
        table = self._table
        file = table.rules_file
        if cut := table.seating.cut:
            choices = [{"label": "Go on under the old rules", "route": "reopen", "message": {"game": cut.game}}]
            if file is not None:
                choices.append(_choice_to_follow(file.key, "Keep the new rules"))
            had = "1 move" if cut.had == 1 else f"{cut.had} moves"
            return {"text": f"An edit of the rules cut this game from {had} to {cut.left}.", "choices": choices}
        if file is None:
            return self._question_without_file()
        if file.rules is None or file.rules.id == table.game.rules or table.game.is_over:
            return None
        text = f"This game goes on under its old rules, and not under those that {file.key} has now."
        return {"text": text, "choices": [_choice_to_follow(file.key, f"Follow {file.key}")]}

    def _question_without_file(self) -> Data | None:
        origin = self._table.seating.origin
        choices = [_choice_to_follow(key, f"Follow {key}") for key in self._catalog.watched]
        if not self._catalog.may_be_file(origin) or (origin is None and not choices):
            return None
        reason = "it was resumed from a save, whose rules are not those of a served file"
        if origin is not None:
            reason = f"the {os.path.basename(origin)} that it began with is not being served, or has moved"
        return {"text": f"This game follows no edits: {reason}.", "choices": choices}

    def _moved_origin(self) -> str | None:
        """For a game whose file is gone or was never known, the one served file that has the very same rules."""
        table = self._table
        origin = table.seating.origin
        if table.rules_file is not None or not self._catalog.may_be_file(origin):
            return None
        alike = [
            file.origin
            for file in self._catalog.watched.values()
            if file.rules is not None and file.rules.id.nameless == table.game.rules.nameless
        ]
        if len(alike) != 1 or (origin is not None and os.path.exists(origin)):
            return None
        return alike[0]

    async def _follow_edit(self) -> None:
        table = self._table
        latest = table.latest_rules
        if latest is None:
            return
        if latest.id == table.game.rules:
            self._last_tried = None
            if table.seating.keeps_rules:  # the edit was taken back
                await table.save_and_show(table.game, table.notice, table.seating.changed(keeps_rules=False))
            return
        attempt = (table.game.rules, latest.id, table.game.is_over)
        if attempt != self._last_tried and not table.seating.keeps_rules:
            self._last_tried = attempt
            await self._replay_under(latest)

    async def _replay_under(self, rules: FileRules) -> None:
        table = self._table
        edits = table.seating.edits
        original = await asyncio.to_thread(table.files.earlier_game, edits.original) if edits else None
        content = original.content if original else None
        outcome = await table.work(carried_over, table.game, table.seating, content, rules)
        if outcome is None:
            table.announce(_STAYS)
            return

        kept_as = await table.keep_game() if outcome.has_new_play else ""
        if original and outcome.edits and outcome.edits.original == original.id:
            kept_as = original.file_name
        notice = "The rules were reloaded."
        cut = table.seating.cut
        if outcome.edits is not None:
            if outcome.reason:
                notice += f" {outcome.left} of {outcome.had} moves were replayed. {outcome.reason}."
                cut = Cut(game=outcome.edits.original, had=outcome.had, left=outcome.left)
            else:
                notice += " All moves stand."
                if cut and cut.game == outcome.edits.original:
                    cut = None
            notice += f" The old game is kept as {kept_as}."
        await table.save_and_show(outcome.game, notice, table.seating.changed(edits=outcome.edits, cut=cut))


def _choice_to_follow(key: str, label: str) -> Data:
    return {"label": label, "route": "follow", "message": {"game": key}}
