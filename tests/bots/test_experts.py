"""The bundled experts: their strength, their hints, and how they carry over to variants."""

import pickle
from pathlib import Path

import pytest
from bot_support import LADDER, finished, solo_mean, variant
from support import ROOT, VARIANTS, Scenes, played, snapshot

from clever_rules import Game, bots, load_ruleset
from clever_rules.bots import BotError, load_bot, rank_moves
from clever_rules.bots.botfile import read_bot

EXPERTS = Path(bots.__file__).with_name("experts")
TARGETS = {"clever-cubed": 405, "pretty-clever": 260, "twice-as-clever": 300, "clever-4ever": 330}
TARGETS |= {
    "yahtzee": 205,
    "qwixx": 90,
    "qwinto": 45,
    "noch-mal": 15,
}  # each well below the true mean, since 20 games vary
WITH_A_NEW_SHEET = ["long-rows", "three-columns"]
CARRIED_OVER = [path for path in VARIANTS if "\nextends:" in path.read_text() and path.stem not in WITH_A_NEW_SHEET]


def wins_over_greedy(name, players, games):
    """How many games the expert wins alone. It takes each seat in turn."""
    rules = load_ruleset(name)
    wins = 0
    for seed in range(games):
        seats = [load_bot("greedy", rules)] * players
        seats[seed % players] = load_bot("expert", rules)
        if finished(rules, *seats, seed=seed).winners == (seed % players,):
            wins += 1
    return wins


@pytest.mark.parametrize("name", TARGETS)
def test_each_game_has_a_small_expert_of_its_own_that_reaches_its_target(name):
    expert = load_bot("expert", name)
    assert not expert.is_carried_over
    assert (EXPERTS / f"{name}.bot").stat().st_size < 1_000_000
    assert solo_mean(name, expert, 20) >= TARGETS[name]


@pytest.mark.parametrize("name", TARGETS)
def test_the_manual_gives_the_command_that_made_each_expert(name):
    manual = (ROOT / "docs" / "bots.md").read_text()
    plan = read_bot(EXPERTS / f"{name}.bot").runs[-1].plan
    assert plan.seed == 0
    command = f"clever-rules train {name} --games {plan.games} "
    if plan.players > 1:
        command += f"--players {plan.players} "
    if plan.start is not None:
        start = f"benchmarks/starts/{name}.bot"
        assert read_bot(ROOT / start).checksum == plan.start
        command += f"--start {start} "
    assert command in manual


@pytest.mark.parametrize("name", TARGETS)
def test_the_expert_beats_greedy_at_two_players(name):
    assert wins_over_greedy(name, 2, games=4) >= 3


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("name", TARGETS)
def test_the_expert_beats_greedy_at_larger_tables(name, players):
    assert wins_over_greedy(name, players, games=3) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["qwixx", "qwinto"])
def test_where_others_can_cut_the_game_short_the_expert_wins_three_in_four_at_a_table_of_five(name):
    assert wins_over_greedy(name, 5, games=200) >= 150


@pytest.mark.slow
def test_in_a_race_for_columns_the_expert_wins_nine_in_ten_at_two_players():
    assert wins_over_greedy("noch-mal", 2, games=50) >= 45


def test_a_hint_ranks_every_legal_move_and_leaves_the_game_alone():
    game = played(Game("clever-cubed", 2, seed=4), steps=30)
    before, player = snapshot(game), game.waiting_for[0]
    ranked = rank_moves(game)
    assert sorted(str(move) for move, _ in ranked) == sorted(map(str, game.legal_moves()))
    assert [score for _, score in ranked] == sorted((score for _, score in ranked), reverse=True)
    assert ranked[0].score > game.score(player).total
    assert snapshot(game) == before


def test_a_hint_does_not_depend_on_the_dice_to_come():
    game = Game("twice-as-clever", seed=1)
    assert rank_moves(game.copy(seed=2)) == rank_moves(game) == rank_moves(game.copy(manual_dice=True))


def test_at_the_end_of_the_game_a_hint_is_exact_and_sees_through_a_chain():
    # The third orange cell takes the 5 and wins a reroll. The fourth purple cell takes the 4 and wins a blue cross,
    # which is the ninth and so adds 8.
    game = Scenes("pretty-clever").passive(
        "orange 5, purple 4, yellow 1, white 6 on 1, blue 6 on 2, green 6 on 3",
        players=1,
        round=6,
        orange=[1, 1],
        purple=[1, 2, 3],
        blue="r1c2 r1c3 r2c1 r2c2 r2c4 r3c1 r3c3 r3c4",
    )
    now = game.score(0).total
    ranked = {str(move): score for move, score in rank_moves(game)}
    assert next(iter(ranked)) == "purple in purple c4"
    assert ranked["purple in purple c4"] >= now + 4 + 8
    game.play("purple in purple c4")
    while not game.is_over:
        game.play(rank_moves(game)[0].move)
    assert ranked["purple in purple c4"] == game.score(0).total
    assert (ranked["orange in orange c3"], ranked["pass"]) == (now + 5, now)


def test_words_and_colors_do_not_make_a_ruleset_new_to_its_expert():
    changes = {
        "title": "Mine",
        "note": "Hello",
        "ratings": {500: "Wow"},
        "rulings": {"own": {"question": "Why?", "answer": "Because."}},
        "areas": {"yellow": {"color": "#000000", "title": "sun", "groups": {"gray": {"color": "#111111"}}}},
        "bonuses": {"fox": {"symbol": "F"}},
    }
    assert not load_bot("expert", variant("clever-cubed", **changes)).is_carried_over


def test_an_authors_sentence_for_a_rule_does_not_make_it_new():
    said = {"red": {"require": {"match": {"then": "number == cell.printed", "says": "Cross the number."}}}}
    ends = {"two_locks": {"if": "areas_closed >= 2", "says": "Two locks end it."}}
    assert not load_bot("expert", variant("qwixx", areas=said, ends=ends)).is_carried_over


@pytest.mark.parametrize("path", CARRIED_OVER, ids=lambda path: path.stem)
def test_on_a_variant_the_parents_expert_plays_and_says_so(path):
    ruleset = load_ruleset(path)
    expert = load_bot("expert", ruleset)
    parent = path.read_text().partition("\nextends:")[2].split()[0]
    assert f"trained on {parent}" in expert.description
    assert f"carried over to {ruleset.name}" in expert.description
    game = finished(ruleset, expert, load_bot("greedy", ruleset))
    assert game.score(0).total > finished(ruleset, load_bot("greedy", ruleset), expert).score(0).total


@pytest.mark.parametrize("name", WITH_A_NEW_SHEET)
def test_a_variant_whose_sheet_is_mostly_new_is_told_to_train_a_bot(name):
    with pytest.raises(BotError, match=f"no bundled expert fits {name}.*clever-rules train"):
        load_bot("expert", ROOT / "examples" / "variants" / f"{name}.yaml")


def test_a_variant_from_a_save_finds_the_same_expert():
    game = Game(variant("twice-as-clever", rounds={"by_players": [7]}), seed=1)
    opened = Game.from_json(game.to_json())
    assert "twice-as-clever" in load_bot("expert", opened.ruleset).description
    assert rank_moves(opened) == rank_moves(game)


def test_where_no_expert_fits_the_error_says_how_to_train_one():
    with pytest.raises(BotError, match=r"no bundled expert fits ladder.*clever-rules train"):
        load_bot("expert", LADDER)


@pytest.mark.parametrize("name", TARGETS)
def test_an_expert_is_refused_for_the_other_games(name):
    for other in TARGETS.keys() - {name}:
        with pytest.raises(BotError, match=f"trained on {name}, and does not fit the sheet of {other}"):
            load_bot(EXPERTS / f"{name}.bot", other)


def test_a_loaded_bot_refuses_a_game_of_other_rules():
    with pytest.raises(BotError, match="loaded for pretty-clever"):
        load_bot("expert", "pretty-clever")(Game("clever-cubed"), 0)


def test_a_pickled_expert_plays_alike():
    expert, game = load_bot("expert", "clever-4ever"), Game("clever-4ever", seed=2)
    assert rank_moves(game, bot=pickle.loads(pickle.dumps(expert))) == rank_moves(game, bot=expert)
