"""Whatever is given to the loader, the only outcomes are a ruleset that plays, and the library's own errors."""

import copy
import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clever_rules import Game, RulesetError, load_ruleset
from clever_rules.language import vocabulary
from clever_rules.language.bundled import bundled_names, bundled_path, schema_path
from clever_rules.language.loading import ruleset_from_text
from clever_rules.language.ruleset import text_of

SAMPLES = Path(__file__).parents[1] / "samples"
GAMES = [*bundled_names(), str(SAMPLES / "ruleset-1.yaml"), str(SAMPLES / "ruleset-1-steps.yaml")]


def nodes(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key), value
        yield from nodes(value, (*path, key))


@cache
def game_data(name):
    data = json.loads(text_of(load_ruleset(name)))
    return {key: value for key, value in data.items() if key not in ("examples", "rulings", "ratings")}


@cache
def stock():
    """The path and the value of every part of every bundled game."""
    return [node for name in GAMES for node in nodes(game_data(name))]


def kind(path):
    return tuple(step if index % 2 == 0 and isinstance(step, str) else None for index, step in enumerate(path))


FIELDS = sorted(
    {key for part in json.loads(schema_path().read_text())["definitions"].values() for key in part["properties"]}
)
ODD = [
    None,
    0,
    -1,
    1,
    2,
    7,
    20,
    999,
    10**6,
    True,
    "",
    "any",
    "same",
    "gap",
    "circle",
    "cell",
    "pair",
    "r1",
    "c2..c1",
    [],
    {},
]


def mutate(data, rng):
    """One change: mostly a rule from any of the games put where such a rule belongs, so that much still loads."""
    path, _ = rng.choice(list(nodes(data)))
    holder = data
    for step in path[:-1]:
        holder = holder[step]
    alike = [(other, value) for other, value in stock() if kind(other)[:-1] == kind(path)[:-1]] or stock()
    other, value = copy.deepcopy(rng.choice(alike))
    how = rng.random()
    if how < 0.2:
        del holder[path[-1]]
    elif how < 0.35:
        holder[path[-1]] = copy.deepcopy(rng.choice(ODD))
    elif isinstance(holder, list):
        holder.insert(path[-1], value)
    elif how < 0.45:
        holder[rng.choice(FIELDS)] = copy.deepcopy(rng.choice(ODD))
    else:
        holder[other[-1]] = value


def load_and_play(source, rng, moves=25):
    """Whether it loads and plays. One that loads must save, and can fail in play only with a located fault."""
    try:
        ruleset = load_ruleset(source)
    except RulesetError as error:
        assert error.problems
        assert all(problem.line >= 1 and problem.column >= 1 and problem.message for problem in error.problems)
        assert "cannot take" not in str(error)
        return False
    assert ruleset_from_text(text_of(ruleset)) == ruleset
    with suppress(RulesetError):
        game = Game(ruleset, seed=rng.randrange(1000))
        for _ in range(moves):
            if not game.is_over:
                list(game.play(rng.choice(game.legal_moves())))
        assert isinstance(game.score(0).total, int)
        assert game.view()
        return True
    return False


def assert_some_play_and_some_are_refused(trial, count):
    """A loader that refused everything, or nothing, would pass each single trial."""
    played = sum(trial(random.Random(seed)) for seed in range(count))
    assert count // 20 <= played < count


seeds = st.integers(0, 2**32).map(random.Random)


def test_a_mutated_game_is_refused_or_plays():
    def trial(rng):
        name = rng.choice(GAMES)
        data = copy.deepcopy(game_data(name))
        for _ in range(rng.randint(1, 3)):
            mutate(data, rng)
        return load_and_play(data, rng)

    assert_some_play_and_some_are_refused(trial, 80)


def test_a_variant_made_of_another_games_rules_is_refused_or_plays():
    def trial(rng):
        parent, donor = rng.choice(bundled_names()), rng.choice(GAMES)
        data = {"extends": parent}
        for path, value in rng.sample(list(nodes(game_data(donor))), 2):
            path = path[: next((index for index, step in enumerate(path) if isinstance(step, int)), None)]
            holder = data
            for step in path[:-1]:
                holder[step] = dict(holder[step]) if isinstance(holder.get(step), dict) else {}
                holder = holder[step]
            holder[path[-1]] = rng.choice([value, value, None, {"from": donor}])
        return load_and_play(data, rng)

    assert_some_play_and_some_are_refused(trial, 150)


SIGNS = [*"{}[]:,-?#&*!|>'\"%@`\t\n\r\\ 0“\x00\x85\ufeff", "<<: ", "&a ", "*a ", "---\n", ": ", "null", "\n  ", "!!"]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "fuzz.yaml"


def test_a_damaged_file_is_refused_or_plays(file):
    def trial(rng):
        name = rng.choice(["clever-cubed-strict", "clever-cubed-strict", "pretty-clever"])
        text = bundled_path(name).read_text("utf-8")
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(SIGNS) + text[at + rng.choice([0, 0, 1, 5, 40]) :]
        file.write_bytes(text.encode())
        return load_and_play(file, rng, moves=3)

    assert_some_play_and_some_are_refused(trial, 100)


@settings(max_examples=200)
@given(
    content=st.binary(max_size=30)
    | st.lists(st.sampled_from([*SIGNS, "a", "areas", "extends"])).map("".join).map(str.encode)
)
def test_noise_is_refused(file, content):
    file.write_bytes(content)
    with pytest.raises(RulesetError):
        load_ruleset(file)


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=5)
    | st.binary(max_size=2),
    lambda parts: (
        st.lists(parts, max_size=3) | st.dictionaries(st.sampled_from([*FIELDS, 1, None, "c1"]), parts, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=100)
@given(
    st.sampled_from(["areas", "dice", "bonuses", "examples", "ratings", "turn", "name"]),
    st.sampled_from(["blue", "new"]),
    anything,
    seeds,
)
def test_any_python_value_is_refused_or_plays(section, name, value, rng):
    load_and_play({"extends": "clever-cubed", section: {name: value}}, rng, moves=3)


def expression(rng, scope, wanted, depth=0):
    words = [word for word in sorted(scope.words) if vocabulary.WORDS[word].type == wanted]
    if rng.random() < 0.03:
        return rng.choice([*vocabulary.WORDS, *SIGNS, "lambda: 0", "x[0]", "1e9", "f'{1}'", "(yield)", "*a", "min()"])
    if depth > 2 or rng.random() < 0.3:
        return rng.choice([*words, *words, *(["0", "2", "1000000"] if wanted == "number" else ["true"])])
    forms = {
        "number": [
            "N + N",
            "N - N",
            "N * N",
            "N // N",
            "N % N",
            "-N",
            "half(N)",
            "max(N, N)",
            "N if T else N",
            "won(fox)",
        ],
        "truth": ["N < N", "N == N", "N in (N, N)", "T and T", "T or T", "not T", "is_odd(N)", "source == blue"],
    }
    types = {"N": "number", "T": "truth"}
    parts = [expression(rng, scope, types[c], depth + 1) if c in types else c for c in rng.choice(forms[wanted])]
    return f"({''.join(parts)})"


SITES = [
    ("turn to_platter", vocabulary.SWEEP, "truth"),
    ("actions any_number if", vocabulary.USE, "truth"),
    ("actions extra_die if", vocabulary.USE, "truth"),
    ("areas blue number", vocabulary.NUMBER, "number"),
    ("areas pink ways bonus write", vocabulary.ENTRY, "number"),
    ("areas yellow require match", vocabulary.ENTRY, "truth"),
    ("areas blue rewards_if", vocabulary.ENTRY, "truth"),
    ("areas turquoise effects matches for_each_die", vocabulary.OTHER_DIE, "truth"),
    ("areas blue score left points", vocabulary.PART, "number"),
    ("areas blue score rare_numbers points", vocabulary.CELL_PART, "number"),
    ("extras new points", vocabulary.SHEET, "number"),
]


def test_any_expression_is_refused_or_plays():
    def trial(rng):
        path, scope, wanted = rng.choice(SITES)
        data = expression(rng, scope, wanted)
        for step in reversed(path.split()):
            data = {step: data}
        return load_and_play({"extends": "clever-cubed", **data}, rng)

    assert_some_play_and_some_are_refused(trial, 25)
