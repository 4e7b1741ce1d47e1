"""What a player is asked, and what it means to decline."""

from support import Scenes, pass_until

from clever_rules import Game
from clever_rules.table.questions import declining, is_dealt

CUBED = Scenes("clever-cubed")


def test_a_pass_declines_what_its_own_player_is_offered():
    game = CUBED.passive(extra_die=1)
    assert declining(game.ruleset, game.view(), 1) == "take no die"
    game.play("pass", 1)
    assert declining(game.ruleset, game.view(), 1) == "take no extra die"


def test_the_order_of_equal_faces_matters_only_in_the_solo_game_s_passive_roll():
    game = Game(CUBED.ruleset, manual_dice=True)
    assert not is_dealt(game.ruleset, game.view())
    pass_until(game, lambda game: game.dice_to_roll and game.view()["phase"] in ("solo_roll", "passive"))
    assert is_dealt(game.ruleset, game.view())
