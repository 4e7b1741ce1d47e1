"""Why a move, a roll or a player is refused."""
