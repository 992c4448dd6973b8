"""The Bunco party in live play."""

from service.games.party.caller import PartyCaller
from service.games.party.importing import live_moves
from service.games.party.match import PartyMatch
from service.games.party.shown import PartyPresenter
from service.games.plugin import Plugin

PARTY = Plugin(match=PartyMatch, caller=PartyCaller, presenter=PartyPresenter(), live_moves=live_moves)
