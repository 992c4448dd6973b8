"""Seat buttons with their lamps, the station button, the buzzer and the tray light."""

from hardware.panel.buttons import Held, PanelEvent, Pressed, Released, Tapped
from hardware.panel.buzzer import Sound
from hardware.panel.lamps import Lamp
from hardware.panel.panel import Panel, PanelKind, open_panel
from hardware.panel.wiring import SEATS, STATION, Wiring

__all__ = [
    "SEATS",
    "STATION",
    "Held",
    "Lamp",
    "Panel",
    "PanelEvent",
    "PanelKind",
    "Pressed",
    "Released",
    "Sound",
    "Tapped",
    "Wiring",
    "open_panel",
]
