"""What a player can look up during a game: help, the rules and hints."""

from rich.text import Text

from ...engine.game import Game
from ...errors import CleverError
from ...language.definition import Definition
from ...language.faults import clip, suggest
from ...language.ruleset import definition_of
from ...language.sentences import action_summary, area_summary
from ...language.sentences.bonuses import bonus_use
from ...language.sentences.ending import ending
from ...language.sentences.scores import score_rules
from ...language.sentences.statements import Chapter
from ...language.sentences.turn import turn_chapters
from ...render.text.lines import bold, dim, flowed, line, padded, wrapped
from ...render.text.look import Look, look_of
from ...table.hints import hints
from .decision import Decision
from .menu import Menu, numbered
from .screen import lines_of

_MARGIN = 16
_COMMANDS = {
    "2, or a name": "choose from the menu; the start of a name will do, or several answers in a row",
    "Enter, back": "go back one step of a choice; where a menu has one answer, Enter takes it",
    "a whole move": "SOURCE [as N] in AREA CELL [for OPTION] [using ACTION ...], or ACTION [DIE ...]",
    "hint [BOT]": "the best moves, by the final score that the expert or a bot file expects",
    "undo, u": "take back the last move or typed roll, and any moves of bots since",
    "rules [NAME]": "the course of a turn (active, passive, solo, end), or how an area, action or bonus works",
    "more, m": "the next part of the sheet, in a window too short for all; or Enter",
    "menu": "the whole menu, where the window shows only some of it",
    "sheet [N]": "the whole sheet of player N, or else of the next player",
    "score, log": "the score table; every roll and move so far",
    "save [FILE]": "save now, and after every move from now on",
    "quit, q": "save and leave, as Ctrl-C does",
}
_MARKS = "X crossed|(3) circled|- skipped|×2 multiplier|≥3 minimum|(●) an action to spend|x spent|▸ on offer"
_MORE = "Where an area says 'scoring: rules NAME', type rules NAME for the points that the sheet cannot show."


def help_lines(look: Look, width: int) -> list[Text]:
    lines = [bold("What to type")]
    for name, text in _COMMANDS.items():
        first, *rest = wrapped(Text(text), width - _MARGIN)
        lines += [line(padded(bold(f"  {name}"), _MARGIN), first), *(line(" " * _MARGIN, more) for more in rest)]
    lines += [Text(), bold("On the sheet"), *flowed(map(Text, _MARKS.split("|")), width, "   "), Text(_MORE)]
    if look.gifts:
        lines += [
            Text(),
            line(bold("Icons"), dim("  Each is won by filling the cell above it, two beside it, or its line.")),
        ]
    return lines + flowed(map(look.gift, look.gifts), width, "   ")


def rules_lines(game: Game, asked: str) -> list[Text]:
    """The rules of the areas, actions, bonuses or part of a turn that a name stands for, or else those of a turn."""
    look, definition = look_of(game.ruleset), definition_of(game.ruleset)
    turn = turn_chapters(definition)
    turn["end"] = ending(definition)
    names = [*look.areas, *look.gifts, *turn]
    if not asked:
        parts = [turn[part] for part in ("active", "solo" if game.players == 1 else "passive") if part in turn]
        lines = [text for chapter in parts for text in _chapter(chapter)]
        return [*lines, dim(f"For more, type rules and a name: {', '.join(names)}")]
    sections = [
        (name, part["title"], look.area(name), _area_rules(definition, name)) for name, part in look.areas.items()
    ]
    for name, gift in look.gifts.items():
        said = action_summary(definition, name) if name in look.actions else [bonus_use(definition, name)]
        sections.append((name, gift["title"], look.gift(name), said))
    wanted = "_".join(asked.lower().split())
    fitting = [found for found in sections if wanted in (found[0], "_".join(found[1].lower().split()))]
    if wanted in turn and not fitting:
        return _chapter(turn[wanted])
    fitting = fitting or [found for found in sections if found[0].startswith(wanted)]
    if not fitting:
        raise CleverError(f"there is no area, action or bonus named '{clip(asked)}'{suggest(wanted, names)}")
    return [text for _, _, title, said in fitting for text in _section(title, said)]


def _area_rules(definition: Definition, name: str) -> list[str]:
    """An area's summary, with its scoring in full, since the sheet cannot show every term."""
    scoring = score_rules(definition, name)
    in_short = {said.brief for said in scoring}
    return [brief for brief in area_summary(definition, name) if brief not in in_short] + [s.plain for s in scoring]


def _chapter(chapter: Chapter) -> list[Text]:
    return _section(bold(chapter.title), [said.plain for said in chapter.statements() if not said.row])


def _section(title: Text, sentences: list[str]) -> list[Text]:
    return [title, *(Text(f"  - {' '.join(sentence.split())}") for sentence in sentences)]


def hint_menu(game: Game, decision: Decision, adviser: str) -> tuple[Menu, list[Text]]:
    """The best moves as a menu, and remarks on who ranked them. Without an `adviser`, the best one at hand does."""
    found = hints(game, decision.player, adviser)
    items = []
    for move, score in found.ranked:
        item = decision.whole_item(move)
        items.append(item._replace(label=line(bold(f"{score:4}  "), item.label)))
    menu = numbered(Text(f"The best moves, each with {found.meaning}."), items, decision.choice)
    return menu, [dim(text.plain) for text in lines_of(found.remark)]
