"""What the tracker needs of a camera's frame."""

from typing import Protocol

from cv2.typing import MatLike


class Frame(Protocol):
    @property
    def at_s(self) -> float:
        """When it was taken, on the clock that also stamps button presses."""

    @property
    def small(self) -> MatLike:
        """The whole view in grey: uint8, (height, width), at most 320 px on its longer side."""

    def picture(self) -> MatLike:
        """The full picture: uint8, (height, width, 3), BGR. May be costly, so ask only when needed."""
