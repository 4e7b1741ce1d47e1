"""Gymnasium and PettingZoo environments for any ruleset. Importing this registers `Clever-v0`."""

from ..extras import require

require("envs", "clever_rules.envs", "numpy", "gymnasium", "pettingzoo", "PIL", "resvg_py")

import gymnasium  # noqa: E402

from .aec import aec_env  # noqa: E402
from .async_vector import CleverAsyncVectorEnv  # noqa: E402
from .observing import observe  # noqa: E402
from .solo import CleverEnv  # noqa: E402
from .vector import CleverVectorEnv  # noqa: E402

__all__ = ["CleverAsyncVectorEnv", "CleverEnv", "CleverVectorEnv", "aec_env", "observe"]

# The tests run the checker, and a game is always in progress, so neither wrapper would earn its cost in each step.
gymnasium.register("Clever-v0", f"{__name__}:{CleverEnv.__name__}", order_enforce=False, disable_env_checker=True)
