"""`dicestation voice`: fetches the natural voice, and makes its phrases."""

from service.command_line import Config, fail
from service.settings import SettingsError, load_settings


def voice(config: Config = None) -> None:
    """Fetch the caller's natural voice, and make its phrases and numbers. Run it again after an upgrade."""
    from service.voice.piper import PiperError  # slow to import, and `dicestation --help` loads every command
    from service.voice.voice import make_voice

    try:
        folder = load_settings(config).voice_dir
        print(f"Making the voice in {folder}. The first time, that takes minutes.", flush=True)
        make_voice(folder)
    except (SettingsError, PiperError, OSError) as error:
        fail(f"The voice could not be made. {error}")
    print("The voice is ready. The station uses it from its next start.")
