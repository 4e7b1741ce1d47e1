"""What a player can look up during a game: what to type, and the rules."""

from typing import NamedTuple

from rich.text import Text

from ...engine.game import Game
from ...errors import CleverError
from ...language.definition import Definition
from ...language.faults import clip, suggest
from ...language.ruleset import definition_of
from ...render.text.lines import bold, dim, flowed, line, padded, wrapped
from ...render.text.look import Look, look_of
from ...wording.bonuses import bonus_use
from ...wording.ending import ending
from ...wording.score_terms import score_rules
from ...wording.statements import Chapter
from ...wording.summaries import action_summary, area_summary
from ...wording.turn import turn_chapters

_MARGIN = 18  # where the explanation of a command starts
_COMMANDS = {
    "2, or a name": "choose from the menu; the start of a name will do, or several answers in a row",
    "Enter, back": "go back one step of a choice; where a menu has one answer, Enter takes it",
    "a whole move": "in the menus' words: the die, the area, and the cell by its number, its row or its name",
    "as 4, keep 3 3": "a die as another number; a reroll by the dice that stay, where the game has those",
    "DICE CELL CELL": "the dice and all cells of an entry in one line, where an entry marks several",
    "hint [BOT]": "the best moves, by the final score that the expert or a bot file expects",
    "undo, u": "take back the last move or typed roll, and any moves of bots since",
    "correct [N]": "on a pad: list your moves, or remove move N; add what is right to change it instead",
    "rules [NAME]": "the course of a turn (active, passive, solo, end), or how an area, action or bonus works",
    "more, m": "the rest of the sheet and its notes, in a window too short for all; or Enter",
    "menu": "the whole menu, where the window shows only some of it",
    "sheet [N]": "the whole sheet of a player, by number or name, or else of the next player",
    "score, log": "the score table; every roll and move so far",
    "review [BOT]": "luck, skill and the costliest moves, by the expert or a bot file; review N shows move N",
    "save [FILE]": "save now, and after every move from now on",
    "quit, q": "save and leave, as Ctrl-C does",
}
_MARKS = (
    "X crossed",
    "(3) circled",
    "- skipped",
    "×2 multiplier",
    "≥3 minimum",
    "(●) an action to spend",
    "x spent",
    "▸ on offer",
)
_MARKS_OF_RACES = ("5/3 for the first player, and for later ones", "-/3 another was first", "(5) won")
_ON_SCORING = "Where an area says 'scoring: rules NAME', type rules NAME for the points that the sheet cannot show."
_ON_ICONS = "Each is won by filling the cell above it, two beside it, or its line."


def help_lines(look: Look, width: int) -> list[Text]:
    """The commands, and a key to the sheet's marks and icons."""
    lines = [bold("What to type")]
    for command, explanation in _COMMANDS.items():
        first, *rest = wrapped(Text(explanation), width - _MARGIN)
        lines.append(line(padded(bold(f"  {command}"), _MARGIN), first))
        lines += [line(" " * _MARGIN, text) for text in rest]
    has_races = any(reward["race"] for area in look.areas.values() for reward in area["rewards"])
    marks = (*_MARKS, *_MARKS_OF_RACES) if has_races else _MARKS
    lines += [Text(), bold("On the sheet"), *flowed(map(Text, marks), width, "   "), Text(_ON_SCORING)]
    if gifts := [name for name in look.gifts if not look.is_award(name)]:
        lines += [Text(), line(bold("Icons"), dim(f"  {_ON_ICONS}"))]
        lines += flowed(map(look.gift, gifts), width, "   ")
    return lines


class _Topic(NamedTuple):
    """An area, action or bonus, with its rules. It can be asked for by its `name` or its `title`."""

    name: str
    title: str
    heading: Text
    sentences: list[str]


def rules_lines(game: Game, asked: str) -> list[Text]:
    """The rules of the areas, actions, bonuses or part of a turn that a name stands for, or else those of a turn."""
    look = look_of(game.ruleset)
    definition = definition_of(game.ruleset)
    chapters = turn_chapters(definition)
    chapters["end"] = ending(definition)
    topics = _topics(look, definition)
    all_names = [*dict.fromkeys(topic.title.lower() for topic in topics), *chapters]

    lines = []
    if not asked:
        for name in ("active", "solo" if game.players == 1 else "passive"):
            if name in chapters:
                lines += _chapter_lines(chapters[name])
        return [*lines, dim(f"For more, type rules and a name: {', '.join(all_names)}")]

    wanted = _as_name(asked)
    found = [topic for topic in topics if wanted in (topic.name, _as_name(topic.title))]
    if not found and wanted in chapters:
        return _chapter_lines(chapters[wanted])
    if not found:
        found = [topic for topic in topics if _as_name(topic.title).startswith(wanted) or topic.name.startswith(wanted)]
    if not found:
        raise CleverError(f"there is no area, action or bonus named '{clip(asked)}'{suggest(asked.lower(), all_names)}")
    for topic in found:
        lines += _bulleted(topic.heading, topic.sentences)
    return lines


def _as_name(title: str) -> str:
    return "_".join(title.lower().split())


def _topics(look: Look, definition: Definition) -> list[_Topic]:
    topics = []
    for name, area in look.areas.items():
        topics.append(_Topic(name, area["title"], look.area(name), _area_rules(definition, name)))
    for name, gift in look.gifts.items():
        sentences = action_summary(definition, name) if name in look.actions else [bonus_use(definition, name)]
        topics.append(_Topic(name, gift["title"], look.gift(name), sentences))
    return topics


def _area_rules(definition: Definition, name: str) -> list[str]:
    """An area's summary, with its scoring in full, since the sheet cannot show every term."""
    scoring = score_rules(definition, name)
    scoring_in_short = {statement.brief for statement in scoring}
    other_rules = [sentence for sentence in area_summary(definition, name) if sentence not in scoring_in_short]
    return other_rules + [statement.plain for statement in scoring]


def _chapter_lines(chapter: Chapter) -> list[Text]:
    """A chapter of the rulebook, without the rows of its tables."""
    return _bulleted(bold(chapter.title), [statement.plain for statement in chapter.statements() if not statement.row])


def _bulleted(heading: Text, sentences: list[str]) -> list[Text]:
    return [heading, *(Text(f"  - {' '.join(sentence.split())}") for sentence in sentences)]
