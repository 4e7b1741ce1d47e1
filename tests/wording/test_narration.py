"""One narrator words each event for the library, the tables and the rulebook's examples."""

from typing import get_args

import pytest
from support import Scenes

from clever_rules import Event
from clever_rules.engine.events import EventKind
from clever_rules.render.rulebook.voice import ExampleVoice
from clever_rules.table import Narrator
from clever_rules.wording.narration.events import tell_event
from clever_rules.wording.narration.lines import plain_text

CUBED = Scenes("clever-cubed")


@pytest.mark.parametrize("kind", get_args(EventKind))
def test_every_kind_of_event_is_told_in_every_voice(kind):
    game = CUBED.active("pink 4")
    fields = {"name": "reroll" if kind in ("won", "lost", "spent") else "pink", "area": "pink", "cells": ("c1",)}
    event = Event(kind=kind, player=0, mark=2, place="pool", number=1, roll=(("pink", 4),), **fields)
    in_an_example = plain_text(tell_event(ExampleVoice(game, reader=0), event))
    for text in (str(event), str(Narrator(game.ruleset).event(event)), in_an_example):
        assert text and "None" not in text and "  " not in text


def test_the_voices_tell_a_loss_with_the_same_verb_cause_and_reason():
    game = CUBED.active(pink=[1], reroll=7)
    (loss,) = (event for event in game.play("pink in pink c2 for bonus") if event.kind == "lost")
    assert str(loss) == "lost reroll for pink c2: its row is full"
    assert str(Narrator(game.ruleset, ["Ann"]).event(loss)) == (
        "Ann loses the reroll action for the second pink cell (its row is full)"
    )
    assert plain_text(tell_event(ExampleVoice(game, reader=0), loss)) == (
        "you lose the reroll action for pink c2, because its row is full"
    )


def test_every_voice_says_how_many_are_won_at_once():
    game = CUBED.active("pink 4")
    won = Event(kind="won", player=0, name="fox", number=3, cause="step", by="pay")
    assert str(won) == "won 3 fox in the step pay"
    assert str(Narrator(game.ruleset, ["Ann"]).event(won)) == "Ann wins three foxes"
    assert plain_text(tell_event(ExampleVoice(game, reader=0), won)) == "you win three foxes"
