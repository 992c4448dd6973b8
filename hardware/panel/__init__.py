"""Seat buttons with their lamps, the station button, the buzzer and the tray light."""

from hardware.panel.buttons import Held, PanelEvent, Pressed, Released, Tapped
from hardware.panel.buzzer import Beep
from hardware.panel.lamps import LampMode
from hardware.panel.panel import Panel, PanelKind, open_panel
from hardware.panel.wiring import SEATS, STATION, Wiring

__all__ = [
    "SEATS",
    "STATION",
    "Beep",
    "Held",
    "LampMode",
    "Panel",
    "PanelEvent",
    "PanelKind",
    "Pressed",
    "Released",
    "Tapped",
    "Wiring",
    "open_panel",
]
