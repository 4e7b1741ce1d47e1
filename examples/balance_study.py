"""Change a rule and measure the effect: do higher dice on the platter make the game richer?"""

from clever_rules.lab import compare

variant = {"name": "high-platter", "extends": "clever-cubed", "turn": {"to_platter": "other.face > die.face"}}

if __name__ == "__main__":
    # `greedy` is quick, and plays both sides alike. For a real study, use `expert` with `train_games`.
    result = compare("clever-cubed", variant, bot="greedy", games=200, seed=1, report="balance.html")
    print(*result.statement, sep="\n")
    print("The full report is in balance.html")
