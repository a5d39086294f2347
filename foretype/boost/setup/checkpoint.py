"""A downloaded Llama-style model: its sizes and its weights. Both are data; none of it is run."""

import json
from dataclasses import dataclass
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from foretype.boost.setup.catalogue import CONFIG, WEIGHTS, BoostError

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
