"""Host a game for three players who answer in any order, with stale moves, undo and saves."""

import random

from clever_rules import Game, IllegalMove


def ask(game, player):
    """What a server would send to one player's screen."""
    return {"decision": game.decision_id(player), "moves": [str(move) for move in game.legal_moves(player)]}


def receive(game, player, decision, move):
    """Apply an answer, and return the lines to show. `expect` turns away one that comes late or twice."""
    try:
        return [str(event) for event in game.play(move, player, expect=decision)]
    except IllegalMove as error:
        return [f"refused ({error.code}): {error}"]


game = Game("clever-cubed", players=3, seed=1)
rng = random.Random(1)
while len(game.waiting_for) < 2:  # play up to the first passive picks
    game.play(rng.choice(game.legal_moves()))

last = game.waiting_for[-1]
question = ask(game, last)
answer = question["moves"][0]
print(f"Player {last} answers first, with '{answer}':", receive(game, last, question["decision"], answer))
print("The same message arrives again:", receive(game, last, question["decision"], answer))

game.undo(last)  # only this player's move, and only while the dice lie as they did
print("After an undo the same question is open again:", ask(game, last) == question)

game = Game.from_json(game.to_json())  # the server restarts; send players `view()`, which never holds the seed
while not game.is_over:
    player = rng.choice(game.waiting_for)
    question = ask(game, player)
    receive(game, player, question["decision"], rng.choice(question["moves"]))
print("Scores:", [game.score(player).total for player in range(game.players)], "Winners:", game.winners)
