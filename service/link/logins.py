"""The logins and roles at the head's broker, which Mosquitto's dynamic security plugin enforces."""

import re
import secrets
from typing import Any

from pydantic import BaseModel, TypeAdapter

from service.link import messages
from service.settings.model import MqttSettings

CONTROL = "$CONTROL/dynamic-security/v1"
RESPONSES = f"{CONTROL}/response"
NEWCOMER = "newcomer"
"""The login whose password is the code."""

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 9
"""That is 44 bits. The broker does not limit guesses, so the code must be too long to guess."""

Command = dict[str, Any]


class Commands(BaseModel):
    commands: list[Command]


class Response(BaseModel):
    error: str | None = None
    correlationData: str | None = None  # noqa: N815  (Mosquitto's word)


class Responses(BaseModel):
    responses: list[Response]


RESPONSE_LISTS = TypeAdapter(Responses)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def spaced(code: str) -> str:
    return "-".join(re.findall("...", code))


def unspaced(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def of_table(table: int) -> str:
    return f"table-{table}"


def roles(mqtt: MqttSettings) -> list[dict[str, Any]]:
    """The roles that the installer creates. A table can publish only as itself, and hears only the head."""
    everything = ["#", "$CONTROL/dynamic-security/#"]
    published = (f"{mqtt.topic_prefix}/events", f"{mqtt.topic_prefix}/state", mqtt.discovery_prefix)
    return [
        _role("head", everything, everything),
        _role(NEWCOMER, [messages.JOIN_TOPIC], [messages.WELCOME]),
        _role("listener", [], [f"{start}/#" for start in published if start]),
        *(
            _role(of_table(table), [messages.from_table(table)], [messages.PARTY, messages.to_table(table)])
            for table in messages.TABLES
        ),
    ]


def remove(login: str) -> Command:
    """The command that deletes a login, which also ends its connections."""
    return {"command": "deleteClient", "username": login}


def grant(login: str, password: str, receipt: str) -> list[Command]:
    """The commands that make a login with the role of the same name. The response carries `receipt`."""
    create = {"username": login, "password": password, "roles": [{"rolename": login}]}
    return [remove(login), {"command": "createClient", "correlationData": receipt, **create}]


def _role(name: str, says: list[str], hears: list[str]) -> dict[str, Any]:
    rights = {"publishClientSend": says, "publishClientReceive": hears, "subscribePattern": hears}
    acls = [{"acltype": right, "topic": topic, "allow": True} for right in rights for topic in rights[right]]
    return {"rolename": name, "acls": acls}
