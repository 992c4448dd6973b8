import re
from pathlib import Path

from gpiozero.pins.pi import PiBoardInfo

from hardware.panel import Beep, Wiring

GUIDE = (Path(__file__).parents[3] / "docs/build.md").read_text()


def test_the_wiring_diagram_shows_the_default_pins_where_the_header_has_them():
    header = PiBoardInfo.from_revision(0xC04170).headers["J8"].pins
    names, parts = {}, {}
    for row in re.finditer(r"(?m)^(.*?) *(\S+) +\[ ?(\d+) +(\d+)\] +(\S+) *(.*)$", GUIDE):
        for part, name, position in (row.group(1, 2, 3), row.group(6, 5, 4)):
            names[int(position)] = name
            if part.strip() and name.startswith("GPIO"):
                parts[part.strip()] = int(name.removeprefix("GPIO"))
    assert names == {position: pin.name for position, pin in header.items()}
    assert parts == Wiring().parts()


def test_outputs_are_on_pins_that_are_low_from_power_on():
    wiring = Wiring()
    assert set(wiring.parts().values()) - set(wiring.buttons().values()) <= set(range(9, 28)) - {14, 15}


def test_the_guide_describes_every_sound():
    table = GUIDE.partition("| Buzzer | Meaning |")[2].partition("\n\n")[0]
    assert len(table.splitlines()) - 2 == len(Beep)
