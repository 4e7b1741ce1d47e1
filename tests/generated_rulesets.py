"""Makes a random valid ruleset from a seed, out of every part of the language.

`PYTHONPATH=tests python tests/generated_rulesets.py SEED` prints one.
"""

import random
import sys

import yaml

from clever_rules.language import vocabulary as v
from clever_rules.language.topics import AT_A_CELL, ROLLED, SCORES, SHEET, TIME, Topic

COLOR = "#336699"
PLACES = ["pool", "platter", "fields", "all"]
_FORMS = {
    "number": ["N + N", "N - N", "N * 2", "N // 3", "N // -2", "N % 4", "N % -3", "-N", "N if T else N"],
    "truth": ["N < N", "N <= N", "N == N", "N != N", "N in (1, N)", "N in L", "N > L", "L >= N", "T and T", "T or T"],
}
_LOOPS = {
    "number": ["sum(I * 2 for I in L if I > N)", "max(I + N for I in L)", "min(filled(I) for I in areas)"],
    "truth": ["any(I == N for I in L)", "all(is_even(I) or T for I in L)", "any(is_full(I) for I in columns(area0))"],
}


def generated(seed):
    return _Maker(random.Random(seed)).rules() | {"name": f"generated-{seed}"}


def without(scope, *topics):
    return v.scope(scope.fields, *(scope.topics - set(topics)))


class _Maker:
    def __init__(self, rng):
        self.rng, self.pick = rng, rng.choice
        self.dice = [f"d{index}" for index in range(rng.randint(2, 6))]
        self.sums = [f"sum{index}" for index in range(self.pick([0, 1, 2, 3]))]
        self.areas = [f"area{index}" for index in range(rng.randint(1, 3))]
        self.rows, self.abilities = ["row0", "row1", "row2"], ["free0", "free1"]
        self.counted = ["prize", "fine", "token", "badge"]
        self.gifts = [*self.rows, *self.counted, "fill", "five", "either", "aimed"]
        self.has_named_faces = self.chance(0.35)
        self.is_track = {name: self.chance(0.4) for name in self.areas}
        self.is_in_loop = self.is_in_turn = False
        self.players = self.pick([2, 3, 3, 5])
        self.asking, self.picks, self.count, self.own = {}, [], 0, {}

    def chance(self, odds=0.3):
        return self.rng.random() < odds

    def some(self, items, most=3):
        return self.rng.sample(items, self.rng.randint(1, min(most, len(items))))

    def maybe(self, odds=0.3, **fields):
        """Each of some fields with the same odds. `if_` and `from_` stand for `if` and `from`."""
        return {key.rstrip("_"): value for key, value in fields.items() if self.chance(odds)}

    def name(self, kind):
        self.count += 1
        return f"{kind}{self.count}"

    # Expressions

    def expression(self, scope, wanted="truth", depth=2):
        words = sorted(word for word in scope.words if v.WORDS[word].type == wanted)
        calls = sorted(name for name in scope.functions if v.FUNCTIONS[name].type == wanted)
        if wanted == "numbers":
            words = [word for word in words if word != "areas" or not self.is_in_loop]  # a `for` gets their names
            calls = [name for name in calls if depth >= 0 or v.FUNCTIONS[name].takes != "expression"]
            name = self.pick([*words, *calls])
            return name if name in words else self.call(scope, name, depth)
        if depth <= 0 or self.chance(0.2):
            words += [word for word, kind in self.own.items() if kind == wanted and Topic.MARKS in scope.topics]
            words += self.tests_of_names(scope) if wanted == "truth" else [str(self.rng.randint(0, 6))] * 4
            return self.pick(words or ["true"])
        if self.chance(0.5):
            return self.call(scope, self.pick(calls), depth)
        if Topic.MARKS in scope.topics and not self.is_in_loop and self.chance(0.2):
            self.is_in_loop = True
            loop = self.filled_in(self.pick(_LOOPS[wanted]).replace("I", "item"), scope, depth)
            self.is_in_loop = False
            return loop
        return self.filled_in(self.pick(_FORMS[wanted]), scope, depth)

    def filled_in(self, form, scope, depth):
        """A form with an expression in place of each capital letter."""
        types = {"N": "number", "T": "truth", "L": "numbers"}
        return f"({''.join(self.expression(scope, types[c], depth - 1) if c in types else c for c in form)})"

    def tests_of_names(self, scope):
        tests = {
            "source": f"source != {self.pick(self.dice + self.sums)}",
            "other": "other == d0",
            "cell": "cell in top",
        }
        if self.has_named_faces:
            tests |= {"die.face": "die.face == sun", "hand": "moon in hand", "cell.face": "cell.face == sun"}
        if Topic.OTHER_PLAYERS in scope.topics:
            tests["cell.touches_mark"] = self.pick(["any(others(cell.is_marked))", "others(cell.written) < 4"])
        return [f"({test})" for word, test in tests.items() if word in scope.words]

    def call(self, scope, name, depth):
        def part(wanted, scope=scope):
            return self.expression(scope, wanted, depth - 1)

        def on_others(wanted):
            inner = v.on_other_sheets(scope)
            inner = without(inner, *SCORES - scope.topics, *AT_A_CELL)
            return part(wanted, inner._replace(words=inner.words & scope.words))

        area, has_others = self.pick(self.areas), Topic.OTHER_PLAYERS in scope.topics
        given = {
            "number": lambda: part("number"),
            "numbers": lambda: part("numbers") if self.chance(0.6) else f"{part('number')}, {part('number')}",
            "list": lambda: part("numbers"),
            "ranked": lambda: f"{part('numbers')}, {self.rng.randint(0, 3)}",
            "anything": lambda: self.pick([part("numbers"), f"{part('numbers')}, 2", f"{part('truth')}, true"]),
            "truths": lambda: f"{self.pick(['others', 'everyone'])}({on_others('truth')})",
            "expression": lambda: on_others("number"),
            "area": lambda: area,
            "cells": lambda: self.pick([area, f"{area}.top", f"{area}.r1", f"{area}.c2"]),
            "die": lambda: self.pick(self.dice),
            "action": lambda: self.pick(self.rows + self.abilities),
            "counted": lambda: self.pick(self.rows + self.counted),
            "step": lambda: self.pick([*self.picks, "main"]),
        }
        takes = v.FUNCTIONS[name].takes
        return "true" if takes == "truths" and not has_others else f"{name}({given[takes]()})"

    def mostly(self, scope):
        """A condition that holds more often than not."""
        return f"{self.expression(scope)} or {self.expression(scope, depth=1)} or is_odd(round + seat)"

    def amount(self, scope):
        """Points, which may read areas' scores where the scope does, but never the total."""
        return self.expression(scope._replace(words=scope.words - {"score"}), "number")

    # Steps

    def some_dice(self, more=()):
        return self.pick([self.pick([*PLACES, *more]), "pool", self.some([*self.dice, *PLACES, *more])])

    def step(self, scope, may_roll, is_repeated=False):
        """A name and a step. Without `may_roll`, no die has a face yet."""
        kind = self.pick(["give", "lose", "draw", "choose", *["enter", "enter", "roll", "move", "dice"] * may_roll])
        name, who = self.name(kind), self.pick(["active", "others", "everyone"])
        step = self.maybe(if_=self.mostly(scope), title="A step", note="A note.", says="A sentence.")
        if kind in ("give", "lose"):
            step[kind] = self.some(self.gifts if kind == "give" else self.rows + self.counted, 2)
            step |= self.maybe(to=who, times=f"{self.expression(scope, 'number')} % 4 - 1")
        elif kind == "draw":
            step |= {"draw": self.rng.randint(1, 2), "from": self.rng.sample(self.counted, self.rng.randint(2, 4))}
        elif kind == "roll":
            step |= {"roll": self.some_dice(["aside", "out"])} | self.maybe(only=self.mostly(v.USE))
            step |= self.maybe(deal={"platter": self.rng.randint(0, 3), "order": self.pick(["rising", "fallen"])})
        elif kind == "move":
            step |= {"move": self.some_dice(["aside", "out"]), "to": self.place()} | self.maybe(only=self.mostly(v.USE))
        elif kind == "dice":
            step |= {"ask": "active", "roll": "any"} | self.maybe(only=self.mostly(v.USE))
            step |= self.maybe(0.6 * self.is_in_turn, keep=True)
        else:
            step |= self.question(kind, who)
        can_repeat = kind in ("move", "lose") or (kind == "give" and step.get("to", "active") == "active")
        step |= self.maybe(0.4 * (can_repeat and may_roll and self.is_in_turn), after_each_reroll=True)
        if "ask" in step:
            self.picks.append(name)
            self.asking[name] = (step["ask"] == "active" or "in_order" in step, is_repeated, may_roll)
        return name, step

    def place(self):
        return self.pick(["pool", "platter", "platter", "field", "field", "aside", "out"])

    def question(self, kind, who):
        step = {"ask": who} | self.maybe(picks=self.pick([2, "1 + round % 2", "seat % 3"]), in_order=True)
        step |= self.maybe(0.5 * (who == "others"), solo=True)
        step |= self.maybe(0.6 * ("in_order" in step), exclusive=True)
        if kind == "choose":
            return step | {"choose": self.some(self.gifts, 4)}
        step |= {"enter": self.some([*self.sums, *self.sums, "pool", "all", "platter", self.pick(self.dice)])}
        step |= self.maybe(must=True, otherwise=self.some_dice(), only=self.mostly(v.USE))
        step |= self.maybe(0.5 * ("solo" in step), solo_otherwise=self.pick(["nothing", "fields"]))
        is_alone = who == "active" or "in_order" in step
        return step | self.maybe(0.5 * is_alone, to=self.place(), to_platter=self.expression(v.SWEEP))

    def steps(self, most, may_roll=True, is_repeated=False):
        scope = v.STEP if may_roll else without(v.STEP, *ROLLED)
        return dict(self.step(scope, may_roll, is_repeated) for _ in range(self.rng.randint(0, most)))

    def turn(self):
        self.is_in_turn = True
        is_repeated = self.chance(0.6)
        main = {"ask": "active", "enter": ["pool", *self.sums]} | self.maybe(0.6, to="field")
        core = {"main": main | self.maybe(0.5, to_platter="other.face < die.face and not other.is_flagged")}
        core |= self.steps(2, is_repeated=is_repeated) | {"window": {"ask": "active"}}
        self.asking |= dict.fromkeys(["main", "window"], (True, is_repeated, True))
        if is_repeated:
            passes = self.pick([1, 2, 3, "min(round, 3)", "3 if seat == 1 else 1"])
            repeat = {"repeat": passes, "steps": {"again": {"roll": "pool"}} | core}
            core = {"rolls": repeat | self.maybe(0.4, until=self.expression(v.STEP), if_=self.mostly(v.STEP))}
        first = {} if is_repeated and "if" not in core["rolls"] else {"throw": {"roll": "all"}}
        steps = self.steps(1, may_roll=False) | first | core | self.steps(3)
        if self.chance():
            steps["alone"] = {"if": "players == 1", "roll": "all", "separate_turn": True}
            steps |= {"passive": {"ask": "others", "solo": True, "enter": "all"}} | self.steps(2)
        self.is_in_turn = False
        return {"steps": steps}

    # Pieces

    def die(self):
        faces = self.pick([None, None, None, 4, 8, [2, 3, 3, 4, 4, 5]])
        die = {"color": COLOR} | ({"faces": faces} if faces else {}) | self.maybe(0.15, wild=3)
        if self.has_named_faces and self.chance(0.6):
            faces = self.pick([[0, 1, 2, "sun"], ["sun", "moon", "joker"], [1, 2, 3, "joker"]])
            die = {"color": COLOR, "faces": faces}
        die |= self.maybe(0.1, leaves=f"round > 1 and {self.expression(v.SHEET)}")
        return die | self.maybe(0.5 if self.sums else 1, enters=self.pick(["any", self.some(self.areas)]))

    def sum(self):
        added = {"dice": self.some_dice(), "enters": self.pick(["any", self.some(self.areas)])}
        if self.chance():
            del added["dice"]
            added["one_of_each"] = self.pick([["pool"], [self.dice[:1], self.dice[1:]], ["pool", "all"]])
        else:
            added |= self.maybe(plus_one_of=self.some(self.dice))
        added |= self.maybe(number=f"{self.expression(v.SUM, 'number')} % 9 - 1")
        return added | (self.aim() if self.chance(0.2) else {})

    def aim(self):
        """The rules of a sum or a bonus on where it goes."""
        area = self.pick(self.areas)
        aim = {"enters": [area]} | self.maybe(
            0.5, cells=self.pick(["c1", "c2..c3"]), ignores=self.pick(["all", "order"])
        )
        return aim | self.maybe(0.4 * self.is_track[area], next_cell=True)

    def action(self, name):
        kinds = ["reroll", "change_number", "extra_die", "move", "turn", "swap", "flag", None]
        is_repeated = self.asking["window"][1]
        does = self.pick([*kinds, *["return_die", "extra_roll"] * is_repeated])
        steps = [
            step
            for step, (is_alone, in_repeat, has_dice) in self.asking.items()
            if (is_alone or does in (None, "change_number", "extra_die"))
            and (in_repeat or does not in ("return_die", "extra_roll"))
            and (has_dice or does is None)
        ]
        is_first = name == self.rows[0]
        does = "turn" if is_first and does == "change_number" else does
        steps = [step for step in steps if self.asking[step][0] or does != "turn"]
        action = {"does": does} if does else {"give": self.some(self.gifts, 2)}
        action["when"] = list(dict.fromkeys([*self.some(steps), *["window"] * is_first]))
        action[self.pick(["per_turn", "per_round"]) if name in self.abilities else "spaces"] = self.rng.randint(1, 3)
        scope = {None: without(v.NO_DIE, *ROLLED), "extra_roll": v.NO_DIE}.get(does, v.USE)
        action |= self.maybe(if_=self.mostly(scope), symbol="*") | self.maybe(0.2, give=self.pick(self.counted))
        action |= self.maybe(0.3 * bool(does), from_=self.some_dice(["aside"]))
        action |= self.maybe(0.3 * (name in self.rows), last_space=self.pick([*self.counted, "fill"]))
        if does in ("reroll", "move", "flag"):
            action |= self.maybe(0.7, choose=self.pick([1, 2, "any", "all"]))
        if does in ("turn", "change_number"):
            action |= self.maybe(0.7, to=self.some(["number + 1", "number - 1", "7 - number"]))
        payable = [other for other in self.rows + self.counted if other not in (name, "badge")]
        action |= self.maybe(stacks=True) if does == "change_number" else self.maybe(0.15, costs=self.pick(payable))
        action |= self.maybe(0.15, most_per_turn=1, most_per_round=2)
        if name == self.abilities[-1] and "costs" in action and self.chance(0.7):
            action = {key: value for key, value in action.items() if not key.startswith("per_")} | {"most_per_turn": 2}
        return action | ({"into": self.pick(["pool", "platter", "aside", "out"])} if does == "move" else {})

    def bonuses(self):
        def entering(**fields):
            return {"enters": self.pick(["any", self.some(self.areas)]), **fields} | self.maybe(
                optional=True, first=True
            )

        return {
            "prize": {"scores": self.amount(v.SHEET)},
            "fine": {"scores": -5},
            "fill": entering(),
            "five": entering(number=5),
            "echo": entering(number="same"),
            "either": {"one_of": ["fill", "five"]},
            "aimed": entering() | self.aim(),
        }

    def area(self, name):
        rows, columns = self.rng.randint(1, 3), self.rng.randint(3, 6)
        printed = [[self.rng.randint(1, 8) for _ in range(columns)] for _ in range(rows)]
        track = {"along": f"r1c1..r1c{columns}" if rows > 1 else f"c1..c{columns}"} | self.maybe(skipping=True)
        is_track, has_faces = self.is_track[name], self.has_named_faces and self.chance(0.5)
        is_connected = not is_track and self.chance()
        can_read = {
            "previous": is_track,
            "cell.face": has_faces,
            "cell.starts_entry": is_connected,
            "partner.face": False,
        }
        unread = {word for word, is_readable in can_read.items() if not is_readable}
        scope = v.ENTRY._replace(words=v.ENTRY.words - unread)
        write = {"write": self.pick(["number", f"{self.expression(scope, 'number')} % 20 - 4"])}
        others = [{}, {"cross": {"rewards": False}}, {"circle": {"mark": "circle"}, "cross": {"over": "circle"}}]
        ways = {"write": write | track} if is_track else {"write": write} | self.pick(others)
        ways["write"] |= self.maybe(0.2, give=self.pick([*self.rows, *self.counted]))
        if is_connected:
            ways["clump"] = {"connected_cells": self.pick(["2", "number % 4", "min(number, 3)"])}
        groups = {"top": "c1 c2"} | ({"sun": "c1", "moon": f"c2..c{columns}"} if has_faces else {})
        area = {"color": COLOR, "printed": printed, "groups": groups, "ways": ways}
        for table in ("multiplier", "minimum", "maximum", "points"):
            area[table] = [self.rng.randint(1, 4) for _ in range(columns)]
        names = [[f"{name}_{row}_{column}" for column in range(columns)] for row in range(rows)]
        area |= self.maybe(names=names, closes=f"filled > 1 and {self.expression(v.CLOSING)}")
        rule = self.maybe(0.5, if_=self.expression(scope), says="A rule.") | {"then": self.mostly(scope)}
        area |= self.maybe(0.7, require={"rule": rule}) | self.maybe(0.1, rewards_if=self.mostly(scope))
        reward = {"give": self.some([*self.gifts, "echo"], 2), "if": self.expression(scope)}
        area["rewards"] = {"top": reward | self.maybe(0.6, otherwise=self.pick(self.gifts), at=1), "c3": "row1"}
        race = {"each": "column", "if": "is_first", "give": "prize", "otherwise": "token"}
        area["rewards"] |= {"c1..c3": race} if self.chance() else {}
        each_die = {"for_each_die": self.expression(v.OTHER_DIE), "if": "entry.is_die"}
        effect = self.pick([{"give": self.pick(self.counted)}, {"may_enter": name}])
        area |= self.maybe(effects={"effect": each_die | effect})
        part, cell = without(v.PART, *SCORES), without(v.CELL_PART, *SCORES)
        cell = cell._replace(words=cell.words - unread)
        area["score"] = {
            "whole": {"points": self.amount(part)} | self.maybe(if_=self.mostly(part), each="row"),
            "table": {"by_count": list(range(rows * columns + 1)), "counts": f"0 + {self.amount(part)}"},
            "cells": {"each": "cell", "points": self.amount(cell)},
        }
        return area

    def rules(self):
        own = {"level": "number", "ready": "truth"}
        words = {word: self.expression(v.scope("", *SHEET, *TIME), kind, 1) for word, kind in own.items()}
        self.own, words["ready"] = own, {"means": words["ready"], "title": "ready"}
        cases = {"late": {"if": "round > 2", "then": 4}, "ready": {"if": "ready", "then": 2}}
        words |= self.maybe(level={"cases": cases, "otherwise": words["level"]})
        setup, start, turn, end = self.steps(2, False), self.steps(2, False), self.turn(), self.steps(2)
        length = self.pick([{"count": 3}, {"by_players": [4] + [2] * (self.players - 1)}, {}])
        ends = {"late": {"if": "round >= 3", "after": self.pick(["step", "turn", "round"])}} if not length else {}
        ends |= self.maybe(early=f"round > 1 and {self.expression(v.STEP)}")
        dice = {name: self.die() for name in self.dice}
        dice["d0"]["enters"] = "any"
        bonuses = [[*self.rows, *self.rows], self.pick([None, *self.gifts])]
        order = self.pick([{}, {}, {"turns": "one"}, {"backwards": "is_even(round)"}])
        order |= self.maybe(first_player=self.pick(["score <= others(score)", "seat == round", "has(token)"]))
        joker = {"wild": True} | self.maybe(0.7, costs="badge")
        return {
            "players": self.players,
            "named_faces": {"sun": {"color": COLOR}, "moon": {}, "joker": joker} if self.has_named_faces else {},
            "words": words,
            "dice": dice,
            "sums": {name: self.sum() for name in self.sums},
            "setup": setup,
            "rounds": length | {"bonuses": bonuses, "start": start, "end": end} | order,
            "turn": turn,
            "ends": ends,
            "actions": {name: self.action(name) for name in self.rows + self.abilities},
            "bonuses": self.bonuses(),
            "counters": {"token": {"lasts": self.pick(["game", "round", "turn"])}, "badge": {}},
            "areas": {name: self.area(name) for name in self.areas},
            "extras": {"extra": {"points": self.amount(v.SHEET)}},
            "tie_breaks": {"tie": self.expression(v.SHEET, "number")},
        }


if __name__ == "__main__":
    print(yaml.safe_dump(generated(int(sys.argv[1])), sort_keys=False, default_flow_style=None, width=120))
