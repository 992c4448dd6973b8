"""Players who type a whole game of any kind, with fair dice."""

from service.games import plugin_for

GAMES = ("bank", "bunco", "bunco-party", "farkle", "pig", "free-roll")
FREE_ROLLS = 40


def next_request(game, chance):
    """The type and fields of what they do next. None once the game is over."""
    plugin, here = plugin_for(game.game), {"game_id": game.id, "round": game.round}
    if game.phase == "finished":
        return None
    if game.game == "free-roll" and game.own_part.rolls == FREE_ROLLS:
        return "end_game", {"game_id": game.id}
    if game.phase == "waiting":
        return "start_round", here
    for table in game.tables:
        if table.status == "confirming":
            return "confirm", here | {"table": table.number}
    for seat in game.tables[0].seats:
        if plugin.would_press(game, seat, chance.random()):
            return "bank", here | {"player": seat.name}
    if not (rolling := [table.number for table in game.tables if table.status != "done"]):
        return "close_round", here
    faces = [chance.randint(1, 6) for _ in range(plugin.would_throw(game).dice)]
    return "roll", here | {"table": chance.choice(rolling), "dice": {"faces": faces}}
