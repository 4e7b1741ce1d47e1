"""Set a puzzle from a position, and solve it by trying every sequence of moves."""

from clever_rules import Game

# The last passive pick of a solo game, with an extra die in hand. What is the best finish?
position = {
    "round": 6,
    "phase": "passive",
    "dice": {
        "yellow": {"face": 1, "place": "platter"},
        "brown": {"face": 2, "place": "platter"},
        "white": {"face": 3, "place": "platter"},
        "turquoise": {"face": 4, "field": 1},
        "blue": {"face": 5, "field": 2},
        "pink": {"face": 6, "field": 3},
    },
    "sheets": [
        {
            "areas": {
                "yellow": "r1c3 r1c4 r2c1 r3c3",
                "turquoise": "r1c1..r1c3 r2c1 r2c2",
                "blue": {"c6": 6, "c5": 5, "c8": 8},
                "brown": "c1 c2 c3 c4",
                "pink": [3, 2, 10],
            },
            "actions": {"extra_die": 1},
            "bonuses": {"fox": 2},
        }
    ],
}


def best_finish(game):
    """The highest final score, and the moves that reach it."""
    if game.is_over:
        return game.score(0).total, []
    finishes = []
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        score, later_moves = best_finish(after)
        finishes.append((score, [str(move), *later_moves]))
    return max(finishes)


puzzle = Game.from_position("clever-cubed", position)
score, moves = best_finish(puzzle)
print(f"From {puzzle.score(0).total} points to {score}:", *moves, sep="\n  ")
