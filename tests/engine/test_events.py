"""What `play` and `roll` tell, and what `history` keeps."""

import pickle
from dataclasses import asdict

from support import Scenes, pass_until, played, roll

from clever_rules import Event, Game, Move, Step

cubed = Scenes("clever-cubed")


def only(kind, events):
    return [{k: v for k, v in asdict(e).items() if v is not None and k != "kind"} for e in events if e.kind == kind]


def test_a_pick_tells_what_was_spent_moved_marked_and_won():
    events = cubed.active("brown 2, pink 1", rest=6, brown="c4", any_number=5, reroll=6).play("brown in brown c5")
    assert list(events) == [
        Event(kind="moved", name="brown", place="field", number=1),
        Event(kind="moved", name="pink", place="platter"),
        Event(kind="marked", player=0, name="brown", area="brown", cells=("c5",), mark="cross"),
        Event(kind="won", player=0, name="reroll", cause="reward", area="brown", by="c4 c5"),
        Event(kind="won", player=0, name="fox", cause="last_space", by="reroll"),
    ]
    assert list(map(str, events)) == [
        "brown goes to die field 1",
        "pink goes to the platter",
        "crossed brown c5",
        "won reroll for brown c4 c5",
        "won fox for filling the reroll row",
    ]


def test_each_action_spent_is_told():
    events = cubed.extra(any_number=1).play("pink as 3 in pink c1 using extra_die any_number")
    assert only("spent", events) == [{"player": 0, "name": "extra_die"}, {"player": 0, "name": "any_number"}]
    assert list(map(str, cubed.active(reroll=1).play("reroll"))) == ["spent reroll"]


def test_a_mark_is_a_number_a_cross_or_a_circle_and_covers_a_whole_region():
    assert only("marked", cubed.active("pink 5").play("pink in pink c1"))[0]["mark"] == 3
    assert only("marked", Scenes("twice-as-clever").active().play("yellow in yellow r2c1"))[0]["mark"] == "circle"
    region = only("marked", Scenes("clever-4ever").active("gray 4").play("gray in gray r2c1"))
    assert region[0]["cells"] == ("r2c1", "r3c1", "r3c2", "r4c1")


def test_a_loss_gives_its_reason():
    def losses(game, move):
        return [(event.reason, str(event)) for event in game.play(move) if event.kind == "lost"]

    assert losses(cubed.active(pink=[1]), "pink in pink c2 for points") == [("forfeited", "missed reroll for pink c2")]
    assert losses(cubed.active(pink=[1], reroll=7), "pink in pink c2 for bonus") == [
        ("row_full", "lost reroll for pink c2: its row is full")
    ]
    assert losses(cubed.active(pink=[1] * 6, brown="c12"), "pink in pink c7 for bonus") == [
        ("no_entry", "lost brown_bonus: it fits nowhere")
    ]
    match = {"source": "turquoise_match", "number": 2}
    assert losses(cubed.pending(match), "skip turquoise_match") == [("skipped", "skipped turquoise_match")]


def test_an_effect_names_its_area():
    events = cubed.active("white 1 on 1").play("turquoise in turquoise r5c1")
    assert only("won", events) == [{"player": 0, "name": "turquoise_match", "cause": "effect", "area": "turquoise"}]


def test_a_returned_die_moves_to_the_pool():
    game = Scenes("twice-as-clever").active("blue 1 on platter", phase="return", return_die=1)
    assert list(map(str, game.play("return_die blue"))) == ["spent return_die", "blue goes to the pool"]


def test_the_course_of_a_round_is_told_in_order():
    events = pass_until(Game("clever-cubed", 2, manual_dice=True), lambda game: game.view()["round"] == 2)
    turn = ["rolled"] * 3 + ["moved"] * 6 + ["served"]
    assert [event.kind for event in events] == [*turn, "turn", *turn, "round", "won", "won", "turn"]
    assert only("won", events) == [{"player": player, "name": "extra_die", "cause": "round"} for player in (0, 1)]


def test_the_last_move_tells_that_the_game_is_over():
    assert list(map(str, cubed.passive(players=1, round=6).play("pass"))) == ["the game is over"]


def test_a_roll_that_the_game_makes_is_told_with_the_move_before_it():
    game = Game("clever-cubed", seed=1)
    (rolled,) = game.play("pass")
    assert dict(rolled.roll) == {name: die["face"] for name, die in game.view()["dice"].items()}
    assert game.history[1:] == (Step(player=0, move=Move.parse("pass")), Step(roll=rolled.roll))


def test_history_keeps_a_roll_in_the_order_given():
    game = Game("clever-cubed", manual_dice=True)
    roll(game, pink=6, blue=5)
    game.play("pink in pink c1")
    assert list(map(str, game.history)) == [
        "roll pink 6, blue 5, white 1, yellow 1, turquoise 1, brown 1",
        "player 0: pink in pink c1",
    ]


def test_events_read_late_or_pickled_tell_the_same():
    game = Game("clever-cubed", 2, seed=1)
    at_once = tuple(game.copy().play(game.legal_moves()[0]))
    late = game.play(game.legal_moves()[0])
    game.undo()
    played(game)
    assert (tuple(late), len(late), late[-1], late[:1]) == (at_once, len(at_once), at_once[-1], at_once[:1])
    assert tuple(pickle.loads(pickle.dumps(late))) == at_once
