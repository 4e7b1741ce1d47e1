"""What the answers of a menu say."""

import pytest
from small_game import rolled, small
from support import Scenes

from clever_rules.cli.table.decision import Decision
from clever_rules.cli.table.menu_texts import MenuTexts
from clever_rules.table import Choice


def texts_of(game):
    return MenuTexts(game, 0, Choice(game, 0))


def test_the_gains_of_a_move_are_the_players_own():
    game = Scenes("clever-cubed").active("pink 4", pink=[1])
    (move,) = (move for move in game.legal_moves() if move.source == "pink" and move.option == "bonus")
    assert texts_of(game).gains([move]).plain == "↻ +2"


@pytest.mark.parametrize(
    ("cells", "in_one_row"), [(["r1c1"], False), (["r1c1", "r1c2"], True), (["r1c1", "r2c1"], False)]
)
def test_it_takes_two_cells_to_be_in_one_row(cells, in_one_row):
    game = rolled(small())
    moves = [move for move in game.legal_moves() if move.source == "a" and move.cell in cells]
    assert texts_of(game).are_in_one_row(moves) is in_one_row


@pytest.mark.parametrize(("columns", "answers"), [(4, 8), (5, 2)])
def test_up_to_eight_moves_of_several_dice_are_listed_in_full(columns, answers):
    game = rolled(small(f"dice: {{c: null}}\nareas: {{pad: {{rows: 1, columns: {columns}}}}}"))
    decision = Decision(game, 0)
    assert len(decision.menu_for(decision.choice.narrow(area="pad")).items) == answers
