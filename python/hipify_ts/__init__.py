"""hipify-ts in the place of PyTorch's hipify."""

from ._binary import HipifyError, find_binary
from ._hipify import CurrentState, HipifyResult, hipify
from ._torch import use_in_torch

__all__ = ["CurrentState", "HipifyError", "HipifyResult", "find_binary", "hipify", "use_in_torch"]
