"""A downloaded Llama-style model: its sizes and its weights. Both are data; none of it is run."""

import json
from dataclasses import dataclass
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from foretype.boost.setup.catalogue import CONFIG, TOKENISER, WEIGHTS, BoostError
from foretype.boost.subwords import SubwordTokeniser

Floats = NDArray[np.float32]

# Settings that the graph has no operators for, each with the value that needs none.
_PLAIN = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
    "tie_word_embeddings": True,
}


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The model in ``folder``, as its configuration describes it."""

    folder: Path
    layers: int
    width: int
    inner_width: int  # of the feed-forward blocks
    heads: int
    cached_heads: int  # heads of keys and values, each shared by several heads of queries
    tokens: int
    epsilon: float
    rotary_base: float
    start_token: int

    @classmethod
    def open(cls, folder: Path) -> "Checkpoint":
        try:
            config = json.loads((folder / CONFIG).read_bytes())
            for name, plain in _PLAIN.items():
                if config.get(name, plain) != plain:
                    raise BoostError(
                        f"The boost runs models built like SmolLM2, and the one in {folder} "
                        f"is not: its {name} is {config[name]!r}."
                    )
            return cls(
                folder,
                layers=int(config["num_hidden_layers"]),
                width=int(config["hidden_size"]),
                inner_width=int(config["intermediate_size"]),
                heads=int(config["num_attention_heads"]),
                cached_heads=int(config["num_key_value_heads"]),
                tokens=int(config["vocab_size"]),
                epsilon=float(config["rms_norm_eps"]),
                rotary_base=float(config["rope_theta"]),
                start_token=int(config["bos_token_id"]),
            )
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise BoostError(f"{folder / CONFIG} is damaged, or describes no model.") from error

    @property
    def head_width(self) -> int:
        return self.width // self.heads

    def check_tokeniser(self) -> None:
        """Raise a ``BoostError`` unless the folder's tokeniser is this model's."""
        if SubwordTokeniser(self.folder / TOKENISER).count != self.tokens:
            raise BoostError(f"The tokeniser in {self.folder} belongs to another model.")

    def tensor(self, name: str, *shape: int) -> NDArray[np.floating]:
        """One tensor, in the precision it is stored in.

        The file is mapped anew each time, so that what was read earlier leaves memory.
        """
        try:
            with safe_open(self.folder / WEIGHTS, framework="numpy") as weights:
                tensor: NDArray[np.floating] = weights.get_tensor(f"model.{name}.weight")
        except SafetensorError as error:
            raise BoostError(f"{self.folder / WEIGHTS} is damaged ({error}).") from error
        if tensor.shape != shape:
            raise BoostError(f"{WEIGHTS} and {CONFIG} in {self.folder} are of different models.")
        return tensor


def start_state(model: Checkpoint) -> Floats:
    """The exact attention keys and values of the token that starts every text, layer by layer.

    The model parks its spare attention on that token, and gives it values thousands of times the
    usual size. Rounding those causes three quarters of all the error of 8-bit arithmetic. They
    never change, so they are computed once, here, and stored with the graph.
    """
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
