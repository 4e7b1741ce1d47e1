"""Moves and events as sentences and as JSON."""

import json

import pytest
from support import BUNDLED, Scenes, played

from clever_rules import Game, Move
from clever_rules.table import Choice, Narrator, Story, as_data, preview

CUBED = Scenes("clever-cubed")


def test_an_event_has_a_subject_and_titles():
    game = CUBED.active("brown 5", rest=4, brown={"c1": "cross"})
    events = [event for event in game.play("brown in brown c2") if event.kind != "moved"]
    assert [str(Narrator(game.ruleset, ["Ann"]).event(event)) for event in events[:2]] == [
        "Ann crosses the first brown 5 with the brown die",
        "Ann wins an any-number action for the first 1 and the first 5 of brown",
    ]
    assert str(Narrator(game.ruleset, ["You"]).event(events[0])) == "You cross the first brown 5 with the brown die"


def test_the_words_of_a_move_name_their_things():
    game = CUBED.active("white 6")
    sentence = Narrator(game.ruleset).move(Move.parse("white as 5 in brown c2 using any_number"), game.view())
    assert str(sentence) == "white 6 as 5 on the first brown 5 using an any-number action"
    things = [(word.kind, word.name) for word in sentence.words if word.kind]
    assert things == [("die", "white"), ("area", "brown"), ("gift", "any_number")]


def test_a_story_follows_a_game_forth_and_back():
    game = played(Game("clever-cubed", 2, seed=1), 6)
    story = Story(game)
    for _ in range(3):
        game.undo()
    story.follow(played(game, 5, seed=9))
    assert story.told == Story(game).told
    assert tuple(told.step for told in story.told) == game.history


@pytest.mark.parametrize("name", BUNDLED)
def test_every_step_and_event_of_a_game_can_be_told_and_sent(name):
    game = played(Game(name, 2, seed=3))
    story, narrator = Story(game, ["Ann", "You"]), Narrator(game.ruleset)
    sentences = [sentence for told in story.told for sentence in (*told.sentences, *map(narrator.event, told.events))]
    assert all(text and "_" not in text and "None" not in text and "  " not in text for text in map(str, sentences))
    assert len(json.loads(json.dumps(as_data(story.told)))) == len(game.history)


def test_data_leaves_out_what_a_move_or_event_does_not_use():
    game = CUBED.active("pink 4")
    data = json.loads(json.dumps(as_data([preview(game, "pink in pink c1"), Choice(game).options()])))[0]
    move = {"notation": "pink in pink c1", "kind": "entry", "source": "pink", "area": "pink", "cell": "c1"}
    assert data["move"] == move
    assert {"kind": "marked", "player": 0, "name": "pink", "area": "pink", "cells": ["c1"], "mark": 2} in data["events"]
    assert data["summary"]["text"] == "writes 2, +2 pts"


def test_only_a_reroll_that_is_always_at_hand_is_told_as_a_verb():
    won_and_spent = Narrator(CUBED.active().ruleset).move(Move.parse("reroll pink"), CUBED.active("pink 2").view())
    game = Game("yahtzee", seed=1)
    at_hand = Narrator(game.ruleset).move(Move.parse("reroll d1"), game.view())
    assert str(won_and_spent).startswith("reroll: ")
    assert str(at_hand).startswith("reroll ")
