"""The networks that find and read dice, and the thin code that runs them."""

import os

# onnxruntime reports to its maker as it is imported, unless this is already set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
