"""Write a checkpoint as an ONNX graph with 8-bit weights, one tensor in memory at a time.

The graph takes new ``tokens``, their ``positions``, a ``mask`` that is added to their attention
scores, and each layer's cached keys and values. It gives the ``probabilities`` of the token after
each of the ``wanted`` ones, and appends the new keys and values to the cache. Its metadata holds
the start token and, in hexadecimal, that token's keys and values.

An integer matrix product allows one scale for each output and one for each token. That is too
coarse for a transformer, in which a few coordinates are far larger than the rest. So inputs and
weights are both *turned* by a Hadamard matrix, which spreads each large value over a block of
coordinates and leaves their product unchanged. Long passes are then twice as quick as with a scale
for each block.
"""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from foretype.boost.setup.catalogue import BoostError
from foretype.boost.setup.checkpoint import Checkpoint, start_state
from foretype.boost.setup.store import CAPACITY, GRAPH, GRAPH_WEIGHTS

Matrix = tuple[str, str]  # the names of its codes and of its scales
Rounded = tuple[str, str]  # the names of the tokens' codes, and of each token's largest value

BLOCK = 64  # coordinates that are turned together; the largest size that divides every width
LARGEST = 127  # the size of the largest code

# Symmetric and orthogonal, so it is its own inverse.
HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) / BLOCK**0.5).astype(np.float32)

_ROWS_AT_ONCE = 2048  # bounds the memory that quantising takes
_ALIGNMENT = 64  # of each tensor in the weights file, in bytes
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


def write_graph(checkpoint: Checkpoint, folder: Path, progress: Callable[[float], None]) -> None:
    """Write the graph and its weights into ``folder``, reporting the share that is done."""
    widths = checkpoint.width, checkpoint.inner_width
    counts = checkpoint.layers, checkpoint.heads, checkpoint.cached_heads
    if min(counts) < 1 or any(width % BLOCK for width in widths):
        raise BoostError(f"The boost cannot run a model with the sizes in {checkpoint.folder}.")
    with (folder / GRAPH_WEIGHTS).open("wb") as weights:
        graph = _Transformer(checkpoint, weights).graph(progress)
    # The last ONNX Runtime for Intel Macs, 1.23, has no QuantizeLinear of a later set.
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=11)
    state = start_state(checkpoint).astype("<f4").tobytes().hex()
    helper.set_model_props(
        model, {"start_token": str(checkpoint.start_token), "start_state": state}
    )
    (folder / GRAPH).write_bytes(model.SerializeToString())


class _Transformer:
    """Llama's forward pass. Each method adds nodes, and returns the name of their result."""

    def __init__(self, checkpoint: Checkpoint, weights: BinaryIO) -> None:
        self._model = checkpoint
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        value = helper.make_tensor_value_info
        self._inputs = [
            value("tokens", TensorProto.INT64, [1, "new"]),
            value("positions", TensorProto.INT64, [1, "new"]),
            value("mask", TensorProto.FLOAT, [1, 1, "new", "total"]),
            value("total", TensorProto.INT32, [1]),  # cached and new tokens together
            value("wanted", TensorProto.INT64, ["wanted"]),
        ]
        self._outputs = [
            value("probabilities", TensorProto.FLOAT, [1, "wanted", checkpoint.tokens])
        ]
        self._hadamard = self._constant(HADAMARD)
        self._step = self._constant(np.array(1 / LARGEST, np.float32))
        self._zero = self._constant(np.array(LARGEST + 1, np.uint8))  # the input byte for 0

    def graph(self, progress: Callable[[float], None]) -> onnx.GraphProto:
        model = self._model
        # The same matrix embeds tokens and scores them. What all of its rows have in common adds
        # the same to every score, so it is kept apart, where it takes none of the 8 bits.
        table = model.tensor("embed_tokens", model.tokens, model.width)
        centre = table.mean(axis=0, dtype=np.float32)
        embedding = self._matrix(table, centre)
        del table
        last = self._node("Sub", "total", self._constant(np.ones(1, np.int32)))
        placing = [last, "total", *self._rotations(), "positions", "mask"]
        state = self._node("Add", self._embed(*embedding), self._constant(centre))
        for layer in range(model.layers):
            state = self._node("Add", state, self._attention(state, f"layers.{layer}", placing))
            state = self._node("Add", state, self._feed_forward(state, f"layers.{layer}"))
            progress((layer + 1) / model.layers)
        state = self._normalise(self._node("Gather", state, "wanted", axis=1), "norm")
        logits = self._multiply(self._round(state, model.width), embedding)
        self._nodes.append(helper.make_node("Softmax", [logits], ["probabilities"]))
        return helper.make_graph(self._nodes, "boost", self._inputs, self._outputs, self._constants)

    def _embed(self, codes: str, scales: str) -> str:
        columns = self._node("Gather", codes, "tokens", axis=1)
        columns = self._node("Cast", columns, to=TensorProto.FLOAT)
        columns = self._node("Mul", columns, self._node("Gather", scales, "tokens"))
        return self._turn(self._node("Transpose", columns, perm=[1, 2, 0]), self._model.width)

    def _rotations(self) -> list[str]:
        """Cosines and sines of the rotary position code, by position and pair of coordinates."""
        width = self._model.head_width
        speeds = self._model.rotary_base ** (-np.arange(0, width, 2) / width)
        angles = np.outer(np.arange(CAPACITY), speeds)
        return [self._stored(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]

    def _attention(self, state: str, layer: str, placing: list[str]) -> str:
        model = self._model
        cached_width = model.cached_heads * model.head_width
        state = self._normalise(state, f"{layer}.input_layernorm")
        parts = {"q": model.width, "k": cached_width, "v": cached_width}
        outputs = {f"{layer}.self_attn.{part}_proj": rows for part, rows in parts.items()}
        packed = self._linear(state, model.width, outputs)

        past = [f"past.{layer}.{part}" for part in "kv"]
        present = [f"present.{layer}.{part}" for part in "kv"]
        shape = [1, model.cached_heads, CAPACITY, model.head_width]
        for values, names in (self._inputs, past), (self._outputs, present):
            values += [helper.make_tensor_value_info(n, TensorProto.FLOAT, shape) for n in names]
        attended = f"{layer}.attended"
        self._nodes.append(
            helper.make_node(
                "GroupQueryAttention",
                [packed, "", "", *past, *placing],
                [attended, *present],
                domain=_RUNTIME,
                num_heads=model.heads,
                kv_num_heads=model.cached_heads,
                do_rotary=1,
            )
        )
        return self._linear(attended, model.width, {f"{layer}.self_attn.o_proj": model.width})

    def _feed_forward(self, state: str, layer: str) -> str:
        width, inner = self._model.width, self._model.inner_width
        state = self._normalise(state, f"{layer}.post_attention_layernorm")
        rounded = self._round(state, width)
        names = f"{layer}.mlp.gate_proj", f"{layer}.mlp.up_proj"
        matrices = [self._matrix(self._model.tensor(name, inner, width)) for name in names]
        gate, up = (self._multiply(rounded, matrix) for matrix in matrices)
        gated = self._node("Mul", self._node("Mul", gate, self._node("Sigmoid", gate)), up)
        return self._linear(gated, inner, {f"{layer}.mlp.down_proj": width})

    def _normalise(self, state: str, name: str) -> str:
        gain = self._stored(self._model.tensor(name, self._model.width).astype(np.float32))
        # ONNX Runtime's own name for RMSNormalization, which came with operator set 23.
        return self._node("SimplifiedLayerNormalization", state, gain, epsilon=self._model.epsilon)

    def _linear(self, state: str, inputs: int, outputs: dict[str, int]) -> str:
        """``state`` times the named matrices, with their results side by side."""
        matrix = np.vstack([self._model.tensor(name, n, inputs) for name, n in outputs.items()])
        return self._multiply(self._round(state, inputs), self._matrix(matrix))

    def _turn(self, state: str, width: int) -> str:
        blocks = self._node("Reshape", state, self._constant(np.array([-1, BLOCK], np.int64)))
        shape = self._constant(np.array([1, -1, width], np.int64))
        return self._node("Reshape", self._node("MatMul", blocks, self._hadamard), shape)

    def _round(self, state: str, width: int) -> Rounded:
        """Each token has its own scale, so its result does not depend on the others in the pass."""
        state = self._turn(state, width)
        last_axis = self._constant(np.array([-1], np.int64))
        largest = self._node("ReduceMax", self._node("Abs", state), last_axis)
        state = self._node("Div", state, largest)
        return self._node("QuantizeLinear", state, self._step, self._zero), largest

    def _multiply(self, state: Rounded, matrix: Matrix) -> str:
        (inputs, largest), (codes, scales) = state, matrix
        operands = inputs, codes, self._step, scales, self._zero
        product = self._node("MatMulIntegerToFloat", *operands, domain=_RUNTIME)
        return self._node("Mul", product, largest)

    def _matrix(
        self, matrix: NDArray[np.floating], centre: NDArray[np.float32] | float = 0.0
    ) -> Matrix:
        codes, scales = quantise(matrix, centre)
        return self._stored(codes), self._stored(scales)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        result = f"{operator}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [result], **attributes))
        return result

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant.{len(self._constants)}"))
        return self._constants[-1].name

    def _stored(self, array: NDArray[Any]) -> str:
        """A constant that goes straight to the weights file, and is not kept in memory."""
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        place = {"location": GRAPH_WEIGHTS, "offset": self._weights.tell(), "length": array.nbytes}
        self._weights.write(array.data)
        tensor = TensorProto(
            name=f"weight.{len(self._constants)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name


def turned(rows: NDArray[np.floating]) -> NDArray[np.float32]:
    """``rows`` with each block multiplied by the Hadamard matrix."""
    blocks: NDArray[np.float32] = rows.astype(np.float32).reshape(-1, BLOCK) @ HADAMARD
    return blocks.reshape(rows.shape)


def quantise(
    matrix: NDArray[np.floating], centre: NDArray[np.float32] | float = 0.0
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """A column of codes and a scale for each row: ``turned(row - centre)`` = codes * scale.

    Without VNNI, x86 processors add each two neighbouring products in 16 bits, and clip the sum.
    The scale keeps the sum of two neighbouring codes within 128, so nothing is ever clipped.
    """
    codes = np.empty(matrix.shape[::-1], np.int8)
    scales = np.empty(len(matrix), np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        part = turned(matrix[rows].astype(np.float32) - centre)
        sizes = np.hstack([part, part[:, 0::2] + part[:, 1::2]])
        scales[rows] = np.maximum(np.abs(sizes).max(axis=1), 1e-12) / LARGEST
        codes[:, rows] = np.rint(part / scales[rows, None]).T
    return codes, scales
