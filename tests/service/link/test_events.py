import json
import re
from pathlib import Path

from harness.running import eventually
from scorer.games import GAMES
from service.games import plugin_for
from service.link import home_assistant, logins, retained
from service.link.connection import ConnectionStatus
from service.link.events import GameEvent
from service.settings.model import MqttSettings
from tests.service.link.club import BUNCO, ONE
from vision.reading import Reason

MANUAL = (Path(__file__).parents[3] / "docs" / "feed.md").read_text()

MOMENTS = {name for game in GAMES for names in plugin_for(game).caller.events.values() for name in names} - {
    "roll"
}


def publisher(club, name):
    station = club.station(name, mqtt=club.broker.mqtt | {"publish_events": True})
    eventually(lambda: station.live.link._publisher.connection.status is ConnectionStatus.UP)
    return station


def home_automation(club, topic="dicestation/events/#"):
    """A login with the role that the installer provides for it."""
    admin = club.listener(club.broker.mqtt["user"], club.broker.mqtt["password"], logins.RESPONSES)
    admin.say(logins.CONTROL, json.dumps({"commands": logins.grant("listener", "secret", "")}))
    admin.next()
    return club.listener("listener", "secret", topic)


def until(listener, last):
    heard = [listener.next()]
    while heard[-1][1]["event"] != last:
        heard.append(listener.next())
    assert [topic for topic, _ in heard] == [f"dicestation/events/{event['event']}" for _, event in heard]
    return [event for _, event in heard]


def test_a_game_of_bank_is_told_as_it_happens(club):
    lights, station = home_automation(club), publisher(club, "alone")
    station.start(rounds=1, safe_rolls=1)
    station.host.roll(3, 4)
    station.host.roll(2, 2)
    station.host.move("bank", player="Bo")
    station.host.roll(1, 6)
    heard = until(lights, "game_over")
    assert [event["event"] for event in heard] == [
        "roll",
        "roll",
        "doubled",
        "banked",
        "roll",
        "bust",
        "game_over",
    ]
    assert (heard[1]["faces"], heard[3]["player"], heard[3]["points"]) == ([2, 2], "Bo", "140")


class Dashboard:
    """Keeps the latest message on each topic, as home automation does."""

    def __init__(self, listener):
        self._listener, self._latest = listener, {}

    def shows(self, name, **fields):
        """Waits until that state has these fields, and gives it."""
        topic = f"dicestation/state/{name}"
        while topic not in self._latest or not fields.items() <= self._latest[topic].items():
            self._latest.update([self._listener.next()])
        return self._latest[topic]


def test_a_latecomer_is_told_how_play_stands_and_follows_questions_and_corrections(club):
    station = publisher(club, "alone")
    station.start()
    station.host.roll(3, 4)
    board = Dashboard(home_automation(club, "dicestation/state/#"))
    board.shows("online", online=True)
    board.shows("turn", player="Bo", seat=2, tables={"1": "Bo"})
    board.shows("pot", pot="70")
    first = board.shows("roll", player="Ada", faces=[3, 4], sum=7)
    board.shows("questions", open=[])

    station.host.roll(3, 4)
    assert board.shows("roll", player="Bo")["id"] != first["id"]
    station.host.move("undo")
    board.shows("roll", **first)
    board.shows("pot", pot="70")

    station.see((3, 6), Reason.GLARE)
    board.shows("questions", open=[{"table": 1, "player": "Bo", "text": "Three and six?", "guess": [3, 6]}])
    station.host.move("end_game")
    board.shows("questions", open=[])
    board.shows("turn", player=None)
    board.shows("pot", pot=None)
    station.close()
    board.shows("online", online=False)


def test_the_state_is_sent_again_after_a_cut_and_the_broker_tells_of_the_cut(club):
    board = Dashboard(home_automation(club, "dicestation/state/#"))
    station = club.station("alone", mqtt=club.broker.mqtt | {"port": club.wifi.port, "publish_events": True})
    station.start()
    board.shows("online", online=True)
    club.wifi.cut()
    board.shows("online", online=False)
    station.host.roll(5, 6)
    club.wifi.mend()
    board.shows("online", online=True)
    board.shows("roll", faces=[5, 6])


def test_home_assistant_finds_sensors_whose_topics_and_fields_exist(club):
    station = publisher(club, "alone")
    station.start()
    station.host.roll(2, 6)
    announced = home_automation(club, "homeassistant/#")
    board = Dashboard(club.listener("listener", "secret", "dicestation/state/#"))
    sensors = {}
    for topic, config in (announced.next(), announced.next()):
        assert topic == f"homeassistant/sensor/{config['unique_id']}/config"
        assert config["availability_topic"] == "dicestation/state/online"
        field = re.fullmatch(r"\{\{ value_json\.(\w+) \}\}", config["value_template"])[1]
        sensors[config["name"]] = config["state_topic"].removeprefix("dicestation/state/"), field
    for name, value in (("Last roll", 8), ("Pot", "8")):
        board.shows(sensors[name][0], **{sensors[name][1]: value})


def test_stations_have_sensors_of_their_own_under_ids_that_home_assistant_accepts():
    prefixes = ("dice/den", "dice_den", "dice den", "кухня", "сарай")
    topics = [
        topic for name in prefixes for topic in home_assistant.discovery(MqttSettings(topic_prefix=name))
    ]
    assert len(set(topics)) == 2 * len(prefixes)
    assert all(re.fullmatch(r"homeassistant/sensor/[a-zA-Z0-9_-]+/config", topic) for topic in topics)
    assert home_assistant.discovery(MqttSettings(discovery_prefix="")) == {}


def test_a_linked_table_tells_of_its_own_rolls_and_the_bell(club):
    lights = home_automation(club)
    club.table = publisher(club, "table with lights")
    club.link_up()
    club.start_party()
    club.head.see(ONE)
    club.table.see(BUNCO)
    club.in_touch()
    club.head.see(BUNCO)
    told = [(event["event"], event["table"], event["player"]) for event in until(lights, "bell")]
    assert told == [("roll", 2, "Eve"), ("bunco", 2, "Eve"), ("bell", None, None)]
    assert retained.retained_in(club.table.state)["roll"].player == "Eve"
    assert retained.retained_in(club.head.state)["roll"].player == "Ada"


def test_a_broker_that_is_away_costs_only_the_events(club, caplog):
    station = publisher(club, "alone")
    club.broker.close()
    eventually(lambda: "No events are published" in caplog.text)
    station.start()
    assert station.host.roll(3, 4).json()["game"]["bank"]["pot"] == "70"


def test_the_manual_names_every_topic_and_field():
    assert all(f"`dicestation/events/{event}`" in MANUAL for event in {"roll", *MOMENTS})
    assert all(f'"{field}":' in MANUAL for field in GameEvent.model_fields)
    for kind in (retained.Question, *retained.Retained.__subclasses__()):
        assert all(f"`{field}`" in MANUAL for field in kind.model_fields.keys() - {"version"})
