"""Where tensors live."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from extsum.errors import ExtsumError


def choose_device(name: str = "auto") -> torch.device:
    """Resolve `auto`, `cpu`, `cuda` or `cuda:N`. A GPU that was asked for is never replaced by the CPU."""
    device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise ExtsumError(f"device {name!r} was asked for, but torch sees {torch.cuda.device_count()} GPUs")
    return device


def inference_dtype(precision: str, device: torch.device) -> torch.dtype:
    """`auto` is bfloat16 where the hardware has instructions for it. Emulated, it is slower than float32."""
    if precision != "auto":
        return getattr(torch, precision)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def device_of(module: nn.Module) -> torch.device:
    return next(module.parameters()).device


def weights_of(module: nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.cpu().contiguous().numpy() for name, tensor in module.state_dict().items()}


def load_weights(module: nn.Module, weights: Mapping[str, Any]) -> None:
    try:
        module.load_state_dict({name: torch.as_tensor(array) for name, array in weights.items()})
    except RuntimeError as error:
        raise ExtsumError(f"the model's weights do not fit its settings: {' '.join(str(error).split())}") from None
