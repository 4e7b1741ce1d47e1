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
from ..bots.fitting import fingerprint
from ..bots.trained import require_numpy
from ..language.ruleset import Ruleset
from .lineups import Bots, Lineup, line_up, sources_of
from .study import Study

_NEW = "new bot"


@dataclass(frozen=True)
class Training:
    """How many `games` each bot learns from, and the `folder` in which it is kept, if any."""

    games: int
    folder: Path | None

    def line_up(self, sides: Sequence[tuple[Ruleset, Bots]], players: int | None) -> list[Lineup]:
        """The sides before training. If no expert fits one of them, all start from nothing, so that none is ahead."""
        if self.games and all(source == "expert" for _, bots in sides for source in sources_of(bots)):
            require_numpy("Training")
            if not all(_has_expert(ruleset) for ruleset, _ in sides):
                untrained = _line_up(
                    [(ruleset, ["random"] * len(sources_of(bots))) for ruleset, bots in sides], players
                )
                return [
                    replace(each, names=tuple(n.replace("random", _NEW) for n in each.names), is_new=True)
                    for each in untrained
                ]
        lineups = _line_up(sides, players)
        if self.games and not all(any(isinstance(bot, TrainedBot) for bot in each.bots) for each in lineups):
            raise BotError("further training needs expert or a bot file on both sides; other bots cannot learn")
        return lineups

    def run(self, lineups: Sequence[Lineup], study: Study) -> tuple[list[Lineup], list[str]]:
        """The lineups after each bot that can has learned its side's rules, and the files that hold those bots."""
        if not self.games:
            return list(lineups), []
        with ExitStack() as stack:
            workers = cache(lambda: stack.enter_context(study.workers()))  # none start if all the bots were kept
            trainer = _Trainer(self.games, self._usable_folder(), study, workers)
            return [trainer.trained(lineup) for lineup in lineups], trainer.files

    def _usable_folder(self) -> Path | None:
        try:
            if self.folder:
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
    workers: Callable[[], Executor | None]
    bots: dict[str, Bot] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)

    def trained(self, lineup: Lineup) -> Lineup:
        bots, descriptions = list(lineup.bots), list(lineup.descriptions)
        for index, (name, bot) in enumerate(zip(lineup.names, lineup.bots, strict=True)):
            start = bot if isinstance(bot, TrainedBot) else None
            if start or lineup.is_new:
                if (key := self._key(lineup, start)) not in self.bots:
                    self.bots[key] = self._learned(lineup, name, start, key)
                bots[index] = load_bot(self.bots[key], lineup.ruleset, players=lineup.players)
                more = "more " * bool(start)
                descriptions[index] = f"{name}, after {self.games:,} {more}games of training on these rules"
        return replace(lineup, bots=tuple(bots), descriptions=tuple(descriptions))

    def _key(self, lineup: Lineup, start: TrainedBot | None) -> str:
        """Stands for all that a training run's result depends on."""
        parts = fingerprint(lineup.ruleset), lineup.players, self.games, self.study.seed, start and start._file.checksum
        return blake2b(repr(parts).encode(), digest_size=6).hexdigest()

    def _learned(self, lineup: Lineup, name: str, start: TrainedBot | None, key: str) -> Bot:
        if path := self.folder and _path(self.folder, lineup.ruleset, key):
            self.files.append(str(path))
        if path and path.exists():
            try:
                return load_bot(path, lineup.ruleset, players=lineup.players)
            except BotError as error:
                raise BotError(f"{error}. Delete it to train anew") from None
        stage, report = f"Training {name} on {lineup.ruleset.name}", self.study.progress
        return train(
            lineup.ruleset,
            games=self.games,
            players=lineup.players,
            seed=self.study.seed,
            start=start,
            out=path,
            executor=self.workers(),
            progress=report and (lambda now: report(stage, now.games, self.games)),
        )


def _line_up(sides: Sequence[tuple[Ruleset, Bots]], players: int | None) -> list[Lineup]:
    first = line_up(*sides[0], players)
    return [first, *(line_up(ruleset, bots, first.players) for ruleset, bots in sides[1:])]


def _has_expert(ruleset: Ruleset) -> bool:
    try:
        load_bot("expert", ruleset)
    except BotError:
        return False
    return True


def _path(folder: Path, ruleset: Ruleset, key: str) -> Path:
    """A bot or an unfinished run is found by its key, so it outlasts a change of the ruleset's name."""
    found = min(folder.glob(f"*-{key}.bot*"), default=None)
    return folder / f"{found.name.rpartition(f'-{key}.bot')[0] if found else ruleset.name}-{key}.bot"
