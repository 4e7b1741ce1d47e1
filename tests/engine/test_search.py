"""What a search needs of a game: the chances of its rolls, and keys for its positions."""

import json
import random
from collections import Counter, defaultdict
from itertools import islice, permutations, product
from math import fsum, prod

import pytest
from generated_rulesets import generated
from small_game import small
from support import BUNDLED, ROOT, VARIANTS, after, played, roll, step

from clever_rules import Game, load_ruleset
from clever_rules.table import Pad

# Chances

PLAIN = '{color: "#fff"}'
UNEVEN = '{color: "#fff", faces: [1, 2, 2, 3]}'
NAMED = '{color: "#fff", faces: [1, star, star, joker]}'


def with_dice(dice, first_step="{roll: all}"):
    """A game of dice with three faces, whose sum is entered. Dice with the same description are alike."""
    named = ", ".join(f"{name}: {die}" for name, die in zip("defgh", dice, strict=False))
    faces = "faces: 3\nnamed_faces: {star: {}, joker: {wild: true}}" if NAMED in dice else "faces: 3"
    return small(
        f"{faces}\ndice: {{a: null, b: null, c: null, {named}}}\nsums: {{total: {{dice: all, enters: [pad]}}}}",
        f"roll: {first_step}, pick: {{ask: active, enter: total}}",
    )


def colored(count):
    return [f'{{color: "#00{index}"}}' for index in range(count)]


def lie_of_dice(game, kinds):
    """Which kind of die shows what, and where."""
    dice = game.view()["dice"].values()
    return tuple(sorted((kind, json.dumps(die)) for kind, die in zip(kinds, dice, strict=True)))


def chances_by_trying_all(game, kinds, with_orders):
    """Roll every side of every die, in every order."""
    due = game.faces_to_roll
    rolls = [list(zip(due, sides, strict=True)) for sides in product(*due.values())]
    if with_orders:
        rolls = [order for pairs in rolls for order in permutations(pairs)]
    counts = Counter(lie_of_dice(after(game, dict(pairs)), kinds) for pairs in rolls)
    return {lie: count / len(rolls) for lie, count in counts.items()}


DICE = {
    "unlike": colored(4),
    "alike": [PLAIN] * 4,
    "two kinds": [PLAIN, UNEVEN, PLAIN, '{color: "#f00"}'],
    "uneven": [UNEVEN] * 3,
    "named": [NAMED, NAMED, PLAIN, NAMED],
}
DEALS = [None, *(f"{{platter: {count}, order: {order}}}" for count in (1, 2) for order in ("rising", "fallen"))]


@pytest.mark.parametrize("deal", DEALS)
@pytest.mark.parametrize("dice", DICE.values(), ids=DICE)
def test_each_way_in_which_the_dice_can_lie_comes_once_with_its_true_chance(dice, deal):
    game = Game(with_dice(dice, f"{{roll: all, deal: {deal}}}" if deal else "{roll: all}"), manual_dice=True)
    outcomes = [(lie_of_dice(after(game, faces), dice), chance) for faces, chance in game.chance_outcomes()]
    assert len(dict(outcomes)) == len(outcomes)
    assert dict(outcomes) == pytest.approx(chances_by_trying_all(game, dice, with_orders=bool(deal)))


def test_the_chances_of_a_deal_match_the_dice_of_seeds():
    dice = colored(3)
    ruleset = with_dice(dice, "{roll: all, deal: {platter: 1, order: fallen}}")
    game, games = Game(ruleset, manual_dice=True), 3000
    seen = Counter(lie_of_dice(Game(ruleset, seed=seed), dice) for seed in range(games))
    expected = {lie_of_dice(after(game, faces), dice): games * chance for faces, chance in game.chance_outcomes()}
    assert set(seen) <= set(expected)
    chi_squared = sum((seen[lie] - count) ** 2 / count for lie, count in expected.items())
    assert chi_squared < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_five_alike_dice_have_252_rolls():
    outcomes = list(Game("yahtzee", manual_dice=True).chance_outcomes())
    assert len(outcomes) == 252
    assert fsum(chance for faces, chance in outcomes if len(set(faces.values())) == 1) == pytest.approx(1 / 1296)


def test_a_die_that_was_taken_is_not_like_the_others_when_it_is_rolled_again():
    rules = """
faces: 2
dice: {a: {enters: null}, b: {enters: null}, c: null}
sums: {"one, other": {one_of_each: [[a, b]], enters: [pad]}}
actions: {again: {does: reroll, spaces: 1, when: [pick]}}
rounds: {bonuses: [again]}
"""
    steps = "roll: {roll: all}, pick: {ask: everyone, enter: [one, other], picks: 2, in_order: true, exclusive: true}"
    game = Game(small(rules, steps), manual_dice=True)
    game = after(game, {"a": 1, "b": 2}, "one a", "one in pad r1c1", "again")
    every_roll = [{"a": a, "b": b} for a in (1, 2) for b in (1, 2)]
    assert list(game.chance_outcomes()) == [(faces, 1 / 4) for faces in every_roll]


def test_kept_dice_are_not_rolled():
    game = after(Game("yahtzee", manual_dice=True), dict(zip(Game("yahtzee").view()["dice"], range(1, 6), strict=True)))
    [two_dice, *_] = [move for move in game.legal_moves() if len(move.dice) == 2]
    outcomes = list(after(game, two_dice).chance_outcomes())
    assert {tuple(faces) for faces, _ in outcomes} == {two_dice.dice}
    assert sorted(chance for _, chance in outcomes) == pytest.approx([1 / 36] * 6 + [2 / 36] * 15)


def test_a_draw_has_one_outcome_for_each_lot_that_is_left():
    game = Game(ROOT / "examples" / "variants" / "goals.yaml", manual_dice=True)
    game.roll({"goals": 2})
    assert list(game.chance_outcomes()) == [({"goals": lot}, 1 / 5) for lot in (1, 3, 4, 5, 6)]


@pytest.mark.parametrize("name", BUNDLED)
def test_in_a_bundled_game_the_chances_add_up_to_one_and_each_face_has_its_share(name):
    game, chooser, checked = Game(name, 2, manual_dice=True), random.Random(1), set()
    while not game.is_over:
        due = game.faces_to_roll
        if due and tuple(due) not in checked and len(list(islice(game.chance_outcomes(), 2000))) < 2000:
            checked.add(tuple(due))
            shown, expected = defaultdict(float), defaultdict(float)
            for faces, chance in game.chance_outcomes():
                assert list(faces) == list(due)
                for face in faces.values():
                    shown[face] += chance
            for sides in due.values():
                for face in sides:
                    expected[face] += 1 / len(sides)
            assert shown == pytest.approx(expected)
            assert fsum(chance for _, chance in game.chance_outcomes()) == pytest.approx(1)
        for faces, _ in islice(game.chance_outcomes(), 2):
            after(game, faces)
        step(game, chooser)


def test_rolls_are_made_one_by_one_for_the_position_that_was_asked():
    dice = ", ".join(f'd{index}: {{color: "#00{index}", enters: any}}' for index in range(9))
    game = Game(small(f"faces: 20\ndice: {{{dice}}}"), manual_dice=True)
    due = game.faces_to_roll
    outcomes = game.chance_outcomes()
    roll(game)
    assert next(outcomes) == (dict.fromkeys(due, 1), 1 / prod(map(len, due.values())))


def test_there_are_no_outcomes_where_no_roll_is_due():
    for game in (Game("qwixx", seed=1), played(Game("qwixx", manual_dice=True)), Pad("qwixx")):
        assert list(game.chance_outcomes()) == []


# Keys


def check_keys(games):
    """Returns how many of the games share their position with an earlier one."""
    pairs = [(game.key(), json.dumps(game.view(), sort_keys=True)) for game in games]
    assert len({key for key, _ in pairs}) == len({view for _, view in pairs}) == len(set(pairs))
    return len(pairs) - len(set(pairs))


def positions_around_a_game(ruleset, players, seed, every):
    """Those of a random game, and now and then the same set up anew, and all that are one move further."""
    game, chooser, count = Game(ruleset, players, manual_dice=True), random.Random(seed), 0
    while not game.is_over:
        step(game, chooser)
        count += 1
        yield game.copy()
        if count % every == 0 or game.is_over:
            game.score(0)
            yield Game.from_position(ruleset, game.view(), manual_dice=True)
            for player in game.waiting_for:
                yield from (after(game, (move, player)) for move in game.legal_moves(player)[:12])


@pytest.mark.parametrize("name", BUNDLED)
def test_keys_are_equal_exactly_when_positions_are(name):
    games = [game for players in (1, 2) for game in positions_around_a_game(name, players, 1, every=5)]
    assert check_keys(games) > 0


@pytest.mark.slow
@pytest.mark.parametrize("source", [*VARIANTS, *range(12)], ids=lambda source: getattr(source, "stem", source))
def test_so_they_are_under_rarer_rules(source):
    ruleset = load_ruleset(generated(source) if isinstance(source, int) else source)
    assert check_keys(positions_around_a_game(ruleset, min(2, ruleset.layout()["players"]), 2, every=7)) > 0


def test_the_order_of_moves_makes_no_difference():
    game = Game(small(), manual_dice=True)
    ones, twos = dict.fromkeys("abc", 1), dict.fromkeys("abc", 2)
    first = after(game, ones, "a in pad r1c1", twos, "b in pad r1c2", ones)
    second = after(game, twos, "c in pad r1c2", ones, "b in pad r1c1", ones)
    assert first.key() == second.key() != after(game, ones, "a in pad r1c2", twos, "b in pad r1c1", ones).key()


def test_nor_does_that_of_the_further_cells_of_an_open_entry():
    dice = {"color1": "yellow", "color2": "red", "number1": 5, "number2": 1}
    begun = after(Game("noch-mal", manual_dice=True), dice, "pair color1 number1", "pair in grid r6c8")
    right, below = "pair in grid r6c9", "pair in grid r7c8"
    assert after(begun, right, below).key() == after(begun, below, right).key()
    assert len({game.key() for game in (begun, after(begun, right), after(begun, below))}) == 3


def test_nor_does_it_who_won_a_pending_entry_first():
    rules = small("players: 2\nareas: {pad: {rewards: {r1c1: free}}}", "pick: {ask: everyone, enter: pool}")
    game = Game(rules, 2, seed=1)
    answers = [("a in pad r1c1", 0), ("a in pad r1c1", 1)]
    assert after(game, *answers).key() == after(game, *reversed(answers)).key()


def test_nor_do_the_seed_a_save_or_an_undo():
    game = played(Game("clever-cubed", 3, seed=1), 30)
    key = game.key()
    assert game.copy(seed=2).key() == game.copy(manual_dice=True).key() == Game.from_json(game.to_json()).key() == key
    game.play(game.legal_moves()[0])
    assert game.key() != key
    game.undo()
    assert game.key() == key


def test_a_pad_has_keys_too():
    pad = Pad("qwixx")
    red, blue = "mark in red c1", "mark in blue c1"
    assert after(pad, red, blue).key() == after(pad, blue, red).key() != after(pad, red).key()
