"""The compiled forward and backward passes of the stacked engine.

A model takes its states a few at a time, so that all their activations stay in the processor's
cache. It packs their nodes into one matrix, without padding. `tape[layer]` holds that layer's
output, and its input where nodes are mixed or pooled to make it. A backward pass first runs forward
to fill the tape. One further layer is spare. `starts` is working memory too: where each state's
nodes begin.
"""

from typing import NamedTuple

from vnfplace.core.model import Ints
from vnfplace.papers.stacked.graphs import Graphs, prefetch_states
from vnfplace.papers.stacked.lanes import (
    LANES,
    Matrix,
    add_scaled,
    leak,
    load,
    multiply,
    store,
)
from vnfplace.support.compiled import inlined, inner

INPUT, OUTPUT = 0, 1
STATES_AT_ONCE = 16


class Layers(NamedTuple):
    """An `Architecture`, as the kernels read it."""

    blocks: Ints
    node_layers: int
    slope: float


class Huber(NamedTuple):
    """A loss on one output of each state, summed over models and averaged over their states."""

    actions: Ints
    targets: Matrix


@inner
def forward(
    layers: Layers,
    weights: Matrix,
    graphs: Graphs,
    rows: Ints,
    starts: Ints,
    tape: Matrix,
    result: Matrix,
) -> None:
    """Fill `result[model, i]` for each state that is not skipped."""
    for model, states in enumerate(rows):
        for first in range(0, len(states), STATES_AT_ONCE):
            some = slice(first, first + STATES_AT_ONCE)
            if _count_nodes(graphs, states[some], starts):
                _forward(layers, weights[model], graphs, rows, model, first, starts, tape)
                _copy(tape[-2, OUTPUT], result[model, some].reshape(-1))


@inner
def backward(
    layers: Layers,
    weights: Matrix,
    graphs: Graphs,
    rows: Ints,
    starts: Ints,
    tape: Matrix,
    errors: Matrix | None,
    loss: Huber | None,
    gradient: Matrix,
) -> None:
    """Fill `gradient[model]`, from either a `loss` or its derivatives by the outputs."""
    transposed = tape[-1, OUTPUT]
    for model, states in enumerate(rows):
        gradient[model] = 0
        _transpose(layers, weights[model], transposed)
        for first in range(0, len(states), STATES_AT_ONCE):
            some = slice(first, first + STATES_AT_ONCE)
            if not _count_nodes(graphs, states[some], starts):
                continue
            _forward(layers, weights[model], graphs, rows, model, first, starts, tape)
            outputs = tape[-2, OUTPUT][: len(states[some]) * layers.blocks[-1, 3]]
            if errors is not None:
                _copy(errors[model, some].reshape(-1), outputs)
            if loss is not None:
                actions, targets = loss.actions[model, some], loss.targets[model, some]
                _huber_errors(outputs.reshape(len(actions), -1), actions, targets, len(states))
            _backward(layers, transposed, graphs, states[some], starts, tape, gradient[model])


@inlined
def _count_nodes(graphs: Graphs, states: Ints, starts: Ints) -> int:
    """Note where each state's nodes start, and return their number."""
    for index, state in enumerate(states):
        starts[index + 1] = starts[index] + (graphs.nodes[state] if state >= 0 else 0)
    return starts[len(states)]


@inner
def _forward(
    layers: Layers,
    weights: Matrix,
    graphs: Graphs,
    rows: Ints,
    model: int,
    first: int,
    starts: Ints,
    tape: Matrix,
) -> None:
    """Take a model's states from `first` on, and fetch the next: they lie all over memory."""
    states = rows[model, first : first + STATES_AT_ONCE]
    later = rows.reshape(-1)[model * rows.shape[1] + first + len(states) :]
    last, nodes = len(layers.blocks) - 1, starts[len(states)]
    for layer in range(last + 1):
        if layer < layers.node_layers:
            prefetch_states(graphs, later[layer : STATES_AT_ONCE : layers.node_layers])
        start, end, inputs, outputs = layers.blocks[layer]
        count = nodes if layer < layers.node_layers else len(states)
        kept = tape[layer, INPUT] if layer <= layers.node_layers else tape[layer - 1, OUTPUT]
        if 0 < layer <= layers.node_layers:
            width, pools = layers.blocks[layer - 1, 3], layer == layers.node_layers
            before = tape[layer - 1, OUTPUT][: nodes * width].reshape(nodes, width)
            combined = kept[: count * inputs].reshape(count * inputs // width, width)
            _combine(graphs, states, starts, pools, False, before, combined)
        out = tape[layer, OUTPUT][: count * outputs].reshape(count, outputs)
        block = weights[start:end].reshape(inputs + 1, outputs)
        if layer == 0:
            _first_layer(graphs, states, starts, block, out, layers.slope, False)
            continue
        given = kept[: count * inputs].reshape(count, inputs)
        multiply(given, block, out, 1.0 if layer == last else layers.slope, False, None, None)


@inner
def _backward(
    layers: Layers,
    transposed: Matrix,
    graphs: Graphs,
    states: Ints,
    starts: Ints,
    tape: Matrix,
    gradient: Matrix,
) -> None:
    """Add to `gradient`. The last outputs hold their errors, and so will the earlier ones."""
    nodes = starts[len(states)]
    for layer in range(len(layers.blocks) - 1, -1, -1):
        start, end, inputs, outputs = layers.blocks[layer]
        count = nodes if layer < layers.node_layers else len(states)
        error = tape[layer, OUTPUT][: count * outputs].reshape(count, outputs)
        block = gradient[start:end].reshape(inputs + 1, outputs)
        _add_rows(error, block, inputs)
        if layer == 0:
            _first_layer(graphs, states, starts, block, error, 1.0, True)
            break
        kept = tape[layer, INPUT] if layer <= layers.node_layers else tape[layer - 1, OUTPUT]
        given = kept[: count * inputs].reshape(count, inputs)
        multiply(given.T, error, block, 1.0, True, None, None)
        passed = tape[-1, INPUT][: count * inputs].reshape(count, inputs)
        back = transposed[start : end - outputs].reshape(outputs, inputs)
        multiply(error, back, passed, 1.0, False, None, None)
        width = layers.blocks[layer - 1, 3]
        if layer <= layers.node_layers:
            combined = passed.reshape(count * inputs // width, width)
            passed = kept[: nodes * width].reshape(nodes, width)
            _combine(graphs, states, starts, layer == layers.node_layers, True, combined, passed)
        activations = tape[layer - 1, OUTPUT][: passed.size].reshape(passed.shape)
        _through_activation(passed, activations, layers.slope)


@inlined
def _first_layer(
    graphs: Graphs, states: Ints, starts: Ints, block: Matrix, out: Matrix, slope: float, back: bool
) -> None:
    """Fill `out`. Going `back`, it holds the errors, and `block` gains their gradient."""
    for index, state in enumerate(states):
        if state >= 0:
            own, features = out[starts[index] : starts[index + 1]], graphs.features[state]
            values = graphs.values[state, : graphs.used[state], : len(own)]
            if back:
                multiply(values, own, block, 1.0, True, None, features)
            else:
                multiply(values.T, block, own, slope, False, features, None)


@inlined
def _combine(
    graphs: Graphs, states: Ints, starts: Ints, pools: bool, back: bool, given: Matrix, out: Matrix
) -> None:
    """Mix each state's nodes, or pool them. Going `back` applies the transpose."""
    factors = graphs.pooling if pools else graphs.mixing
    for index, state in enumerate(states):
        first, end = starts[index], starts[index + 1]
        count = factors.shape[1] if pools else end - first
        row, own = index * count if pools else first, factors[state, :count, : end - first]
        if back:
            multiply(own.T, given[row : row + count], out[first:], 1.0, False, None, None)
        else:
            multiply(own, given[first:end], out[row:], 1.0, False, None, None)


@inner
def _huber_errors(outputs: Matrix, actions: Ints, targets: Matrix, batch: int) -> None:
    """Overwrite the outputs with the loss's derivatives by them."""
    for index, action in enumerate(actions):
        difference = outputs[index, action] - targets[index]
        outputs[index] = 0
        outputs[index, action] = min(max(difference, -1), 1) / batch


@inlined
def _copy(source: Matrix, target: Matrix) -> None:
    for entry in range(len(target)):
        target[entry] = source[entry]


@inlined
def _add_rows(matrix: Matrix, out: Matrix, out_row: int) -> None:
    for column in range(0, matrix.shape[1], LANES):
        total = load(out, out_row, column)
        for row in range(len(matrix)):
            total = add_scaled(total, 1.0, load(matrix, row, column))
        store(out, out_row, column, total)


@inner
def _transpose(layers: Layers, weights: Matrix, out: Matrix) -> None:
    """Each layer but the first, without its bias, in its own place."""
    for start, _, inputs, outputs in layers.blocks[1:]:
        block = weights[start : start + inputs * outputs].reshape(inputs, outputs)
        turned = out[start : start + inputs * outputs].reshape(outputs, inputs)
        for row in range(outputs):
            for column in range(inputs):
                turned[row, column] = block[column, row]


@inlined
def _through_activation(error: Matrix, activations: Matrix, slope: float) -> None:
    """Overwrite `activations` with the error before them."""
    for row in range(len(error)):
        for column in range(0, error.shape[1], LANES):
            gate = load(activations, row, column)
            store(activations, row, column, leak(load(error, row, column), gate, slope))
