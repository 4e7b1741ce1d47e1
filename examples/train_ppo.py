"""Train sb3-contrib's MaskablePPO on the Gymnasium environment, and watch its score rise.

Needs the `envs` extra and `pip install sb3-contrib`. Usage: python examples/train_ppo.py [STEPS]
"""

import sys

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

STAGES = 4


def make_env():
    return gymnasium.make("clever_rules.envs:Clever-v0", ruleset="pretty-clever")


def mean_score(model):
    """The mean over games that the training never sees."""
    test_envs = make_vec_env(make_env, n_envs=20, seed=1_000_000)
    mean, _deviation = evaluate_policy(model, test_envs, n_eval_episodes=200)
    return mean


steps = int(sys.argv[1]) if len(sys.argv) > 1 else 400_000
envs = VecNormalize(make_vec_env(make_env, n_envs=32, seed=0), norm_obs=False, gamma=1.0)
model = MaskablePPO("MlpPolicy", envs, gamma=1.0, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=0)
print(f"untrained: {mean_score(model):.0f} points")
for _ in range(STAGES):
    model.learn(steps // STAGES, reset_num_timesteps=False)
    print(f"after {model.num_timesteps:,} steps: {mean_score(model):.0f} points")
