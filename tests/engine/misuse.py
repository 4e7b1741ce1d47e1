"""Misuses the classes that may be compiled, and prints a line for each call with what came of it.

Its argument is `public` for the classes that users can reach, `neighbors` for the functions that take a game, or
`inner` for all else in the compiled modules. Each line is begun before its call, so that the last one names the cause
of a crash.
"""

import ast
import copy
import inspect
import pickle
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
from small_game import small

import clever_rules
from clever_rules import Game, Move, Ruleset, load_ruleset
from clever_rules.bots import best_moves, load_bot, playouts, rank_moves
from clever_rules.engine.door import Luck
from clever_rules.envs import CleverVectorEnv, observe
from clever_rules.render import sheet_svg
from clever_rules.table import Choice, Pad, preview

RULES = small("players: 2")
SPECIAL_METHODS = ("__copy__", "__deepcopy__", "__eq__", "__getitem__", "__init__", "__iter__", "__len__")
SPECIAL_METHODS += ("__reduce__", "__repr__", "_repr_svg_")


def attempt(label, function, *arguments, **keywords):
    print(label, end=" -> ", flush=True)
    try:
        result = function(*arguments, **keywords)
    except Exception as error:
        print("raises", type(error).__name__)
    else:
        print("gives", type(result).__name__)


# What users can reach


class Forgetful(Game):
    def __init__(self):
        pass


class Subclass(Game):
    pass


class Disguised:
    __class__ = Game


class Text(str):
    pass


class Spiteful:
    """Raises at whatever is done with it."""

    def fail(self, *_):
        raise ZeroDivisionError

    __bool__ = __eq__ = __hash__ = __index__ = __iter__ = __len__ = __str__ = fail


class Meddling:
    """A player's number that sets the game up anew while it is read."""

    def __init__(self, game):
        self.game = game

    def __index__(self):
        Game.__init__(self.game, RULES, 1, seed=2)
        return 1


def wrong_values():
    numbers = [True, 0, 1, -1, 2**63, -(2**200), 1.0, float("nan"), np.uint8(1), np.int64(-1), np.bool_(True)]
    texts = ["", "pass", Text("pass"), "\ud800", b"pass", bytearray(b"{}")]
    containers = [(), [None], {}, {"a": None}, {None: 1}, [("a", 2**63)], np.zeros(2)]
    unset = [object.__new__(Move), object.__new__(Ruleset), Game.__new__(Game)]
    return [None, *numbers, *texts, *containers, *unset, object(), Game, Spiteful()]


def played(game):
    game.play(game.legal_moves()[0])
    return game


def events():
    return Game(RULES, seed=1).play("a in pad r1c1")


def after_failed_setup(game):
    attempt("a failed __init__", game.__init__, small(), seed="x")
    return game


def set_up_twice():
    game = played(Game(RULES, 2, seed=1))
    game.__init__(RULES, manual_dice=True)
    return game


Events = type(events())
SUBJECTS = {
    "a game": lambda: played(Game(RULES, 2, seed=1)),
    "a game that waits for a roll": lambda: Game(RULES, manual_dice=True),
    "a subclass": lambda: played(Subclass(RULES, 2, seed=1)),
    "a pad": lambda: played(Pad(RULES)),
    "events": events,
    "a game from __new__": lambda: Game.__new__(Game),
    "a pad from __new__": lambda: Pad.__new__(Pad),
    "events from __new__": lambda: Events.__new__(Events),
    "a forgetful subclass": Forgetful,
    "a game whose first __init__ failed": lambda: after_failed_setup(Game.__new__(Game)),
    "a game whose second __init__ failed": lambda: after_failed_setup(Game(RULES, seed=1)),
    "a game that was set up twice": set_up_twice,
}
GOOD_ARGUMENTS = {
    "__init__": {"ruleset": RULES, "players": 1, "seed": 1, "manual_dice": False},
    "from_position": {"ruleset": RULES, "position": {}, "players": 1, "seed": 1, "manual_dice": False},
    "from_json": {"text": Game(RULES, seed=1).to_json()},
    "play": {"move": "pass", "player": 1, "expect": None},
    "roll": {"faces": {"a": 1, "b": 2, "c": 3}},
    "copy": {"seed": 1, "manual_dice": False},
    "to_json": {"include_seed": True},
    **{name: {"player": 0} for name in ("legal_moves", "decision_id", "score", "undo", "can_undo")},
}
GOOD_POSITIONAL = {"__deepcopy__": [{}], "__eq__": [()], "__getitem__": [0], "index": [0], "count": [0]}


def public_members(owner):
    """The names that a class defines. The compiled ones have further special methods, which only Python calls."""
    return sorted(name for name in vars(owner) if not name.startswith("_") or name in SPECIAL_METHODS)


def use(owner, name, subject, **changed):
    """Read a property or call a method, with a given `self`."""
    member = vars(owner)[name]
    if inspect.isdatadescriptor(member):
        return member.__get__(subject, owner)
    function = member.__func__ if isinstance(member, classmethod) else member
    return function(subject, *GOOD_POSITIONAL.get(name, []), **(GOOD_ARGUMENTS.get(name, {}) | changed))


def use_by_name(subject, name, **changed):
    member = getattr(subject, name)
    if not callable(member):
        return member
    return member(*GOOD_POSITIONAL.get(name, []), **(GOOD_ARGUMENTS.get(name, {}) | changed))


def unpickle_with_luck(luck):
    """Open a game as pickle would, had its file held other luck, and play on."""
    opener, arguments, _ = Game(RULES, 2, seed=1).__reduce__()
    game = opener(*arguments)
    game._luck = luck
    game.play("pass")


def misuse_public():
    values = dict(enumerate(wrong_values()))
    for title, make in SUBJECTS.items():
        owner = Events if "events" in title else Game
        for name in public_members(owner):
            attempt(f"{title}: {name}", use_by_name, make(), name)
            attempt(f"{title}: {owner.__name__}.{name}", use, owner, name, make())
        for function in (copy.copy, copy.deepcopy, pickle.dumps, repr, list, hash):
            attempt(f"{title}: {function.__name__}", function, make())
        attempt(f"{title}: __setstate__", lambda subject: subject.__setstate__({}), make())
    for title in ("a game", "a game that waits for a roll", "a pad"):
        for name, arguments in GOOD_ARGUMENTS.items():
            for parameter in arguments:
                for index, value in values.items():
                    label = f"{title}: {name}({parameter}=value {index})"
                    attempt(label, use_by_name, SUBJECTS[title](), name, **{parameter: value})
                game = SUBJECTS[title]()
                attempt(
                    f"{title}: {name}({parameter}=meddling)", use_by_name, game, name, **{parameter: Meddling(game)}
                )
    for index, value in values.items():
        for name in ("__eq__", "__getitem__", "index", "count"):
            attempt(f"events: {name}(value {index})", getattr(events(), name), value)
        attempt(f"a pickle's luck keeps value {index}", unpickle_with_luck, Luck(1, None, {(1, 1, 0, 0): value}))
    for owner in (Game, Events):
        for name in public_members(owner):
            for index, value in enumerate([0, "text", object(), (1, 2), int, Disguised(), Luck(1)]):
                attempt(f"wrong self {index}: {owner.__name__}.{name}", use, owner, name, value)


def misuse_neighbors():
    """Give wrong games and players to the public functions that hand them on to compiled code."""
    rules = load_ruleset("qwixx")
    expert = load_bot("expert", rules, players=2)
    functions = {
        "random": load_bot("random", rules),
        "greedy": load_bot("greedy", rules),
        "expert": expert,
        "value": expert.value,
        "rank_moves": partial(rank_moves, bot="greedy"),
        "best_moves": partial(best_moves, bot=expert),
        "playouts": lambda game, seed: playouts(game, 2, seed),
        "observe": observe,
        "chance_outcomes": lambda game, _: next(Game.chance_outcomes(game), None),
        "Choice": lambda game, player: Choice(game, player).options(),
        "preview": lambda game, player: preview(game, "pass", player),
        "sheet_svg": lambda game, player: sheet_svg(game, player=player),
    }
    for name, function in functions.items():
        for index, value in enumerate(wrong_values()):
            attempt(f"{name}(player=value {index})", function, Game(rules, 2, seed=1), value)
            attempt(f"{name}(game=value {index})", function, value, 0)
        for title, make in SUBJECTS.items():
            attempt(f"{name} of {title}", function, make(), 0)


# All else in the compiled modules


def compiled_modules():
    """Each compiled module, with its syntax tree."""
    package = Path(clever_rules.__file__).parent
    for path in sorted(package.rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        if text.startswith("# cython:") and not text.startswith("# cython: inline"):
            name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
            yield import_module(name), ast.parse(text)


def fields_of(record):
    names = [name for name in dir(type(record)) if not name.startswith("__")]
    return [name for name in names if inspect.isgetsetdescriptor(getattr(type(record), name))]


def real_instances(classes, roots):
    """One instance of each class that can be reached from some objects, by class."""
    found = {}
    waiting = list(roots)
    seen = {}
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        if type(thing) in classes:
            found.setdefault(type(thing), thing)
            waiting += [getattr(thing, name) for name in fields_of(thing)]
        elif isinstance(thing, list | tuple):
            waiting += thing
        elif type(thing).__module__.startswith(("clever_rules.bots", "clever_rules.envs")):
            waiting += getattr(thing, "__dict__", {}).values()
    return found


def wrong_arguments(annotation, classes, real):
    """Values that Cython lets through as a type, but that the code does not expect. A sound one comes first."""
    name = ast.unparse(annotation).strip("'").partition("[")[0].removesuffix(" | None") if annotation else ""
    for owner in classes:
        if owner.__name__ == name:
            unset = owner.__new__(owner)
            return [real.get(owner, unset), unset, None]
    by_type = {
        "int": [0, -1, 60],
        "bool": [False, True],
        "float": [0.0],
        "list": [[], None, [None], ["text"]],
        "tuple": [(), None, (None,), ("text",)],
        "bytes": [b"", None],
    }
    return by_type.get(name, [None, 1])


def misuse_function(label, function, node, classes, real):
    """Call a function with one wrong argument at a time, and then with all at once."""
    choices = [wrong_arguments(given.annotation, classes, real) for given in node.args.args if given.arg != "self"]
    sound = [values[0] for values in choices]
    attempt(label, function, *sound)
    for place, values in enumerate(choices):
        for index, value in enumerate(values[1:], 1):
            attempt(f"{label}: argument {place} is wrong {index}", function, *sound[:place], value, *sound[place + 1 :])
    attempt(f"{label}: all are wrong", function, *[values[-1] for values in choices])


def play_a_little(game):
    for _ in range(6):
        list(game.play(game.legal_moves()[0]))
    game.score(0), game.view(), game.decision_id(0)


def misuse_fields(record, game):
    """Play with each field of a record set to something wrong in turn."""
    for name in fields_of(record):
        right = getattr(record, name)
        for index, value in enumerate([None, ("text",) * 9, ["text"] * 9, (None,) * 9, b"", -1, 60]):
            try:
                setattr(record, name, value)
            except (TypeError, ValueError, AttributeError, BufferError):
                continue
            attempt(f"{type(record).__name__}.{name} is wrong {index}", play_a_little, copy.copy(game))
            setattr(record, name, right)


def misuse_inner():
    modules = list(compiled_modules())
    definitions = [(module, node) for module, tree in modules for node in tree.body if hasattr(node, "name")]
    classes = [getattr(module, node.name) for module, node in definitions if isinstance(node, ast.ClassDef)]

    game = Game("clever-cubed", seed=1)
    play_a_little(game)
    for record in real_instances(classes, [game]).values():
        if record is not game:
            misuse_fields(record, game)

    expert = load_bot("expert", game.ruleset)
    expert(Game(game.ruleset, seed=1), 0)
    real = real_instances(classes, [Game(game.ruleset, seed=1), expert, CleverVectorEnv(game.ruleset)])
    for module, node in definitions:
        member = getattr(module, node.name, None)  # Python cannot see a private C function
        if isinstance(node, ast.FunctionDef) and member:
            misuse_function(node.name, member, node, classes, real)
        elif isinstance(node, ast.ClassDef):
            misuse_class(member, node, classes, real)


def misuse_class(owner, node, classes, real):
    unset = owner.__new__(owner)
    for name in fields_of(unset):
        attempt(f"unset {owner.__name__}.{name}", getattr, unset, name)
    for function in (repr, copy.copy, pickle.dumps):
        attempt(f"unset {owner.__name__}: {function.__name__}", function, unset)
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and callable(getattr(owner, method.name, None)):
            label = f"{owner.__name__}.{method.name}"
            for subject in (0, owner.__new__(owner), real.get(owner)):
                misuse_function(label, partial(getattr(owner, method.name), subject), method, classes, real)


if __name__ == "__main__":
    {"public": misuse_public, "neighbors": misuse_neighbors, "inner": misuse_inner}[sys.argv[1]]()
