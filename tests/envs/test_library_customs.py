"""What users of Gymnasium and PettingZoo expect of any environment."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import render_test

from clever_rules import Game, SetupError
from clever_rules.envs import CleverEnv, aec_env

FONTS = Path("/usr/share/fonts/truetype/dejavu")
INK = """
from clever_rules import SetupError
from clever_rules.envs import CleverEnv
from clever_rules.render import notebook
env = CleverEnv(render_mode="rgb_array")
try:
    full, draw = env.render(), notebook.game_picture
    notebook.game_picture = lambda game: __import__("re").sub("<text.*?</text>", "", draw(game))
    print((env.render() != full).any(2).sum())
except SetupError as error:
    print(error)
"""


@pytest.mark.slow
def test_pettingzoo_accepts_every_render_mode():
    render_test(partial(aec_env, "pretty-clever"))


def test_a_human_sees_each_step_printed(capsys):
    env = CleverEnv("pretty-clever", render_mode="human")
    env.step(env.action_space.sample(env.reset(seed=1)[1]["action_mask"]))
    assert capsys.readouterr().out.lower().count("round 1 of 6") == 2


@pytest.mark.slow
@pytest.mark.skipif(not FONTS.is_dir(), reason="needs the DejaVu fonts")
@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "DejaVuSerif.ttf", None])
def test_pixels_have_text_with_any_font_and_an_error_with_none(tmp_path, font):
    if font:
        (tmp_path / font).write_bytes((FONTS / font).read_bytes())
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    settings = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    printed = subprocess.check_output([sys.executable, "-c", INK], env=settings, text=True)
    assert int(printed) > 10_000 if font else "needs a font" in printed


def test_a_masked_action_can_truncate_the_episode():
    env = CleverEnv(on_masked="truncate")
    mask = env.reset(seed=1)[1]["action_mask"]
    assert env.step(int(np.argmin(mask)))[1:4] == (0, False, True)
    table = aec_env("clever-cubed", on_masked="truncate")
    table.reset(seed=1)
    for _ in table.agent_iter(10):
        table.step(None if table.last()[3] else int(np.argmin(table.action_masks())))
    assert table.agents == []


@pytest.mark.parametrize("players", [1, 2])
def test_an_episode_starts_from_a_position(players):
    game = Game("clever-cubed", players, seed=3)
    for _ in range(12):
        game.play(game.legal_moves()[0])
    env = CleverEnv() if players == 1 else aec_env("clever-cubed")
    env.reset(seed=1, options={"position": game.view()})
    assert env.game.view() == game.view()


def test_points_that_a_position_starts_with_are_no_reward():
    env = CleverEnv("pretty-clever")
    _, info = env.reset(seed=1, options={"position": {"sheets": [{"areas": {"orange": {"c1": 6}}}]}})
    total, is_over = 0, False
    while not is_over:
        _, reward, is_over, _, info = env.step(int(np.argmax(info["action_mask"])))
        total += reward
    assert total == env.game.score(0).total - 6
    with pytest.raises(SetupError, match="is over"):
        env.reset(options={"position": env.game.view()})


def test_the_seed_of_an_unseeded_environment_gives_its_game_again():
    env, other = CleverEnv(), CleverEnv()
    for _ in range(3):
        env.reset()
        other.reset(seed=env.np_random_seed)
        assert other.game.to_json() == env.game.to_json()


def test_a_seed_settles_the_later_games_as_in_the_first_release():
    env, seeds = CleverEnv(), np.random.default_rng(5)
    env.reset(seed=5)
    for _ in range(2):
        env.reset()
        assert env.game.view() == Game("clever-cubed", seed=int(seeds.integers(2**53))).view()
