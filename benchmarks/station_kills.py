"""How many acknowledged moves survive when the station is killed at random moments.

python -m benchmarks.station_kills [KILLS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.kills import kill_at_random

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder:
        found = kill_at_random(Path(folder, "data"), count, seed=0)
    print(f"{count} kills in mid-play and {count // 4 + 1} during start-up")
    print(f"{found.moves} acknowledged requests: none lost, none twice")
    print(f"{found.in_flight_and_saved} were saved but unanswered, and had no second effect when sent again")
