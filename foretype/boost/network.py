"""Run a prepared graph: tokens in, the probabilities of the next token out."""

import math
import mmap
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from foretype.boost.setup.store import CAPACITY, GRAPH

Branch = tuple[int, ...]  # tokens that might follow the text

STEP = 24  # tokens read in one pass, which is how long other work can hold up the caret's

_HIDDEN = -1e30  # added to an attention score, it leaves no attention
_FATAL_ONLY = 4  # ONNX Runtime's log level; its errors reach us as exceptions


class Network:
    """The weights, loaded once and shared by any number of caches."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # A second thread waits busily between the steps of a pass, and sleeps once it is over.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # ONNX Runtime's own pool would keep what its largest pass took, and makes no pass faster.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.log_severity_level = _FATAL_ONLY
        self.session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        metadata = self.session.get_modelmeta().custom_metadata_map
        self.start_token = int(metadata["start_token"])
        # The start token's keys and values, layer by layer. Format 1 lacks them.
        self.start_state = np.frombuffer(bytes.fromhex(metadata.get("start_state", "")), "<f4")


class KVCache:
    """The attention keys and values of ``tokens``, so that only new tokens cost a pass.

    The first of any tokens that it is given must be the network's start token.
    """

    def __init__(self, network: Network) -> None:
        self.tokens: list[int] = []
        self._session = network.session
        self._binding = self._session.io_binding()
        self._token_count: int = self._session.get_outputs()[0].shape[-1]
        pasts = [past for past in self._session.get_inputs() if past.name.startswith("past")]
        self._buffers = _zeros((len(pasts), *pasts[0].shape))
        for past, buffer in zip(pasts, self._buffers, strict=True):
            # One buffer is both input and output: the graph appends to it in place.
            value = onnxruntime.OrtValue.ortvalue_from_numpy(buffer)
            self._binding.bind_ortvalue_input(past.name, value)
            self._binding.bind_ortvalue_output(past.name.replace("past", "present"), value)
        if network.start_state.size:
            first = self._buffers[..., 0, :]
            first[:] = network.start_state.reshape(first.shape)
        else:
            self._run([network.start_token], np.ones((1, 1), bool), wanted=[0])
        self.tokens.append(network.start_token)

    def shared(self, tokens: Sequence[int]) -> int:
        """How many of the first ``tokens`` are cached."""
        pairs = enumerate(zip(self.tokens, tokens, strict=False))
        return next((i for i, (a, b) in pairs if a != b), min(len(self.tokens), len(tokens)))

    def read(self, tokens: Sequence[int], branches: Sequence[Branch] = ()) -> NDArray[np.float32]:
        """P(next token) after ``tokens``, and then a row for each of ``branches``, in one pass.

        The branches are as for ``explore``. The cache then holds ``tokens`` and the first path
        through the branches, which lies just where it would as part of the text.
        """
        # A lone token takes other kernels, which round differently. Passes of two or more agree,
        # so that an answer does not depend on what was read before.
        kept = max(1, min(self.shared(tokens), len(tokens) - (1 if branches else 2)))
        del self.tokens[kept:]
        new = list(tokens[kept:])
        sees = np.tri(len(new) + len(branches), dtype=bool)
        sees[len(new) :, len(new) :] = _ancestors(branches)
        tips = [branch[-1] for branch in branches]
        following = self._run(new + tips, sees, wanted=range(len(new) - 1, len(sees)))
        self.tokens += [*new, *_first_path(branches)]
        return following

    def catch_up(self, tokens: Sequence[int], leaving: int) -> Iterator[None]:
        """Make one short pass for each item, until at most ``leaving`` of ``tokens`` are unread."""
        while (cached := self.shared(tokens)) + leaving < len(tokens):
            self.read(tokens[: cached + STEP])
            yield None

    def explore(self, branches: Sequence[Branch]) -> NDArray[np.float32]:
        """P(next token | cached tokens, branch), a row for each branch, all in one pass.

        The branches form a tree: each comes after the one that is a token shorter.
        None of them stays in the cache.
        """
        tips = [branch[-1] for branch in branches]
        return self._run(tips, _ancestors(branches), range(len(branches)))

    def explore_texts(self, texts: Sequence[Branch]) -> NDArray[np.float32]:
        """P(next token | text) for texts that each leave the cached tokens at some point.

        Each must come after the one that is a token shorter, unless that one is cached.
        """
        forks = [self.shared(text) for text in texts]
        tips = [text[-1] for text in texts]
        sees = _ancestors(texts)
        return self._run(tips, sees, range(len(texts)), forks)

    def _run(
        self,
        new: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
        forks: Sequence[int] = (),
    ) -> NDArray[np.float32]:
        """One pass. Each new token attends to the cache, and to the new ones that it ``sees``.

        With ``forks``, each attends only to that many of the first cached tokens.
        """
        cached = len(self.tokens)
        total = cached + len(new)
        if total > CAPACITY:
            raise ValueError(f"{total} tokens do not fit a cache of {CAPACITY}")
        mask = np.zeros((1, 1, len(new), total), np.float32)
        mask[0, 0, :, cached:] = np.where(sees, 0, _HIDDEN)
        for row, fork in enumerate(forks):
            mask[0, 0, row, fork:cached] = _HIDDEN
        inputs = {
            "tokens": np.array([new], np.int64),
            "positions": np.array([np.add(forks or cached, sees.sum(axis=1) - 1)], np.int64),
            "mask": mask,
            "total": np.array([total], np.int32),
            "wanted": np.array(wanted, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        result = np.empty((1, len(wanted), self._token_count), np.float32)
        output = onnxruntime.OrtValue.ortvalue_from_numpy(result)
        self._binding.bind_ortvalue_output("probabilities", output)
        self._session.run_with_iobinding(self._binding)
        return result.reshape(len(wanted), -1)


def _first_path(branches: Sequence[Branch]) -> Branch:
    """The last of the leading branches that each extend the one before."""
    path: Branch = ()
    for branch in branches:
        if branch[:-1] != path:
            break
        path = branch
    return path


def _ancestors(branches: Sequence[Branch]) -> NDArray[np.bool_]:
    """A square: whether the column's branch is the start of the row's, or the same branch."""
    rows = [[branch[: len(other)] == other for other in branches] for branch in branches]
    return np.array(rows, bool).reshape(len(branches), len(branches))


def _zeros(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Zeros that take memory only where they are written to. NumPy's own come in huge pages."""
    pages = mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.float32).reshape(shape)
