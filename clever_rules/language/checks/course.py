"""The checks of meaning for rounds, steps and ends."""

from ..faults import Finding, Path
from ..model import Solo, TurnStep, counted_of, gifts, has_fixed_rounds, rounds_of
from ..steps import OVER, PLACES, ROUND_START, Placed, usual_window
from .checker import Checker, Findings, listed

_PLAYERS = ("active", "others", "everyone")
_NEEDS = {
    "deal": "roll",
    "in_order": "ask",
    "enter": "ask",
    "choose": "ask",
    "otherwise": "enter",
    "must": "enter",
    "solo_otherwise": "solo",
    "to_platter": "enter",
    "exclusive": "in_order",
    "from": "draw",
    "draw": "from",
    "move": "to",
    "until": "repeat",
    "steps": "repeat",
    "repeat": "steps",
}
"""For some keys of a step, the key without which they mean nothing."""


class CourseChecker(Checker):
    def all(self) -> Findings:
        yield from self.rounds()
        yield from self.short_form()
        seen: dict[str, Path] = {}
        for placed in self.definition.steps:
            first = seen.setdefault(placed.name, placed.path)
            if placed.name in (ROUND_START, OVER):
                yield Finding(placed.path, f"'{placed.name}' is reserved as a phase; choose another name", in_key=True)
            elif first != placed.path:
                path = first if placed.is_implied else placed.path
                yield Finding(path, f"two steps are named '{placed.name}'; each needs a name of its own", in_key=True)
            if not placed.is_implied and self.damage.spares(*placed.path):
                yield from self.step(placed)
        if self.damage.spares("turn") and not any(placed.has_pick for placed in self.definition.steps):
            yield Finding(("turn",), "no step asks anybody to enter anything; add one with 'ask' and 'enter'")

    def rounds(self) -> Findings:
        rules, rounds = self.rules, self.rules.rounds
        for index, given in enumerate(rounds.bonuses):
            yield from self.numberless_gifts(("rounds", "bonuses", index), given, "the start of a round")
        yield from self.misfits(
            ("rounds",), (rounds.by_players and rounds.count, "count", "'by_players' says that too")
        )
        if rules.players and rounds.by_players and rules.players != len(rounds.by_players):
            message = (
                f"'by_players' of 'rounds' is for up to {len(rounds.by_players)} players; change that list instead"
            )
            yield Finding(("players",), message, causes=(("rounds",),))
        if not (has_fixed_rounds(rules) or rules.ends) and self.damage.spares("rounds") and self.damage.spares("ends"):
            message = "this game cannot end: it needs 'rounds', as in 'rounds: {by_players: [6, 6, 5, 4]}', or 'ends'"
            path = ("rounds",) if "rounds" in rules.model_fields_set else ("ends",)
            yield Finding(path, message, causes=(("ends",), ("rounds", "by_players")))

    def short_form(self) -> Findings:
        turn, dice = self.rules.turn, len(self.rules.dice)
        if turn.steps:
            for key in sorted(turn.model_fields_set - {"steps"}):
                message = f"'{key}' belongs to the short form of a turn, but this turn has 'steps'; change those"
                yield Finding(("turn", key), message, in_key=True)
            return
        for key, example in (("rolls", "3"), ("to_platter", "other.face < die.face")):
            if getattr(turn, key) is None and self.damage.spares("turn"):
                yield Finding(("turn", key), f"'turn' needs '{key}', as in '{key}: {example}', or else 'steps'")
        if turn.passive.picks > dice:
            message = f"a passive player cannot pick {turn.passive.picks} different dice out of {dice}"
            yield Finding(("turn", "passive", "picks"), message, causes=(("dice",),))
        if turn.solo.platter > max(dice, Solo().platter):  # the default suits any number of dice
            message = f"{turn.solo.platter} dice cannot go to the platter, since there are only {dice}"
            yield Finding(("turn", "solo", "platter"), message, causes=(("dice",),))

    def step(self, placed: Placed) -> Findings:
        step, path = placed.step, placed.path
        given = step.model_dump(by_alias=True, exclude_defaults=True)
        deeds = ["ask", "move", "give", "lose", "draw", *["repeat"] * isinstance(step, TurnStep)]
        if lacking := [key for key in given if key in _NEEDS and _NEEDS[key] not in given]:
            key, needed = lacking[0], _NEEDS[lacking[0]]
            message = f"a step with '{key}' needs '{needed}' too"
            if needed == "repeat":
                message = "this turn could go on for ever; say with 'repeat' how often these steps are taken at most"
            if needed == "ask":
                message = f"this step asks nobody; say with 'ask' who may {'answer' if key == 'in_order' else key}"
            yield Finding((*path, key), message, in_key=True)
            return
        yield from self.exactly_one(path, "a step", {key: given.get(key) for key in deeds + ["roll"] * (not step.ask)})
        is_gift = bool(step.give or step.lose)
        yield from self.misfits(
            path,
            (step.times is not None and not is_gift, "times", "'times' is only for 'give' and 'lose'"),
            (
                step.to and not (is_gift or step.move or step.enter),
                "to",
                "this step has nothing that goes 'to' anywhere",
            ),
            (step.to in _PLAYERS and not is_gift, "to", "dice go to pool, platter, field, aside or out"),
            (step.to and step.to not in _PLAYERS and is_gift, "to", "gifts go to active, others or everyone"),
            (step.only is not None and not (step.roll or step.move or step.enter), "only", "this step has no dice"),
            (step.picks > 1 and not (step.enter or step.choose), "picks", "'picks' is for 'enter' and 'choose'"),
            (step.solo and step.ask != "others", "solo", "'solo' is only for a step that asks the others"),
            (step.deal and step.ask, "deal", "dice that the player chooses cannot be dealt"),
            (step.draw and step.draw > len(step.drawn_from or ()), "draw", "there are not so many to draw from"),
        )
        yield from self.names(placed)
        if step.ask:
            yield from self.asking(placed)

    def names(self, placed: Placed) -> Findings:
        step, path, rules = placed.step, placed.path, self.rules
        yield from self.dice((*path, "roll"), None if step.ask and step.roll == "any" else step.roll)
        yield from self.dice((*path, "move"), step.move)
        yield from self.dice((*path, "enter"), step.enter, rules.sums)
        yield from self.dice((*path, "otherwise"), step.otherwise)
        yield from self.dice((*path, "solo_otherwise"), step.solo_otherwise)
        yield from self.numberless_gifts((*path, "give"), step.give, "a step")
        yield from self.numberless_gifts((*path, "choose"), step.choose, "a choice")
        yield from self.known_once(
            (*path, "choose"), [n for n in step.choose or () if n in self.winnable], "gift", self.winnable
        )
        yield from self.known_once(
            (*path, "from"), step.drawn_from or [], "scoring bonus or counter", counted_of(rules)
        )
        for place, name in listed((*path, "lose"), step.lose):
            yield from self.known(place, name, "action, scoring bonus or counter", [*rules.actions, *counted_of(rules)])
        if step.draw and placed.name in rules.dice:
            yield Finding(path, f"a draw is rolled like a die, so it cannot be named '{placed.name}' too", in_key=True)

    def asking(self, placed: Placed) -> Findings:
        step, path, rules = placed.step, placed.path, self.rules
        asked = [key for key in ("enter", "choose", "roll") if getattr(step, key)]
        moves_dice = "to" if step.to else "to_platter" if step.to_platter is not None else ""
        is_alone = len(rounds_of(rules)) == 1 and step.ask == "others" and not step.solo
        has_actions = any(
            placed.name in self.definition.usage(name).when and action.does != "change_number"
            for name, action in rules.actions.items()
        )
        yield from self.misfits(
            path,
            (len(asked) > 1, asked[-1] if asked else "", "a step asks for one of 'enter', 'choose' and 'roll'"),
            (
                step.roll and (step.roll, step.ask) != ("any", "active"),
                "roll",
                "a step that asks rolls no dice itself; for a choice of dice, write 'ask: active' and 'roll: any'",
            ),
            (
                moves_dice and not placed.is_one_by_one,
                moves_dice,
                "players who answer at the same time cannot move dice; add 'in_order: true'",
            ),
            (is_alone, "ask", "this step asks nobody, since the game is for one player"),
            (
                not (asked or has_actions or usual_window(placed.name)),
                "ask",
                "this step asks nobody for anything; give it 'enter' or 'choose', or name it in an action's 'when'",
            ),
            (
                step.choose and "choose" in rules.actions,
                "choose",
                "an action is named 'choose', like the moves of this step",
            ),
            (step.roll and "roll" in rules.actions, "roll", "an action is named 'roll', like the moves of this step"),
        )
        dice = [name for name in gifts(step.enter) if name in rules.dice or name in PLACES]
        if dice and not any(die.enters is not None for die in rules.dice.values()) and self.damage.spares("dice"):
            yield Finding((*path, "enter"), "no die has 'enters', so none can be entered; name a sum here")
