"""The registry of what each game adds to live play. Shared code knows a game only through this."""

from dataclasses import dataclass, field
from typing import Any

from service.games.bank.hooks import BankHooks
from service.games.bank.shown import BankPresenter, BankSentences
from service.games.bunco import BuncoPresenter, BuncoSentences
from service.games.party.hooks import PartyHooks
from service.games.party.shown import PartyPresenter, PartySentences
from service.play.announcements import Sentences
from service.play.hooks import Hooks
from service.views.presenter import Presenter


@dataclass(frozen=True)
class Plugin:
    hooks: Hooks = field(default_factory=Hooks)
    sentences: Sentences[Any] = field(default_factory=Sentences)
    presenter: Presenter[Any] = field(default_factory=Presenter)


_PLUGINS = {
    "bank": Plugin(BankHooks(), BankSentences(), BankPresenter()),
    "bunco": Plugin(Hooks(), BuncoSentences(), BuncoPresenter()),
    "bunco-party": Plugin(PartyHooks(), PartySentences(), PartyPresenter()),
}


def plugin_for(game: str) -> Plugin:
    """A game that is not listed is refereed, announced and shown plainly."""
    return _PLUGINS.get(game, Plugin())
