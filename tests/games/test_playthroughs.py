"""One whole game of each bundled ruleset, as text, so that a change to a rule shows as a readable diff.

After an intended change, write the files again with `PYTHONPATH=tests python tests/games/test_playthroughs.py`, and
read the diff before you commit it.
"""

from hashlib import sha256
from itertools import groupby
from pathlib import Path

import pytest
from support import BUNDLED

from clever_rules import Game

FOLDER = Path(__file__).parent / "playthroughs"


def choice(game, player):
    """The move that scores most at once. It does not depend on the order in which moves are listed."""

    def worth(move):
        after = game.copy(manual_dice=True)
        events = after.play(move, player)
        bonuses = sum(event.kind == "won" for event in events)
        swept = sum(event.place == "platter" for event in events)
        gain = after.score(player).total + 5 * bonuses - 2 * swept + 10 * (move.kind == "entry") - len(move.using)
        return gain, sha256(f"{len(game.history)} {move}".encode()).digest()

    return max(game.legal_moves(player), key=worth)


def playthrough(name):
    game = Game(name, players=2, seed=1)
    lines = [f"{name}, 2 players, seed 1", *map(str, game.history)]
    while not game.is_over:
        player = game.waiting_for[0]
        lines.append(f"\nplayer {player} may play")
        for _, alike in groupby(sorted(game.legal_moves(player), key=str), lambda move: move.source):
            lines.append("    " + " | ".join(map(str, alike)))
        move = choice(game, player)
        lines += [f"> {move}", *(f"  {event}" for event in game.play(move, player))]
        lines.append(f"  score {game.score(player).total}")
    for player in range(game.players):
        score = game.score(player)
        parts = ", ".join(f"{part} {points}" for part, points in (score.areas | score.extras).items())
        lines.append(f"\nplayer {player}: {parts}, total {score.total}")
    return "\n".join([*lines, f"\nwinners: {list(game.winners)}\n"])


@pytest.mark.parametrize("name", BUNDLED)
def test_the_committed_playthrough_is_what_the_rules_give(name):
    assert playthrough(name).splitlines() == (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for bundled in BUNDLED:
        (FOLDER / f"{bundled}.txt").write_text(playthrough(bundled), encoding="utf-8", newline="\n")
