"""Live watching: a camera in, the tracker's events out."""

from service.lookout.feed import CameraState
from service.lookout.lookout import Lookout, Sight
from service.lookout.setup import Advice, Inspection, Trial

__all__ = ["Advice", "CameraState", "Inspection", "Lookout", "Sight", "Trial"]
