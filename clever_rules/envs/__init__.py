"""Gymnasium and PettingZoo environments for any ruleset. Importing this registers `Clever-v0`."""

from ..extras import require

require("envs", "clever_rules.envs", "numpy", "gymnasium", "pettingzoo", "PIL", "resvg_py")

import gymnasium  # noqa: E402

from .aec import aec_env  # noqa: E402
from .solo import CleverEnv  # noqa: E402

__all__ = ["CleverEnv", "aec_env"]

gymnasium.register("Clever-v0", entry_point=f"{__name__}:{CleverEnv.__name__}")
