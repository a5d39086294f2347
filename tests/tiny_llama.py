"""A tiny seeded model in SmolLM2's format, and its forward pass in plain NumPy."""

import hashlib
import json

import ml_dtypes
import numpy as np
from safetensors.numpy import load_file, save_file

from foretype.boost.setup.catalogue import SOURCE_FILES, File, ModelSpec

WIDTH, INNER, HEADS, CACHED_HEADS, LAYERS = 64, 128, 4, 2, 2
HEAD = WIDTH // HEADS
EPSILON, THETA = 1e-5, 100_000
WHOLE_TOKENS = " the", " thank", " you", " for", " to", " see", " it", "'s", "ing"


def write_tiny_llama(folder):
    tokeniser = _tokeniser()
    count = len(tokeniser["model"]["vocab"])
    random = np.random.default_rng(5)

    def matrix(rows, columns):
        return random.normal(0, columns**-0.5, (rows, columns))

    tensors = {"embed_tokens": matrix(count, WIDTH) * 2, "norm": random.uniform(0.5, 1.5, WIDTH)}
    for layer in range(LAYERS):
        parts = {
            "input_layernorm": random.uniform(0.5, 1.5, WIDTH),
            "self_attn.q_proj": matrix(WIDTH, WIDTH),
            "self_attn.k_proj": matrix(CACHED_HEADS * HEAD, WIDTH),
            "self_attn.v_proj": matrix(CACHED_HEADS * HEAD, WIDTH),
            "self_attn.o_proj": matrix(WIDTH, WIDTH),
            "post_attention_layernorm": random.uniform(0.5, 1.5, WIDTH),
            "mlp.gate_proj": matrix(INNER, WIDTH),
            "mlp.up_proj": matrix(INNER, WIDTH),
            "mlp.down_proj": matrix(WIDTH, INNER),
        }
        tensors |= {f"layers.{layer}.{name}": part for name, part in parts.items()}
    stored = {f"model.{name}.weight": t.astype(ml_dtypes.bfloat16) for name, t in tensors.items()}
    config = {
        "model_type": "llama",
        "hidden_size": WIDTH,
        "intermediate_size": INNER,
        "num_attention_heads": HEADS,
        "num_key_value_heads": CACHED_HEADS,
        "num_hidden_layers": LAYERS,
        "vocab_size": count,
        "rms_norm_eps": EPSILON,
        "rope_theta": THETA,
        "bos_token_id": 0,
    }
    folder.mkdir(exist_ok=True)
    save_file(stored, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokeniser))
    return folder


def offer_of(folder):
    """The catalogue entry that the model in ``folder`` would have as the small one."""
    contents = {name: (folder / name).read_bytes() for name in SOURCE_FILES}
    files = [File(n, len(data), hashlib.sha256(data).hexdigest()) for n, data in contents.items()]
    return ModelSpec(
        "small", "Tiny.", "tests/tiny", "5" * 40, tuple(files), prepared_size=1_000_000
    )


def forward(folder, tokens):
    """P(next token) after each of ``tokens``, in double precision and with no cache."""
    stored = load_file(folder / "model.safetensors")

    def weight(name):
        return stored[f"model.{name}.weight"].astype(float)

    def normalise(x, name):
        return x / np.sqrt((x**2).mean(axis=-1, keepdims=True) + EPSILON) * weight(name)

    def split(x):
        heads = x.reshape(len(tokens), -1, HEAD).transpose(1, 0, 2)
        return heads.repeat(HEADS // len(heads), axis=0)

    def rotate(x):
        turns = np.exp(1j * np.outer(range(len(tokens)), THETA ** -np.arange(0, 1, 2 / HEAD)))
        turned = (x[..., : HEAD // 2] + 1j * x[..., HEAD // 2 :]) * turns
        return np.concatenate([turned.real, turned.imag], axis=-1)

    x = weight("embed_tokens")[tokens]
    for layer in (f"layers.{n}" for n in range(LAYERS)):
        h = normalise(x, f"{layer}.input_layernorm")
        q, k, v = (split(h @ weight(f"{layer}.self_attn.{part}_proj").T) for part in "qkv")
        scores = rotate(q) @ rotate(k).transpose(0, 2, 1) / np.sqrt(HEAD)
        attended = _softmax(np.where(np.tri(len(tokens)), scores, -np.inf)) @ v
        x = x + np.hstack(attended) @ weight(f"{layer}.self_attn.o_proj").T
        h = normalise(x, f"{layer}.post_attention_layernorm")
        gate, up = (h @ weight(f"{layer}.mlp.{part}_proj").T for part in ("gate", "up"))
        x = x + (gate / (1 + np.exp(-gate)) * up) @ weight(f"{layer}.mlp.down_proj").T
    return _softmax(normalise(x, "norm") @ weight("embed_tokens").T)


def _softmax(scores):
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _tokeniser():
    """Byte-level BPE, with a token for each byte and merges that spell ``WHOLE_TOKENS``."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    letters = [*map(chr, printable), *map(chr, range(256, 512 - len(printable)))]
    words = [word.replace(" ", "Ġ") for word in WHOLE_TOKENS]
    merges = list(dict.fromkeys((w[:n], w[n]) for w in words for n in range(1, len(w))))
    vocabulary = ["<|endoftext|>", *letters, *map("".join, merges)]
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {
        "version": "1.0",
        "added_tokens": [{"id": 0, "content": vocabulary[0], "special": True, **flags}],
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": {
            "type": "BPE",
            "vocab": {token: number for number, token in enumerate(vocabulary)},
            "merges": merges,
        },
    }
