"""How the engine was built."""

IS_COMPILED = False
