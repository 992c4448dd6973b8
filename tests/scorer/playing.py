"""Short ways to write games down."""

from scorer import new_game, read_move

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lu"]


def start(game, players=3, **rules):
    names = [*NAMES, *(f"Guest {number}" for number in range(13, 60))]
    return new_game(game, names[:players], rules)


def play(game, *moves, table=None):
    """A move is a record's move, or the faces of a roll, or an outcome."""
    for move in moves:
        if not isinstance(move, dict):
            move = {"outcome" if isinstance(move, str) else "roll": move, "table": table}
        game = game.play(read_move(move))
    return game


def counts(game, count="score"):
    return {row.name: getattr(row, count) for row in game.standings() if getattr(row, count)}


def ranks(game):
    return [(row.name, row.rank) for row in game.standings()]
