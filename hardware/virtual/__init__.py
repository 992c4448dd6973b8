"""A virtual tray, in which a hand throws dice. Its frames hold only pixels and times."""

from hardware.virtual.camera import VirtualCamera
from hardware.virtual.decor import Decor
from hardware.virtual.render.film import Flaws
from hardware.virtual.table import Style, VirtualTable, VirtualThrow

__all__ = ["Decor", "Flaws", "Style", "VirtualCamera", "VirtualTable", "VirtualThrow"]
