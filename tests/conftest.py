import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from service.cli import NO_THREAD_POOLS

os.environ.update(NO_THREAD_POOLS, ORT_DISABLE_TELEMETRY="1")
# A shell's background job ignores Ctrl+C, and so would each process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_real_input_devices(tmp_path_factory):
    from hardware.panel import plug_ins

    plug_ins.NODES = tmp_path_factory.mktemp("input")


@pytest.fixture(scope="session", autouse=True)
def _no_real_voice(tmp_path_factory):
    from service.settings import model

    model.VOICE_DIR = tmp_path_factory.mktemp("voice")
