"""Opens an ONNX file."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import onnxruntime

WEIGHTS = Path(__file__).parent / "weights"


class NetworkError(Exception):
    """A weights file is missing or damaged."""


def open_network(path: Path, threads: int) -> "onnxruntime.InferenceSession":
    import onnxruntime  # Slow to import, and the station should start before it is needed.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle workers would otherwise spin for 40 ms after each run, on cores that the camera needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # The arena would keep, for ever, as much memory as the largest picture ever needed.
    options.enable_cpu_mem_arena = False
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base class
        raise NetworkError(f"cannot load {path}: {error}. Install dicestation again.") from error
