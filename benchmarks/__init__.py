"""Measures the product. Like the station, the benchmarks give numpy no threads of its own."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"
