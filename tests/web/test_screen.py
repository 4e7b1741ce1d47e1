"""What a visitor is shown of a table."""

from contextlib import ExitStack

import pytest
from support import Scenes
from web_support import BOT, HERE, Guest, serving

from clever_rules import Game
from clever_rules.web.seating import Seat, Seating

CUBED = Scenes("clever-cubed")
ANN, BEN = HERE | {"name": "Ann"}, HERE | {"name": "Ben"}


@pytest.fixture
def host_of(tmp_path):
    """Gives the host of a table that holds a game in progress."""

    def host_of(game, *seats):
        seating = Seating.with_new_secrets([Seat(**seat) for seat in seats], origin=None)
        (tmp_path / "table.json").write_text(game.to_json())
        (tmp_path / "table.seats.json").write_text(seating.model_dump_json())
        return Guest(stack.enter_context(serving(tmp_path)), f"/table#{seating.host}")

    with ExitStack() as stack:
        yield host_of


def won_by_the_second_seat():
    """Pink scores the sum of its numbers, so this game ends 1 to 7."""
    position = {
        "players": 2,
        "round": 6,
        "active": 1,
        "phase": "passive",
        "dice": {die["name"]: {"face": 1, "place": "platter"} for die in CUBED.ruleset.layout()["dice"]},
        "sheets": [{"areas": {"pink": {"c1": 1}}}, {"areas": {"pink": {"c1": 3, "c2": 4}}}],
    }
    game = Game.from_position(CUBED.ruleset, position, manual_dice=True)
    game.play("pass")
    return game


@pytest.mark.parametrize(
    ("seats", "headline"), [((ANN, BEN), "Ben wins with 7 points"), ((BOT, HERE), "You win with 7 points")]
)
def test_the_headline_names_the_winner_with_the_winner_s_points(host_of, seats, headline):
    assert host_of(won_by_the_second_seat(), *seats).look()["result"]["headline"] == headline


def test_a_shared_screen_moves_for_the_seat_that_is_asked(host_of):
    screen = host_of(CUBED.passive(), ANN, BEN).look(player=0)
    assert (screen["player"], screen["sheet"]) == (1, 1)
    assert screen["prompt"]


def test_hints_are_for_the_decision_of_the_seat_that_asks(host_of):
    game = CUBED.passive(players=3)
    game.play("pass", 2)
    host = host_of(game, ANN, BEN, HERE)
    assert host.post("hints", player=1)["decision"] == host.look(player=1)["prompt"]["decision"]


def test_after_a_move_the_browser_gets_the_panels_that_changed_and_no_others(host_of):
    host = host_of(CUBED.active("pink 6"), HERE)
    known = {fragment["key"]: fragment["digest"] for fragment in host.look()["pieces"]}
    host.play("pink in pink c1")
    sent = {fragment["key"] for fragment in host.look(pieces=known)["pieces"] if "text" in fragment}
    assert "area:pink" in sent
    assert sent.isdisjoint({"things", "area:yellow"})
