"""Gives every side of a comparison the same training, and keeps the bots for the next study."""

import os
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import blake2b
from pathlib import Path

from ..bots import Bot, BotError, TrainedBot, load_bot, train
from ..bots.compatibility import fingerprint
from ..bots.trained import require_numpy
from ..errors import SetupError
from ..language.ruleset import Ruleset
from .lineups import Bots, Lineup, line_up, numbered_apart, sources_of
from .study import Study, checked_count

Side = tuple[Ruleset, Bots]


@dataclass(frozen=True)
class Training:
    """How many `games` each bot learns from, and the `folder` in which it is kept, if any."""

    games: int
    folder: Path | None

    @classmethod
    def checked(cls, games: int, folder: str | os.PathLike[str] | None) -> "Training":
        """The training that a caller asked for with `train_games` and `keep_bots`. Raises `SetupError`."""
        if not isinstance(folder, str | os.PathLike | None):
            raise SetupError(f"keep_bots is a folder's path, not {folder!r}")
        return cls(checked_count("train_games", games, least=0), None if folder is None else Path(folder))

    def line_up(self, sides: Sequence[Side], players: int | None) -> list[Lineup]:
        """The sides before training. If no expert fits one of them, all start from nothing, so that none is ahead."""
        if not self.games:
            return _line_up_all(sides, players)
        if _asks_only_for_experts(sides):
            require_numpy("Training")
            if not all(_has_expert(ruleset) for ruleset, _bots in sides):
                return _line_up_new_bots(sides, players)
        lineups = _line_up_all(sides, players)
        if not all(lineup.trained_bots for lineup in lineups):
            raise BotError("further training needs expert or a bot file on both sides; other bots cannot learn")
        return lineups

    def run(self, lineups: Sequence[Lineup], study: Study) -> tuple[list[Lineup], list[str]]:
        """The lineups after each bot that can has learned its side's rules, and the files that hold those bots."""
        if not self.games:
            return list(lineups), []
        with ExitStack() as stack:

            @cache
            def executor() -> Executor | None:
                """Workers start when they are first needed, so none do if all the bots were kept."""
                return stack.enter_context(study.workers())

            trainer = _Trainer(self.games, self._usable_folder(), study, executor)
            trained = [trainer.trained_lineup(lineup) for lineup in lineups]
            return trained, trainer.files

    def _usable_folder(self) -> Path | None:
        """The folder, which is made if need be. One that cannot be written to costs only a warning."""
        if self.folder is None:
            return None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not os.access(self.folder, os.W_OK):
                raise PermissionError(0, "it cannot be written to")
        except OSError as error:
            warnings.warn(f"the trained bots will not be kept in {self.folder}: {error.strerror}", stacklevel=1)
            return None
        return self.folder


@dataclass
class _Trainer:
    """Trains each bot of one study once, unless it is in the folder already."""

    games: int
    folder: Path | None
    study: Study
    executor: Callable[[], Executor | None]
    bots_by_key: dict[str, Bot] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)

    def trained_lineup(self, lineup: Lineup) -> Lineup:
        bots = list(lineup.bots)
        descriptions = list(lineup.descriptions)
        for index, (name, bot) in enumerate(zip(lineup.names, lineup.bots, strict=True)):
            start = bot if isinstance(bot, TrainedBot) else None
            if start is None and not lineup.is_new:
                continue  # this bot cannot learn
            key = self._key(lineup, start)
            if key not in self.bots_by_key:
                self.bots_by_key[key] = self._load_or_train(lineup, name, start, key)
            bots[index] = load_bot(self.bots_by_key[key], lineup.ruleset, players=lineup.players)
            games = f"{self.games:,} more games" if start else f"{self.games:,} games"
            descriptions[index] = f"{name}, after {games} of training on these rules"
        return replace(lineup, bots=tuple(bots), descriptions=tuple(descriptions))

    def _key(self, lineup: Lineup, start: TrainedBot | None) -> str:
        """A hash of all that a training run's result depends on. It is part of the kept file's name."""
        start_checksum = start._file.checksum if start else None
        parts = (fingerprint(lineup.ruleset), lineup.players, self.games, self.study.seed, start_checksum)
        return blake2b(repr(parts).encode(), digest_size=6).hexdigest()

    def _load_or_train(self, lineup: Lineup, name: str, start: TrainedBot | None, key: str) -> Bot:
        if self.folder is None:
            return self._train(lineup, name, start, out=None)
        path = _kept_path(self.folder, lineup.ruleset, key)
        self.files.append(str(path))
        if not path.exists():
            return self._train(lineup, name, start, out=path)
        try:
            return load_bot(path, lineup.ruleset, players=lineup.players)
        except BotError as error:
            raise BotError(f"{error}. Delete it to train anew") from None

    def _train(self, lineup: Lineup, name: str, start: TrainedBot | None, out: Path | None) -> Bot:
        stage = f"Training {name} on {lineup.ruleset.name}"
        return train(
            lineup.ruleset,
            games=self.games,
            players=lineup.players,
            seed=self.study.seed,
            start=start,
            out=out,
            executor=self.executor(),
            progress=lambda now: self.study.report_progress(stage, now.games, self.games),
        )


def _line_up_all(sides: Sequence[Side], players: int | None) -> list[Lineup]:
    """A lineup for each side. All have as many players as the first."""
    lineups = []
    for ruleset, bots in sides:
        lineup = line_up(ruleset, bots, players)
        players = lineup.players
        lineups.append(lineup)
    return lineups


def _line_up_new_bots(sides: Sequence[Side], players: int | None) -> list[Lineup]:
    """Lineups of bots that are still to be trained from nothing. Random bots hold their seats until then."""
    stand_ins = [(ruleset, ["random"] * len(sources_of(bots))) for ruleset, bots in sides]
    return [
        replace(lineup, names=numbered_apart(["new bot"] * len(lineup.bots)), is_new=True)
        for lineup in _line_up_all(stand_ins, players)
    ]


def _asks_only_for_experts(sides: Sequence[Side]) -> bool:
    return all(source == "expert" for _ruleset, bots in sides for source in sources_of(bots))


def _has_expert(ruleset: Ruleset) -> bool:
    try:
        load_bot("expert", ruleset)
    except BotError:
        return False
    return True


def _kept_path(folder: Path, ruleset: Ruleset, key: str) -> Path:
    """Where a bot is kept. It, or its unfinished run, is found by its key even after the ruleset was renamed."""
    ending = f"-{key}.bot"
    found = sorted(folder.glob(f"*{ending}*"))
    stem = found[0].name.rpartition(ending)[0] if found else ruleset.name
    return folder / f"{stem}{ending}"
