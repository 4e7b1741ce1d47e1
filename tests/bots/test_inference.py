"""Running the network on rows that differ little."""

import numpy as np
import pytest
from support import played

from clever_rules import Game
from clever_rules.bots.features.feature_reader import read_position
from clever_rules.bots.features.inputs import inputs_of
from clever_rules.bots.inference import Inference, add_row, evaluate_rows
from clever_rules.bots.network import Network
from clever_rules.engine.door import borrow_machine, state_of


@pytest.mark.parametrize("layers", [(), (7,), (16, 8), (5, 4, 3)])
def test_updating_the_first_layer_in_place_gives_what_the_whole_network_does(layers):
    game = Game("clever-cubed", seed=1)
    inputs = inputs_of(game.ruleset, 40)
    network, reader = Network((len(inputs.names), *layers, 1), 40), inputs.reader()
    network.weights[:] = np.random.default_rng(1).normal(0, 0.3, network.weights.shape)
    quick, rows = Inference(network, inputs.scales), {}
    for step in range(300):
        game = Game(game.ruleset, seed=step) if game.is_over else played(game, steps=1, seed=step)
        read_position(reader, borrow_machine(state_of(game)), 0)
        rows[add_row(quick, reader)] = list(reader.row)[: len(inputs.names)]
    evaluate_rows(quick)
    whole = network.forward(np.array(list(rows.values())) * inputs.scales)[-1][:, 0]
    assert [quick.results[index] for index in rows] == pytest.approx(whole.tolist(), abs=1e-3)
