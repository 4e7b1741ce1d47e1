"""Nothing that a player reads, in the terminal or in the browser, holds an internal name, notation or a coordinate.

`PLAYERS_WORDS=200 pytest tests/test_players_words.py` tries more generated rulesets.
"""

import json
import os
import random
import re
from collections import defaultdict
from itertools import product

import pytest
from generated_rulesets import generated
from support import BUNDLED, VARIANTS, Scenes, after, played, scene, step

from clever_rules import CleverError, Game, IllegalMove, load_ruleset
from clever_rules.bots import BotError, review
from clever_rules.cli.table.answers import read_answer
from clever_rules.cli.table.console import Screen
from clever_rules.cli.table.decision import Decision
from clever_rules.cli.table.display import Display
from clever_rules.cli.table.menu import Menu
from clever_rules.cli.table.review_page import costliest_moves, position_lines, review_page
from clever_rules.cli.table.score_table import score_lines
from clever_rules.render import sheet_svg, sheet_text
from clever_rules.table import Choice, Narrator, Story, parse
from clever_rules.table.hints import hints
from clever_rules.web.advice import hints_for, review_of
from clever_rules.web.messages import Look, Tap
from clever_rules.web.offer import Offer
from clever_rules.web.prompt import Prompt
from clever_rules.web.real_dice import roll_prompt
from clever_rules.web.snapshots import snapshot_of

NAMES = ["Ann", "Ben"]
SEEDS = range(int(os.environ.get("PLAYERS_WORDS", "12")))
SHOWN_BY_THE_PAGE = (
    *("text", "question", "refusal", "summary", "cost", "label", "meaning", "remark", "who"),
    *("topic", "sentences", "workings", "writes"),
)

NOT_FOR_PLAYERS = re.compile(
    r"""\w_\w                                # a name such as extra_die
    | \b(?:r\d+c\d+|[rc]\d+)\b               # a cell as moves write it
    | \b[A-Za-z]?[a-z]+\d+\b                    # a name such as white1
    | \b[Pp]layer\ \d                        # a seat, where players have names
    | \b(?:DIE|AREA|CELL|SOURCE|OPTION|None)\b | '(?:as|using|for|in)\  | \bthe\ step\ (?!“)
    | [{}]
    """,
    re.VERBOSE,
)


def for_players(data):
    """A generated ruleset as an author would publish it: each of its parts has a title, where the language has one."""
    words = ("".join(letters) for letters in product("bdfgklmnprstvz", "aeiou", "lmnrx"))
    cell_names = defaultdict(lambda: next(words))  # a sheet prints these
    data = json.loads(re.sub(r"area\d_\d_\d", lambda name: cell_names[name[0]], json.dumps(data)))
    for kind in ("dice", "sums", "areas", "actions", "bonuses", "counters", "extras", "named_faces"):
        for part in data.get(kind, {}).values():
            part["title"] = next(words)
    for step_of_course in dicts_in(data):
        if "ask" in step_of_course:
            step_of_course["title"] = next(words)
    return data


def dicts_in(data):
    if isinstance(data, dict):
        yield data
        for value in data.values():
            yield from dicts_in(value)


def page_texts(data, under=None):
    """Those of some data for the page that it shows, by the key `under` which they stand. The others are names."""
    if isinstance(data, str) and under in SHOWN_BY_THE_PAGE:
        yield data
    elif isinstance(data, dict):
        for key, value in data.items():
            if key not in ("words", "chosen"):
                yield from page_texts(value, key)
    elif isinstance(data, list):
        for item in data:
            yield from page_texts(item, under)


class Reader:
    """Gathers what the player who is asked can get to read, by right and by wrong answers."""

    def __init__(self, game, chooser):
        self.game, self.chooser, self.player = game, chooser, game.waiting_for[0]
        self.narrator, self.layout = Narrator(game.ruleset, NAMES), game.ruleset.layout()
        self.cells = [(area["name"], cell["label"]) for area in self.layout["areas"] for cell in area["cells"]]

    def in_the_browser(self):
        offer = Offer(self.game, self.player)
        prompt = Prompt(offer, Look()).data()
        yield from page_texts(prompt)
        for _ in range(6):
            look = Look(decision=prompt["decision"], chosen=prompt["chosen"], tap=self._any_tap(prompt))
            prompt = Prompt(offer, look).data()
            yield from page_texts(prompt)

    def _any_tap(self, prompt):
        pick = self.chooser.choice
        area, cell = pick(self.cells)
        taps = [Tap(die=pick(self.layout["dice"])["name"]), Tap(area=area, cell=cell)]
        if self.layout["actions"]:
            taps.append(Tap(action=pick(self.layout["actions"])["name"]))
        if prompt["cells"]:
            lit = pick(prompt["cells"])
            taps.append(Tap(area=lit["area"], cell=lit["cell"]))
        if prompt["sources"]:
            taps.append(Tap(part="source", value=pick(prompt["sources"])["value"]))
        return pick(taps)

    def in_the_terminal(self):
        decision = Decision(self.game, self.player)
        first = menu = decision.first_menu()
        while isinstance(menu, Menu) and menu.items:
            yield from (text.plain for text in [menu.question, *menu.lines(500)])
            menu = read_answer(self.chooser.choice(list(menu.items)), decision, menu, ())
        for move, _ in hints(self.game, self.player, "greedy").ranked:
            item = decision.whole_item(move)
            yield from (item.label.plain, item.detail.plain)
        for _ in range(4):
            try:
                read_answer(self._any_words(), decision, first, ())
            except IllegalMove as error:
                yield str(self.narrator.refusal(error))
            except CleverError as error:
                yield str(error)

    def _any_words(self):
        """Titles on the sheet, and a number, in the order of a move."""
        layout, pick = self.layout, self.chooser.choice
        source = pick([*layout["dice"], *layout["sums"], *layout["actions"], *layout["bonuses"], {"title": "pass"}])
        words = [pick(layout["areas"])["title"], f"as {self.chooser.randint(1, 6)}", str(self.chooser.randint(1, 6))]
        return " ".join([source["title"], *(word for word in words if self.chooser.random() < 0.4)])

    def refusals(self, moves_of_the_game):
        """Of moves that were legal at other times, also in other cells and for the other player."""
        for move in self.chooser.sample(moves_of_the_game, min(6, len(moves_of_the_game))):
            notation = str(move)
            if move.area and self.chooser.random() < 0.5:
                notation = notation.replace(f"{move.area} {move.cell}", " ".join(self.chooser.choice(self.cells)))
            player = self.player if self.chooser.random() < 0.9 else self.game.players - 1 - self.player
            try:
                self.game.copy(manual_dice=True).play(notation, player)
            except IllegalMove as error:
                yield str(self.narrator.refusal(error))


def texts_of_a_game(ruleset, players, most_steps, every):
    """All that is shown in the course of a game with real dice. The players' questions are read at some steps."""
    game, chooser = Game(ruleset, players, manual_dice=True), random.Random(1)
    names, narrator, moves = NAMES[:players], Narrator(ruleset, NAMES), {}
    for count in range(most_steps):
        if game.is_over:
            break
        if game.waiting_for:
            moves |= dict.fromkeys(game.legal_moves())
        if count % every == 0 and game.dice_to_roll:
            yield from (text.plain for text in Display(game, Screen(), names, [0]).roll_question({}))
            yield from page_texts(roll_prompt(game, game.view(), names))
        elif count % every == 0:
            reader = Reader(game, chooser)
            yield from (*reader.in_the_browser(), *reader.in_the_terminal(), *reader.refusals(list(moves)))
        yield from (str(narrator.event(event)) for event in step(game, chooser))
    yield from (str(sentence) for told in Story(game, names).told for sentence in told.sentences)
    yield from (text.plain for text in score_lines(game, names, 200))
    yield from sheet_text(game, 0, 200, name=names[0]).splitlines()


def faults_in(texts):
    texts = list(texts)
    assert len(texts) > 5
    return sorted({f"{found[0]!r} in {text!r}" for text in texts if (found := NOT_FOR_PLAYERS.search(text))})


@pytest.mark.parametrize(
    "text",
    [
        "Bob crosses red c8",
        "white1 lies in the pool, and the step color takes red sum",
        "a further die needs 'using extra die'",
        "Sum in rows r3c10",
        "Better: reroll d1 d2",
        "It is not the turn of player 1",
        "You win extra_die",
    ],
)
def test_the_search_finds_what_programs_are_told(text):
    assert NOT_FOR_PLAYERS.search(text)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_told_in_a_players_words(name):
    assert faults_in(texts_of_a_game(load_ruleset(name), 2, 2000, every=11)) == []


@pytest.mark.slow
@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_so_is_a_solo_game_and_each_variant(source):
    assert faults_in(texts_of_a_game(load_ruleset(source), 1, 2000, every=1 if source in BUNDLED else 5)) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_so_is_a_generated_game(seed):
    ruleset = load_ruleset(for_players(generated(seed)))
    assert faults_in(texts_of_a_game(ruleset, 1 + seed % 2, 60, every=3)) == []


@pytest.mark.parametrize("name", BUNDLED)
def test_so_are_hints_and_reviews(name):
    pytest.importorskip("numpy")
    game = played(Game(name, seed=2), 9)
    texts = list(page_texts(hints_for(snapshot_of(game), [0], 0, [])))
    played(game)
    try:
        reviewed = review(game, "expert")
    except BotError as error:
        pytest.skip(str(error))
    texts += page_texts(review_of(snapshot_of(game), []))
    texts += [text.plain for text in Screen().rendered(review_page(game, reviewed, NAMES[:1], 5, "expert"))]
    for _, mistake in costliest_moves(reviewed, 5):
        texts += [text.plain for text in position_lines(game, mistake, "expert", Screen())]
    assert faults_in(texts) == []


def test_pictures_take_a_players_name_as_text():
    game = Game("qwixx", 2, seed=1)
    picture = sheet_svg(game, player=1, name="Ben <b>")
    assert "Ben &lt;b&gt;" in picture and "layer 2" not in picture
    assert sheet_text(game, 1, name="Ben\n").startswith("Qwixx, round 1   Ben: 0 points\n")
    for draw in (sheet_svg, sheet_text):
        with pytest.raises(CleverError, match="name is text"):
            draw(game, name=2)


def test_a_die_that_keeps_its_number_is_told_with_it():
    choice = Choice(Scenes("clever-cubed").active("pink 2", any_number=1)).narrow(source="pink")
    assert {str(option.label) for option in choice.options("number")} == {"as 2, unchanged", "as 3"}


def test_an_extra_yahtzee_is_told_where_it_must_go():
    game = scene("yahtzee", "d1 4, d2 4, d3 4, d4 4, d5 4", {"areas": {"lower": {"yahtzee": 50}}})
    with pytest.raises(IllegalMove) as caught:
        parse(game, "chance")
    assert str(Narrator(game.ruleset).refusal(caught.value)).endswith("You must enter the dice in fours.")


def test_two_awards_are_plural_in_their_first_noun():
    dice = dict.fromkeys(["color1", "color2"], "yellow") | dict.fromkeys(["number1", "number2"], 2)
    sheets = [{"areas": {"grid": "r1c9..r6c10"}}]
    game = Game.from_position("noch-mal", {"round": 9, "dice": dice, "sheets": sheets}, manual_dice=True)
    game = after(game, "pair color1 number1", "pair in grid r7c9", "pair in grid r7c10")
    assert [str(told.sentences[0]) for told in Story(game, NAMES).told if told.sentences] == [
        "Ann crosses I7 and J7 with yellow and 2, wins two first awards for an inner column, +4 pts"
    ]
