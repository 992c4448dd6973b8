"""Announces the station's sensors to Home Assistant, by its MQTT discovery."""

import re
from typing import Any

from pydantic import RootModel

from service.settings.model import MqttSettings
from service.station.station import VERSION

Config = RootModel[dict[str, Any]]


def discovery(mqtt: MqttSettings) -> dict[str, Config]:
    """The messages to retain, by topic. Home Assistant takes a null in a sensor's value for unknown."""
    if not mqtt.discovery_prefix:
        return {}
    state = f"{mqtt.topic_prefix}/state"
    # An id has only letters, digits, - and _. Escaping the rest keeps two stations' ids apart.
    station = re.sub(r"[^A-Za-z0-9-]", lambda other: f"_{ord(other[0]):x}_", mqtt.topic_prefix)
    sensors = {
        "last_roll": {
            "name": "Last roll",
            "icon": "mdi:dice-multiple",
            "state_topic": f"{state}/roll",
            "value_template": "{{ value_json.sum }}",
            "json_attributes_topic": f"{state}/roll",
        },
        "pot": {
            "name": "Pot",
            "icon": "mdi:poker-chip",
            "state_topic": f"{state}/pot",
            "value_template": "{{ value_json.pot }}",
        },
    }
    shared = {
        "suggested_display_precision": 0,  # makes it a number
        "availability_topic": f"{state}/online",
        "availability_template": "{{ 'online' if value_json.online else 'offline' }}",
        "device": {"identifiers": [station], "name": mqtt.topic_prefix, "sw_version": VERSION},
        "origin": {"name": "dicestation", "sw_version": VERSION},
    }
    return {
        f"{mqtt.discovery_prefix}/sensor/{station}_{sensor}/config": Config(
            {"unique_id": f"{station}_{sensor}", **own, **shared}
        )
        for sensor, own in sensors.items()
    }
