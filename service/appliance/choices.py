"""What the host has chosen on the page. It is kept in the database, since the settings file is root's."""

from contextlib import suppress
from typing import Self

from pydantic import BaseModel, ValidationError

from service.settings import Settings
from service.store.database import StoreError
from service.store.reader import DatabaseReader

CHOICES = "choices"


class Choices(BaseModel, frozen=True):
    camera: str | None = None
    """What the setting `auto` stands for. A webcam goes by its identity, which outlasts a reboot."""
    speaker: bool | None = None
    """Set only while it differs from the settings, so that whichever was changed last holds."""
    lively: bool = True
    """The caller varies its words and remarks on the game. Otherwise it is brief."""
    guided: bool = False
    """The guide to the first start has been finished or skipped."""

    @classmethod
    def recall(cls, db: DatabaseReader) -> Self:
        with suppress(StoreError, ValidationError):
            return cls.model_validate(db.recall(CHOICES) or {})
        return cls()

    def over(self, settings: Settings) -> Settings:
        camera = self.camera if self.camera and settings.camera == "auto" else settings.camera
        enabled = settings.speaker.enabled if self.speaker is None else self.speaker
        speaker = settings.speaker.model_copy(update={"enabled": enabled})
        return settings.model_copy(update={"camera": camera, "speaker": speaker})


def with_choices(settings: Settings) -> Settings:
    """The settings as a station would use them, for a command that runs without one."""
    return Choices.recall(DatabaseReader(settings.data_dir)).over(settings)
