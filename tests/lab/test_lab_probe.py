"""A study says what is wrong with a game: what its bot overlooked, and what no game met."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from clever_rules import load_ruleset
from clever_rules.bots import BotError, train
from clever_rules.lab import compare, simulate
from clever_rules.lab.figures import Trust
from clever_rules.lab.trust import earned

GAMES = 40


def row(color, **rules):
    return {
        "color": color,
        "columns": 8,
        "ways": {"fill": {"along": "c1..c8", "write": "number"}},
        "score": {"sum": {"points": "total"}},
        **rules,
    }


def game(**changes):
    """Eight times, one of two dice goes into one of two rows."""
    rules = {
        "name": "rows",
        "players": 2,
        "dice": {"one": {"color": "#fff", "enters": "any"}, "two": {"color": "#000", "enters": "any"}},
        "rounds": {"count": 8},
        "turn": {"steps": {"throw": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool"}}},
        "areas": {"top": row("#f00"), "low": row("#00f")},
    }
    return rules | changes


def with_low(**rules):
    return game(areas={"top": row("#f00"), "low": row("#00f", **rules)})


JACKPOT = with_low(score={"length": {"by_count": [0, 1, 2, 3, 4, 5, 6, 7, 100]}})
INTEREST = game(
    counters={"coin": {}},
    bonuses={"fee": {"scores": -3}},
    actions={"invest": {"per_turn": 1, "give": ["coin", "fee"]}},
    extras={"interest": {"points": "won(coin) * won(coin)"}},
)


@pytest.fixture(scope="module")
def jackpot():
    return simulate(JACKPOT, "greedy", games=GAMES, probe=True)


def test_a_probe_finds_a_prize_at_the_end_of_a_row(jackpot):
    best = jackpot.strategies[0]
    assert "fill all of low" in best.description.lower()
    assert best.gain.low < 100 - 8 * 161 / 36 < best.gain.high  # the higher of two dice shows 161 / 36
    assert jackpot.diagnosis[0].kind == "strategy"
    assert str(jackpot).startswith("Diagnosis\n- A strategy beats the bot by")


def test_a_probe_finds_an_action_that_pays_only_in_the_end():
    best = simulate(INTEREST, "greedy", games=GAMES, probe=True).strategies[0]
    assert best.gain.low <= 8 * 8 - 8 * 3 <= best.gain.high + 1
    assert best.points["interest"] == 64


def test_a_sound_game_is_told_how_hard_it_was_looked_at():
    study = simulate(game(), "greedy", games=GAMES, probe=True)
    (symptom,) = study.diagnosis
    assert symptom.kind == "none"
    assert f"{study.probe.strategies} other strategies in {study.probe.games:,} more games" in symptom.text
    assert all(strategy.gain.mean <= 0 for strategy in study.strategies)


def test_a_row_that_no_sheet_reached_is_listed_with_its_points(jackpot):
    (rule,) = jackpot.unreached
    assert rule.place.rule == "areas.low.score.length.by_count.8"
    assert "A count of 8 scores 100 points" in rule.worth
    assert rule.worth.startswith("The highest count that was reached, ")


def test_an_action_that_nobody_used_is_listed_with_what_it_gives():
    study = simulate(INTEREST, "greedy", games=GAMES)
    worth = {rule.description: rule.worth for rule in study.unreached}
    assert worth["The action invest was never used."] == (
        "It gives coin and fee. Its worth depends on the score 'interest'."
    )
    assert "Nobody uses the action invest." in [symptom.text for symptom in study.diagnosis]


def test_a_diagnosis_names_the_line_of_an_area_that_dominates(tmp_path):
    file = tmp_path / "rows.json"
    file.write_text(json.dumps(with_low(score={"sum": {"points": "5 * total"}}), indent=1))
    study = simulate(file, "greedy", games=GAMES)
    dominant, neglected = study.diagnosis
    assert dominant.text.startswith("Low dominates") and neglected.text.startswith("Top is hardly worth entering")
    assert '"5 * total"' in "".join(file.read_text().splitlines()[dominant.place.line - 1 :][:3])
    assert '<a href="#points">Points</a>' in study.to_html() and 'id="points"' in study.to_html()


def test_a_diagnosis_names_a_favored_seat_and_an_end_that_never_comes():
    unfair = game(extras={"host": {"if": "seat == 1", "points": 30}}, ends={"rich": "score > 500"})
    study = simulate(unfair, "greedy", players=2, games=GAMES)
    texts = {symptom.kind: symptom.text for symptom in study.diagnosis}
    assert texts["seat"].startswith("Seat 1 is favored")
    assert texts["end"] == "The end 'rich' never came in 40 games."


def test_a_verdict_is_not_trusted_while_a_changed_rule_went_unreached():
    base = with_low(score={"length": {"by_count": [0, 1, 2, 3, 4, 5, 6, 7, 8]}})
    change = compare(base, JACKPOT, "greedy", games=GAMES)
    assert change.trust.level == "low"
    assert "did not test every change: a count of 8 in the score 'length' of low" in change.trust.reason


def test_high_trust_is_kept_only_where_no_probe_beats_a_bot_and_all_changes_were_met(jackpot):
    high, sound = Trust("high", "Sure."), simulate(game(), "greedy", games=GAMES)
    assert earned(high, [], sound, sound) == high
    assert earned(high, [], sound, jackpot).level == "low"
    assert earned(high, [], jackpot, sound).level == "low"
    assert earned(high, ["a rule never acted"], sound, sound).level == "low"


def test_a_probe_gives_the_same_figures_on_any_number_of_workers(jackpot):
    with ThreadPoolExecutor(3) as executor:
        again = simulate(JACKPOT, "greedy", games=GAMES, probe=True, executor=executor)
    assert again.to_dict() == jackpot.to_dict()


def test_ctrl_c_in_a_probe_keeps_the_games_and_the_report(tmp_path):
    def stop_in_the_probe(stage, done, games):
        if "second look" in stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        simulate(JACKPOT, "greedy", games=GAMES, probe=True, progress=stop_in_the_probe, report=tmp_path / "r.html")
    result = stop.value.result
    assert result.games == GAMES and result.partial and not result.probe.is_complete
    assert "before its probe had ended" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_training_that_starts_from_a_find_keeps_it():
    found = simulate(INTEREST, "greedy", games=1, probe=True).strategies[0]
    bot = train(INTEREST, games=640, strategy=found)
    assert simulate(INTEREST, bot, games=20).extras["interest"].mean > 50


def test_training_refuses_a_find_for_other_rules(jackpot):
    with pytest.raises(BotError, match="found for other rules"):
        train(INTEREST, games=1, strategy=jackpot.strategies[0])
    with pytest.raises(BotError, match="not str"):
        train(INTEREST, games=1, strategy="fill all of low")


@pytest.mark.slow
def test_a_probe_leads_the_expert_to_a_full_row():
    counts = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 300]
    rules = {"name": "long-green", "extends": "pretty-clever", "examples": None}
    rules["areas"] = {"green": {"score": {"jackpot": {"by_count": counts}}}}
    study = simulate(load_ruleset(rules), games=30, probe=True)
    assert "green" in study.strategies[0].description
    assert study.strategies[0].gain.low > 20
