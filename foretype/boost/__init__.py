"""The boost: a small neural language model that predicts words and scores their alternatives."""

import os

from foretype.boost.boost import Boost
from foretype.boost.distribution import NextWordDistribution
from foretype.boost.setup.catalogue import BoostError, knows

__all__ = ["Boost", "BoostError", "NextWordDistribution", "knows"]

# ONNX Runtime reads this when it is imported, which none of the modules above does.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
