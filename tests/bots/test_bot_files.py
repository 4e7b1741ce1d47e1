"""The bot file: its frozen sample, and what happens to a damaged one."""

import base64
import json
import re

import pytest
from bot_support import LADDER, LADDER_BOT, solo_mean
from hypothesis import given
from support import SAMPLES, damaged

from clever_rules import Game, Move, load_ruleset
from clever_rules.bots import BotError, load_bot, rank_moves
from clever_rules.bots.botfile import checksum, read_bot
from clever_rules.bots.features.inputs import inputs_of

TEXT = LADDER_BOT.read_text()
DATA = json.loads(TEXT)
RULES = load_ruleset(LADDER)


def edited(**changes):
    return json.dumps(DATA | changes)


def with_weights(numbers):
    return edited(weights=base64.b64encode(numbers).decode(), checksum=checksum(DATA["inputs"], numbers))


each_format = pytest.mark.parametrize("sample", ["bot-1", "bot-2"])


def frozen(sample):
    rules = load_ruleset(SAMPLES / f"{sample}.yaml")
    return rules, load_bot(SAMPLES / f"{sample}.bot", rules)


@each_format
def test_a_frozen_sample_still_knows_its_ruleset_and_plays_well(sample):
    rules, bot = frozen(sample)
    assert not bot.is_carried_over
    assert solo_mean(rules, bot, 40) > 1.5 * solo_mean(rules, load_bot("greedy", rules), 40)


@each_format
def test_every_input_of_a_frozen_sample_is_still_known(sample):
    rules, _ = frozen(sample)
    assert set(read_bot(SAMPLES / f"{sample}.bot").inputs) <= set(inputs_of(rules).names)


@each_format
def test_a_frozen_sample_expects_what_it_did_when_it_was_made(sample):
    rules, bot = frozen(sample)
    for record in json.loads((SAMPLES / f"{sample}-hints.json").read_text()):
        game = Game(rules, record["players"], seed=record["seed"])
        for move, expected in record["steps"]:
            assert dict(rank_moves(game, bot=bot))[Move.parse(move)] == pytest.approx(expected, abs=0.02)
            game.play(move)
        assert game.is_over


@each_format
def test_saving_a_loaded_bot_gives_the_same_file(tmp_path, sample):
    frozen(sample)[1].save(tmp_path / "again.bot")
    assert (tmp_path / "again.bot").read_text() == (SAMPLES / f"{sample}.bot").read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_survives_a_windows_editor(tmp_path, encoding):
    path, game = tmp_path / "windows.bot", Game(RULES, seed=0)
    path.write_text(TEXT, encoding=encoding, newline="\r\n")
    assert rank_moves(game, bot=path) == rank_moves(game, bot=LADDER_BOT)


NUMBERS = base64.b64decode(DATA["weights"])
DAMAGES = {
    "empty": ("", "not a bot file"),
    "a save": (Game(RULES).to_json(), "not a bot file"),
    "deep": ("[" * 100_000, "not a bot file"),
    "cut off": (TEXT[: len(TEXT) // 2], "cut off"),
    "newer": (edited(format=3), "format 3, and this release reads up to 2"),
    "no version": (edited(format=None), "its format must be 1 to 2"),
    "changed weight": (edited(weights="AAAA" + DATA["weights"][4:]), "checksum"),
    "changed inputs": (edited(inputs=DATA["inputs"][::-1]), "checksum"),
    "not base64": (edited(weights="é!"), "base64"),
    "huge layers": (edited(layers=[10**9, 10**9]), "do not match its layers"),
    "no unit": (edited(unit=0), "unit"),
    "not numbers": (with_weights(b"\xff" * len(NUMBERS)), "not numbers"),
}


@pytest.mark.parametrize(("text", "message"), DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    path = tmp_path / "broken.bot"
    path.write_text(text)
    with pytest.raises(BotError, match=f"{re.escape(str(path))}.*{message}"):
        load_bot(path, RULES)


def test_a_folder_is_no_bot_file(tmp_path):
    with pytest.raises(BotError, match="cannot read"):
        load_bot(tmp_path, RULES)


@given(damaged({name: value for name, value in DATA.items() if name != "inputs"}))
def test_any_edit_gives_a_bot_error_or_a_bot_that_plays(tmp_path_factory, data):
    path, game = tmp_path_factory.getbasetemp() / "edited.bot", Game(RULES, seed=0)
    path.write_text(json.dumps({"inputs": DATA["inputs"]} | data))
    try:
        bot = load_bot(path, RULES)
    except BotError as error:
        assert str(path) in str(error)
    else:
        assert bot(game, 0) in game.legal_moves()
