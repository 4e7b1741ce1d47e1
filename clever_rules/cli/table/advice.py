"""What a player can look up during a game: help, the rules and hints."""

from ...bots import BotError, load_bot, rank_moves
from ...engine.game import Game
from ...errors import CleverError
from ...extras import MissingExtra
from ...language.definition import Definition
from ...language.faults import clip, suggest
from ...language.ruleset import definition_of
from ...language.sentences import action_summary, area_summary, course
from ...language.sentences.bonuses import bonus_use
from ...language.sentences.scores import score_rules
from ...language.sentences.statements import Chapter
from ...render.text.look import Look, look_of
from ...render.text.spans import Line, Span, bold, dim, flowed
from .menu import Decision, Menu, numbered
from .screen import lines_of

_HINTS = 5
_COMMANDS = {
    "2, or a name": "choose from the menu; the start of a name will do, or several answers in a row",
    "Enter, back": "go back one step of a choice; where a menu has one answer, Enter takes it",
    "a whole move": "SOURCE [as N] in AREA CELL [for OPTION] [using ACTION ...], or ACTION [DIE]",
    "hint [BOT]": "the best moves, by the final score that the expert or a bot file expects",
    "undo, u": "take back the last move or typed roll, and any moves of bots since",
    "rules [NAME]": "the course of a turn (active, passive, solo), or how an area, action or bonus works",
    "sheet [N]": "the sheet of player N, or else of the next player",
    "score, log": "the score table; every roll and move so far",
    "save [FILE]": "save now, and after every move from now on",
    "quit, q": "save and leave, as Ctrl-C does",
}
_MARKS = "X crossed|(3) circled|- skipped|×2 multiplier|≥3 minimum|(●) an action to spend|x spent|▸ on offer"
_MORE = "Where an area says 'scoring: rules NAME', type rules NAME for the points that the sheet cannot show."


def help_lines(look: Look, width: int) -> list[Line]:
    lines = [[bold("What to type")], *([bold(f"  {name:<14}"), Span(text)] for name, text in _COMMANDS.items())]
    lines += [[], [bold("On the sheet")], *flowed(([Span(mark)] for mark in _MARKS.split("|")), width, "   ")]
    lines += [
        [Span(_MORE)],
        [],
        [bold("Icons"), dim("  Each is won by filling the cell above it, the two beside it, or its line.")],
    ]
    return lines + flowed(map(look.gift, look.gifts), width, "   ")


def rules_lines(game: Game, asked: str) -> list[Line]:
    """The rules of the areas, actions, bonuses or part of a turn that a name stands for, or else those of a turn."""
    look, definition = look_of(game.ruleset), definition_of(game.ruleset)
    turn = {
        "active": course.active_turn(definition),
        "passive": course.passive_turn(definition.rules),
        "solo": course.solo(definition.rules),
    }
    names = [*look.areas, *look.gifts, *turn]
    if not asked:
        lines = [*_chapter(turn["active"]), *_chapter(turn["solo" if game.players == 1 else "passive"])]
        return [*lines, [dim(f"For more, type rules and a name: {', '.join(names)}")]]
    sections = [(name, part, [look.area(name)], _area_rules(definition, name)) for name, part in look.areas.items()]
    for name, part in look.gifts.items():
        said = action_summary(definition, name) if name in look.actions else [bonus_use(definition, name)]
        sections.append((name, part, look.gift(name), said))
    wanted = "_".join(asked.lower().split())
    fitting = [found for found in sections if wanted in (found[0], "_".join(found[1]["title"].lower().split()))]
    if wanted in turn and not fitting:
        return _chapter(turn[wanted])
    fitting = fitting or [found for found in sections if found[0].startswith(wanted)]
    if not fitting:
        raise CleverError(f"there is no area, action or bonus named '{clip(asked)}'{suggest(wanted, names)}")
    return [line for _, _, title, said in fitting for line in _section(title, said)]


def _area_rules(definition: Definition, name: str) -> list[str]:
    """An area's summary, with its scoring in full, since the sheet cannot show every term."""
    scoring = score_rules(definition, name)
    in_short = {said.brief for said in scoring}
    return [brief for brief in area_summary(definition, name) if brief not in in_short] + [s.plain for s in scoring]


def _chapter(chapter: Chapter) -> list[Line]:
    return _section([bold(chapter.title)], [said.plain for said in chapter.statements() if not said.row])


def _section(title: Line, sentences: list[str]) -> list[Line]:
    return [title, *([Span(f"  - {' '.join(sentence.split())}")] for sentence in sentences)]


def hint_menu(game: Game, decision: Decision, adviser: str) -> tuple[Menu, list[Line]]:
    """The best moves as a menu, and remarks on who ranked them. Without an `adviser`, the best one at hand does."""
    try:
        bot = load_bot(adviser or "expert", game.ruleset, players=game.players)
        remarks = [[dim(f"This hint is by {bot.description}.")]]
    except (BotError, MissingExtra) as error:
        if adviser:
            raise CleverError(str(error)) from None
        bot, adviser = load_bot("greedy", game.ruleset, players=game.players), "greedy"
        remarks = lines_of(f"This hint is by greedy, which does not look ahead: {error}")
    meaning, decimals = ("your score right after it", 0) if adviser == "greedy" else ("the final score to expect", 1)
    items = []
    for move, score in rank_moves(game, decision.player, bot)[:_HINTS]:
        item = decision.whole_item(move)
        items.append(item._replace(label=[bold(f"{score:5.{decimals}f}  "), *item.label]))
    return numbered([Span(f"The best moves, each with {meaning}.")], items), remarks
