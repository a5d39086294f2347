"""The attention keys and values of the token that starts every text, worked out exactly.

The model parks its spare attention on that token, and gives it values thousands of times the usual
size. Rounding those causes three quarters of all the error of 8-bit arithmetic. They never change,
so they are computed once, here, and stored with the graph.
"""

import numpy as np
from numpy.typing import NDArray

from foretype.boost.setup.checkpoint import Checkpoint

Floats = NDArray[np.float32]


def start_state(model: Checkpoint) -> Floats:
    """A row of keys and a row of values for each layer."""
    cached_width = model.cached_heads * model.head_width

    def normalised(state: Floats, name: str) -> Floats:
        gain = model.tensor(name, model.width).astype(np.float32)
        result: Floats = state * gain / np.sqrt(np.mean(state**2) + model.epsilon)
        return result

    def linear(state: Floats, name: str, outputs: int) -> Floats:
        matrix = model.tensor(f"{name}_proj", outputs, len(state)).astype(np.float32)
        result: Floats = matrix @ state
        return result

    embedding = model.tensor("embed_tokens", model.tokens, model.width)
    state = embedding[model.start_token].astype(np.float32)
    rows = []
    for layer in (f"layers.{number}" for number in range(model.layers)):
        inputs = normalised(state, f"{layer}.input_layernorm")
        keys, values = (linear(inputs, f"{layer}.self_attn.{part}", cached_width) for part in "kv")
        rows += [keys, values]
        # At position 0 nothing is rotated, and each head can attend only to this token.
        heads = values.reshape(model.cached_heads, -1).repeat(model.heads // model.cached_heads, 0)
        state = state + linear(heads.ravel(), f"{layer}.self_attn.o", model.width)
        inputs = normalised(state, f"{layer}.post_attention_layernorm")
        gate, up = (linear(inputs, f"{layer}.mlp.{n}", model.inner_width) for n in ("gate", "up"))
        swish = gate * (1 + np.tanh(gate / 2)) / 2
        state = state + linear(swish * up, f"{layer}.mlp.down", model.width)
    return np.array(rows, np.float32)
