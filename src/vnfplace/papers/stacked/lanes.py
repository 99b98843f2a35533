"""A numba type for 32 floats that stay in vector registers, and the matrix product built on it.

The stacked networks multiply thousands of matrices with a few dozen columns. BLAS spends longer
on such a call than on its arithmetic, and LLVM does not keep plain loops in registers. Each sum
runs in a fixed order, so a result never depends on what else is in the stack.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from vnfplace.support.compiled import inlined

LANES = 32
LINE = 64  # bytes in a line of the cache
Matrix = NDArray[np.float32]
Rows = NDArray[np.uint32]
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any, column: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    pointer = cgutils.get_item_pointer(
        context, builder, kind, array, [row, column], boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(pointer, _VECTOR.as_pointer())


def _spread(builder: Any, scalar: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@intrinsic
def zeros(_: Any) -> Any:
    return _lanes(), lambda *_: _VECTOR(None)


@intrinsic
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + LANES]`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *values), align=4)

    return _lanes(matrix, types.intp, types.intp), generate


@intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, matrix, *values[:3]), align=4)

    return types.none(matrix, types.intp, types.intp, _lanes), generate


@intrinsic
def add_scaled(_: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        product = builder.fmul(_spread(builder, values[1]), values[2], flags=["contract"])
        return builder.fadd(values[0], product, flags=["contract"])

    return _lanes(_lanes, types.float32, _lanes), generate


@intrinsic
def leak(_: Any, lanes: Any, gate: Any, slope: Any) -> Any:
    """`lanes` where `gate` is positive, else `slope * lanes`: LeakyReLU, and its derivative."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        positive = builder.fcmp_ordered(">", values[1], _VECTOR(None))
        leaked = builder.fmul(_spread(builder, values[2]), values[0])
        return builder.select(positive, values[0], leaked)

    return _lanes(_lanes, _lanes, types.float32), generate


@intrinsic
def prefetch(_: Any, array: Any) -> Any:
    """Start to bring a contiguous array into the cache."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        found, word = context.make_array(array)(context, builder, values[0]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        data, size = builder.bitcast(found.data, cgutils.voidptr_t), found.nitems
        end = builder.mul(size, found.itemsize)
        with cgutils.for_range_slice(builder, size.type(0), end, size.type(LINE)) as (offset, _):
            builder.call(fetch, [builder.gep(data, [offset]), word(0), word(3), word(1)])

    return types.none(array), generate


@intrinsic
def keep_rolled(_: Any) -> Any:
    """Keep LLVM from unrolling the loop that this is in. Ours are too short to gain by it."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        builder.call(nothing, [], attrs=["convergent"])

    return types.none(), generate


@inlined
def multiply(
    left: Matrix,
    right: Matrix,
    out: Matrix,
    slope: float,
    add: bool,
    right_rows: Rows | None,
    out_rows: Rows | None,
) -> None:
    """`out[out_rows] = leaky_relu(left @ right[right_rows] + bias, slope)`. None is all rows.

    `right` has a multiple of LANES columns. If it has more rows than `left` has columns, its last
    is the bias. With `add`, the bias is what `out` holds. A slope of 1 changes nothing.
    """
    rows, depth = left.shape
    for column in range(0, right.shape[1], LANES):
        bias = load(right, len(right) - 1, column) if len(right) > depth else zeros()
        # Four rows at a time keep the multipliers busy. One that is left over goes alone, and
        # a group of two or three repeats its last.
        grouped = rows - 1 if rows % 4 == 1 else rows
        for a in range(grouped, rows):
            left_a, to_a = left[a], _row(out_rows, a)
            sum_a = load(out, to_a, column) if add else bias
            for k in range(depth):
                keep_rolled()
                sum_a = add_scaled(sum_a, left_a[k], load(right, _row(right_rows, k), column))
            store(out, to_a, column, leak(sum_a, sum_a, slope))
        for a in range(0, grouped, 4):
            b, c, d = min(a + 1, rows - 1), min(a + 2, rows - 1), min(a + 3, rows - 1)
            left_a, left_b, left_c, left_d = left[a], left[b], left[c], left[d]
            to_a, to_b = _row(out_rows, a), _row(out_rows, b)
            to_c, to_d = _row(out_rows, c), _row(out_rows, d)
            sum_a = sum_b = sum_c = sum_d = bias
            if add:
                sum_a, sum_b = load(out, to_a, column), load(out, to_b, column)
                sum_c, sum_d = load(out, to_c, column), load(out, to_d, column)
            for k in range(depth):
                keep_rolled()
                lanes = load(right, _row(right_rows, k), column)
                sum_a = add_scaled(sum_a, left_a[k], lanes)
                sum_b = add_scaled(sum_b, left_b[k], lanes)
                sum_c = add_scaled(sum_c, left_c[k], lanes)
                sum_d = add_scaled(sum_d, left_d[k], lanes)
            store(out, to_a, column, leak(sum_a, sum_a, slope))
            store(out, to_b, column, leak(sum_b, sum_b, slope))
            store(out, to_c, column, leak(sum_c, sum_c, slope))
            store(out, to_d, column, leak(sum_d, sum_d, slope))


@inlined
def _row(rows: Rows | None, index: int) -> int:
    return index if rows is None else int(rows[index])
