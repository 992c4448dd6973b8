import pytest

from service.appliance.appliance import Appliance
from service.appliance.hotspot import (
    IDLE_S,
    JOIN_S,
    PROFILE,
    SEARCH_S,
    TABLE_HOSTS_S,
    TABLE_SEARCH_S,
    HotspotControl,
)
from service.settings import Settings

ALWAYS = "lo:loopback:connected (externally):lo\np2p-dev-wlan0:wifi-p2p:disconnected:"
ALONE = "eth0:ethernet:unavailable:\nwlan0:wifi:disconnected:"
AT_HOME = r"wlan0:wifi:connected:Ada\:s Wi-Fi"
HOSTING = f"wlan0:wifi:connected:{PROFILE}"


@pytest.fixture
def switches(commands):
    """Look at these times with the devices in this state, and return how the hotspot was switched."""

    def switches(hotspot, devices, *times_s, known=("home",), switching=""):
        profiles = "".join(f"802-11-wireless:{name}\n" for name in (PROFILE, *known))
        commands.add(
            "nmcli",
            f"""case "$*" in *device) printf '%s\\n' '{ALWAYS}\n{devices}';;
            *NAME\\ connection) echo '{profiles}802-3-ethernet:Wired';; *) {switching};; esac""",
        )
        before = len(commands.calls())
        for now_s in times_s:
            hotspot.look(now_s)
        return [call.split()[-3] for call in commands.calls()[before:] if call.endswith(f"id {PROFILE}")]

    return switches


def test_it_starts_when_no_known_network_turns_up(switches):
    hotspot = HotspotControl()
    assert switches(hotspot, ALONE, 100, 99 + SEARCH_S) == []
    assert switches(hotspot, ALONE, 100 + SEARCH_S) == ["up"]


@pytest.mark.parametrize("devices", [AT_HOME, "eth0:ethernet:connected:Wired\nwlan0:wifi:disconnected:"])
def test_it_stays_off_on_a_network_and_through_a_short_drop(switches, devices):
    hotspot = HotspotControl()
    assert switches(hotspot, devices, 0, 1000) + switches(hotspot, ALONE, 1010, 1030) == []


def test_joining_gets_longer_but_not_for_ever(switches):
    hotspot, joining = HotspotControl(), "wlan0:wifi:connecting (need authentication):home"
    assert switches(hotspot, joining, 0, JOIN_S - 1) == []
    assert switches(hotspot, joining, JOIN_S) == ["up"]


def test_an_unused_hotspot_steps_aside_for_a_late_router_and_comes_back(switches, commands):
    commands.add("iw")
    hotspot = HotspotControl()
    assert switches(hotspot, HOSTING, 0, IDLE_S - 1, IDLE_S) == ["down"]
    assert switches(hotspot, ALONE, IDLE_S + 10, IDLE_S + SEARCH_S) == ["up"]


@pytest.mark.parametrize(
    ("iw", "known"), [("echo Station 02:00:00:00:00:01", ["home"]), ("exit 1", ["home"]), ("", [])]
)
def test_it_stays_up_with_guests_in_doubt_and_with_nothing_else_to_join(switches, commands, iw, known):
    commands.add("iw", iw)
    assert switches(HotspotControl(), HOSTING, 0, IDLE_S, 3 * IDLE_S, known=known) == []


def test_a_linked_table_waits_for_the_heads_hotspot_and_no_phone_keeps_it_on_its_own(switches, commands):
    commands.add("iw", "echo Station 02:00:00:00:00:01")
    hotspot = HotspotControl(is_linked_table=lambda: True)
    assert switches(hotspot, ALONE, 0, JOIN_S, TABLE_SEARCH_S - 1) == []
    assert switches(hotspot, ALONE, TABLE_SEARCH_S) == ["up"]
    assert switches(hotspot, HOSTING, TABLE_SEARCH_S + 10, TABLE_SEARCH_S + TABLE_HOSTS_S) == ["down"]


def test_a_refusal_is_shown_and_tried_again_later(switches):
    hotspot, refusal = HotspotControl(), "echo Not authorized >&2; exit 4"
    assert switches(hotspot, ALONE, 0, SEARCH_S, SEARCH_S + 10, switching=refusal) == ["up"]
    assert "Not authorized" in hotspot.fault
    assert switches(hotspot, ALONE, 2 * SEARCH_S) == ["up"]
    assert hotspot.fault is None


def test_an_installed_station_watches_by_itself(eventually):
    appliance = Appliance(Settings(appliance=True, hotspot={"password": "long enough"}))
    appliance.start(lambda: True)
    eventually(appliance.faults)
    appliance.stop()
    assert "nmcli cannot be run" in appliance.faults()[0]
