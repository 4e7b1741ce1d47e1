"""Keep score for dice that are rolled on a real table."""

from clever_rules import Game, IllegalMove

game = Game("pretty-clever", manual_dice=True)

# What the player reports, in order: a roll or a move.
reports = [
    {"white": 4, "yellow": 2, "blue": 5, "green": 4, "orange": 6, "purple": 3},
    "purple in purple c1",
    {"white": 3, "blue": 1, "green": 2, "orange": 5},
    "white in purple c2",  # a slip: purple must rise
    "white in blue r1c4",
    {"orange": 3},
    "orange in orange c1",
]
for report in reports:
    try:
        events = game.roll(report) if game.dice_to_roll else game.play(report)
        print(*events, sep="; ")
    except IllegalMove as error:
        print("No:", error)

print("Score so far:", game.score(0).areas)
print("Roll next:", ", ".join(game.dice_to_roll))
