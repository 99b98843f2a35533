"""The first layer for states of one node whose inputs are mostly zero, as the DNN's are.

It leaves out only products with zero, so its sums are those of `lanes.multiply`.
"""

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.model import Ints
from vnfplace.papers.stacked.lanes import LANES, Matrix, add_scaled, leak, load, store
from vnfplace.support.compiled import inlined, inner

Columns = NDArray[np.uint32]  # how many of a state's inputs are not zero, and then which


@inner
def list_nonzero(inputs: Matrix, nonzero: Columns, rows: Ints) -> None:
    for row in rows:
        if row >= 0:
            count = 0
            for column, value in enumerate(inputs[row, 0]):
                nonzero[row, 1 + count] = column
                count += value != 0
            nonzero[row, 0] = count


@inlined
def forward(inputs: Matrix, nonzero: Columns, block: Matrix, out: Matrix, slope: float) -> None:
    """Fill the first row of `out`."""
    for column in range(0, block.shape[1], LANES):
        total = load(block, len(inputs), column)
        for entry in range(nonzero[0]):
            k = nonzero[1 + entry]
            total = add_scaled(total, inputs[k], load(block, k, column))
        store(out, 0, column, leak(total, total, slope))


@inlined
def backward(inputs: Matrix, nonzero: Columns, error: Matrix, gradient: Matrix) -> None:
    """Add what the first row of `error` gives to the weights' gradient."""
    for column in range(0, gradient.shape[1], LANES):
        lanes = load(error, 0, column)
        for entry in range(nonzero[0]):
            k = nonzero[1 + entry]
            store(gradient, k, column, add_scaled(load(gradient, k, column), inputs[k], lanes))
