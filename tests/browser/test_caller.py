"""The natural voice on a page."""

from playwright.sync_api import expect

from harness.browsing import SMALL, button, tap
from harness.running import eventually, running
from harness.stand_in_voice import StandInVoice, tone
from service.voice.sound import as_wav

# A call lasts until the test ends it, so nothing here depends on the clock.
EARS = """
    Object.assign(window, { heard: [], playing: null });
    let fetched;
    const fetchIt = fetch;
    window.fetch = (address, options) => {
        fetched = new URL(address, location).searchParams.get("text") ?? fetched;
        return fetchIt(address, options);
    };
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
        start() { playing = this; heard.push(fetched) }
        stop() { heard.push("cut"); this.onended() }
    };
    speechSynthesis.speak = ({ text }) => text && heard.push(`plain: ${text}`);
"""


def test_calls_across_an_undo_and_a_name_that_the_host_puts_right(tmp_path, visitors):
    voice = StandInVoice(tmp_path / "voice")
    with running(tmp_path / "data", camera="none", voice_dir=voice.folder) as station:
        station.start(players=("Ada", "Bo", "Ximena"), safe_rolls=1)
        eventually(lambda: station.live.devices.appliance.voice.call("Ximena"))
        page = visitors.open(station, "station", script=EARS, size=SMALL)
        page.get_by_role("heading", name="Caller").click()
        expect(button(page, "Mute")).to_be_visible()

        def hears(*calls):
            eventually(lambda: len(page.evaluate("heard")) >= len(calls))
            assert page.evaluate("heard.splice(0)") == list(calls)

        station.host.roll(2, 3)
        hears("5 to start. No more safe rolls. Bo.")
        station.host.move("bank", player="Ada")
        expect(page.get_by_role("log", name="Caller")).to_have_text("Ada banks 5.")
        page.evaluate("playing.onended()")
        hears("Ada banks 5.")
        station.host.roll(2, 6)
        hears("cut", "8 makes 13. Ximena.")

        # The BANK waits for the roll's call, and the undo takes it back before it is said.
        station.host.move("bank", player="Bo")
        expect(page.get_by_role("log", name="Caller")).to_contain_text("takes the lead")
        station.host.move("undo")
        hears("cut", "Undone. Round 1. The pot is 13. Ximena to roll.")
        page.evaluate("playing.onended()")
        tap(page, "Brief")
        eventually(lambda: not station.live.devices.choices.lively)
        station.host.roll(3, 4)
        hears("Seven! Bo and Ximena lose 13. Round 2. Ada to roll.")

        tap(page, "Ximena")
        page.get_by_label("Spell it as it sounds").fill("Hee-meh-na")
        tap(page, "Save and hear it")
        hears("cut", "Ximena")
        assert voice.asked()[-1] == "Hee-meh-na"

        # A page without HTTPS has no microphone, and takes a file.
        tap(page, "Done")
        page.evaluate("delete Navigator.prototype.mediaDevices")
        tap(page, "Ximena")
        file = {"name": "name.wav", "mimeType": "audio/wav", "buffer": as_wav(tone(1))}
        page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
        hears("cut", "Ximena")
        assert 0.95 < page.evaluate("playing.buffer.duration") < 1.05

        voice.pieces.path("Paused.").unlink()
        station.host.move("pause")
        hears("cut", "plain: Paused.")
        page.context.close()
