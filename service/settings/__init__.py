"""The owner's settings: one TOML file, DICESTATION_ variables and the command line."""

from service.settings.loading import SettingsError, load_settings, settings_file
from service.settings.model import Settings

__all__ = ["Settings", "SettingsError", "load_settings", "settings_file"]
