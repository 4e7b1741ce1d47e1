"""Taps on a player's prompt, without a browser or a server."""

from clever_rules.table.parts import parts_of
from clever_rules.web.long_entries import moves_in, notation_of
from clever_rules.web.messages import Look, Tap
from clever_rules.web.offer import Offer
from clever_rules.web.prompt import Prompt


class Finger:
    """Taps only what the page would show, and counts its `taps`."""

    def __init__(self, game, player=0, has_links=False):
        self.game, self.player, self.taps = game, player, 0
        self.offer = Offer(game, player, has_links)
        self.prompt = Prompt(self.offer, Look()).data()

    def tap(self, **tap):
        self.taps += 1
        look = Look(decision=self.prompt["decision"], chosen=self.prompt["chosen"], tap=Tap(**tap))
        self.prompt = Prompt(self.offer, look).data()
        return self.prompt

    @property
    def move(self):
        return self.prompt["move"] and self.prompt["move"]["notation"]

    @property
    def is_at_once(self):
        return self.prompt["move"]["is_at_once"]

    @property
    def lit(self):
        return {(cell["area"], cell["cell"]): cell for cell in self.prompt["cells"]}

    @property
    def buttons(self):
        return {source["value"]: source for source in self.prompt["sources"]}

    @property
    def answers(self):
        """Those of the question that is open, if one is."""
        is_open = self.prompt["rows"] and not self.move
        return [option["value"] for option in self.prompt["rows"][-1]["options"]] if is_open else []

    def make(self, move):
        """Taps until a move is chosen. Where the page has chosen another with the same outcome, that counts."""
        if self.move != str(move):
            self._start_entry(move) if move.area else self._start_other_move(move)
        while self.answers:
            part = self.prompt["rows"][-1]["part"]
            self.tap(part=part, value=self._answer_for(move, part))
        assert self.move, (str(move), self.prompt)
        return str(move) if self._view_after(self.move) == self._view_after(move) else self.move

    def make_entry(self, moves):
        """Taps the dice and the cells of an entry of several moves, but for those that the page fills in."""
        for move in moves:
            if move.action:
                if move.action in self.buttons:
                    self.tap(part="source", value=move.action)
                for die in move.dice:
                    self.tap_die(die)
            elif move.area:
                self._start_entry(move)
                while self.answers:
                    part = self.prompt["rows"][-1]["part"]
                    self.tap(part=part, value=str(move) if part == "move" else parts_of(move)[part])
        assert self.move, (notation_of(moves), self.prompt)
        assert self._view_after(self.move) == self._view_after(notation_of(moves))

    @property
    def pencilled(self):
        return {cell for (_, cell), lit in self.lit.items() if lit["is_chosen"]}

    def _answer_for(self, move, part):
        if part == "move":
            return next(answer for answer in self.answers if self._view_after(answer) == self._view_after(move))
        assert parts_of(move)[part] in self.answers
        return parts_of(move)[part]

    def _view_after(self, move):
        after = self.game.copy(manual_dice=True)
        for each in moves_in(str(move)):
            after.play(each, self.player)
        return after.view()

    def _start_entry(self, move):
        if move.using and move.using[-1] not in self.offer.implied_actions:
            self.tap_action(move.using[-1])
        assert (move.area, move.cell) in self.lit
        if not self.lit[move.area, move.cell]["is_chosen"]:
            self.tap(area=move.area, cell=move.cell)

    def _start_other_move(self, move):
        source = parts_of(move)["source"]
        if self.offer.is_pad and source == "spend":
            return self.tap_action(move.source)
        place = self.buttons.get(source, {}).get("place")
        if place == "hand":
            self.tap_action(source)
        if self.offer.holds_dice(source):
            for die, state in self.prompt["dice"].items():
                if (state == "kept") == (die in move.dice):
                    self.tap_die(die)
        if place in ("side", "tray"):
            self.tap(part="source", value=source)
        if self.offer.names_dice(source) and not self.offer.holds_dice(source):
            for die in move.dice:
                self.tap_die(die)
        return None

    def tap_die(self, die):
        assert die in self.prompt["dice"]
        return self.tap(die=die)

    def tap_action(self, action):
        assert action in self.prompt["actions"]
        return self.tap(action=action)
