import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from service.store import backups, database
from service.store.archive import Archive
from service.store.database import DamagedError, DiskError, StoreError
from service.store.journal import NOTICE, Journal
from service.store.pin import ensure_pin, read_pin

DATE = "2026-12-24T19:30:00+00:00"


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as opened:
        yield opened


def with_a_game(folder, *, backed_up):
    with closing(Journal(folder)) as journal:
        game = journal.add_game({"game": "bank"}, [{"n": n} for n in range(300)], started=DATE)
        if backed_up:
            backups.back_up(folder)
        journal.append(game, [{"n": "after the backup"}])
    return folder / database.FILE_NAME


def test_what_was_saved_can_be_read_beside_the_writer(journal, tmp_path):
    game = journal.add_game({"game": "bank"}, started=DATE, request="start", remember_as="current")
    journal.append(game, [{"pot": 10**30}, {"name": "Zoë \ud800"}], request="roll", result={"won": "Ada"})
    archive = Archive(tmp_path)
    assert archive.entries(game) == [{"pot": 10**30}, {"name": "Zoë \ud800"}]
    assert archive.game(game).result == {"won": "Ada"}
    assert archive.recall("current") == game
    assert [archive.game_of_request(request) for request in ("start", "roll", "other")] == [game, game, None]


def test_a_reopened_game_loses_its_result(journal):
    game = journal.add_game({}, started=DATE, result={"won": "Ada"})
    journal.append(game, [{"undo": 1}])
    assert journal.game(game).result is None


def test_games_are_ordered_by_id_whatever_the_clock_said(journal):
    games = [journal.add_game({}, started=f"{2030 - n}-01-01") for n in range(120)]
    assert [game.id for game in journal.every_game()] == games
    assert [game.id for game in journal.games(before=games[2], limit=5)] == [games[1], games[0]]


def test_entries_go_only_with_their_game_and_its_id_is_not_used_again(journal):
    game = journal.add_game({}, [{"n": 1}], started=DATE)
    with closing(sqlite3.connect(journal.path, isolation_level=None)) as other:
        for statement in ("UPDATE entries SET body = '{}'", "DELETE FROM entries"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                other.execute(statement)
    journal.delete_game(game)
    assert (journal.game(game), journal.entries(game)) == (None, [])
    assert journal.add_game({}, started=DATE) > game


def test_commits_are_flushed_to_the_disk(tmp_path):
    with closing(database.open_for_writing(tmp_path / "a.db")) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_the_pin_is_made_once(tmp_path):
    assert read_pin(tmp_path) is None
    with closing(Journal(tmp_path)) as journal:
        pin = ensure_pin(journal)
        assert read_pin(tmp_path) == pin == ensure_pin(journal)
    assert len(pin) == 6


def test_a_second_station_is_refused_until_the_first_has_gone(journal, tmp_path):
    with pytest.raises(StoreError, match="Another station is using"):
        Journal(tmp_path)
    journal.close()
    Journal(tmp_path).close()


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    path = with_a_game(tmp_path, backed_up=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer dicestation"):
        Journal(tmp_path)
    assert path.read_bytes() == before


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="Cannot use the data folder"):
        Journal(tmp_path / "file")


DAMAGE = {
    "header": lambda good: b"\xff" * 100 + good[100:],
    "schema": lambda good: good[:100] + b"\xff" * 3000 + good[3100:],
    "last page": lambda good: good[:-4096] + b"\x55" * 4096,
    "cut short": lambda good: good[:9000],
    "emptied": lambda good: b"",
    "text": lambda good: good.replace(b'{"n":77}', b'{"n"\xff77}'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_kept_aside_and_the_backup_restored(tmp_path, damage):
    path = with_a_game(tmp_path, backed_up=True)
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    with closing(Journal(tmp_path)) as journal:
        assert len(journal.entries(1)) == 300
        assert "last backup has been restored" in journal.recall(NOTICE)
    assert (tmp_path / "damaged-1" / path.name).read_bytes() == damaged


def test_damage_is_never_overwritten_by_later_damage(tmp_path):
    path = with_a_game(tmp_path, backed_up=False)
    for junk in (b"first" * 99, b"second" * 99):
        path.write_bytes(junk)
        with closing(Journal(tmp_path)) as journal:
            assert "no backup" in journal.recall(NOTICE)
    assert (tmp_path / "damaged-1" / path.name).read_bytes() == b"first" * 99
    assert (tmp_path / "damaged-2" / path.name).read_bytes() == b"second" * 99


def test_a_damaged_backup_is_passed_over(tmp_path):
    path = with_a_game(tmp_path, backed_up=True)
    backups.back_up(tmp_path).write_bytes(b"junk" * 99)
    path.unlink()
    with closing(Journal(tmp_path)) as journal:
        assert len(journal.entries(1)) == 300
        assert journal.recall(NOTICE).startswith("The database was missing.")


def test_three_backups_are_kept_and_damage_displaces_none(tmp_path):
    path = with_a_game(tmp_path, backed_up=False)
    made = [backups.back_up(tmp_path) for _ in range(5)]
    path.write_bytes(DAMAGE["last page"](path.read_bytes()))
    with pytest.raises(DamagedError):
        backups.back_up(tmp_path)
    assert sorted((tmp_path / "backups").iterdir()) == made[2:]


def test_a_backup_does_not_take_the_last_of_the_disk(journal, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(DiskError, match="no room"):
        backups.back_up(tmp_path)


def test_room_is_made_on_a_full_disk(tmp_path, disk):
    with closing(Journal(tmp_path, make_room=disk.mend)) as journal:
        game = journal.add_game({}, started=DATE)
        disk.fill()
        journal.append(game, [{"text": "x" * 9000}])
        assert len(journal.entries(game)) == 1


@pytest.mark.parametrize(("fault", "cause"), [("fill", "disk is full"), ("protect", "read-only")])
def test_a_failed_change_leaves_nothing_behind(tmp_path, disk, fault, cause):
    with closing(Journal(tmp_path)) as journal:
        game = journal.add_game({}, started=DATE)
        getattr(disk, fault)()
        with pytest.raises(DiskError, match=cause):
            journal.append(game, [{"n": 1}, {"text": "x" * 9000}], request="roll")
        assert (journal.entries(game), journal.game_of_request("roll")) == ([], None)
        disk.mend()
        journal.append(game, [{"n": 2}])
        assert journal.entries(game) == [{"n": 2}]


def test_a_read_only_database_can_still_be_shown(tmp_path, disk):
    with_a_game(tmp_path, backed_up=False)
    disk.protect()
    with closing(Journal(tmp_path)) as journal:
        assert len(journal.entries(1)) == 301
        with pytest.raises(DiskError):
            journal.probe()


@pytest.mark.parametrize("ending", ["os._exit(0)", "journal.close()"])
def test_a_station_starts_on_a_disk_that_takes_no_byte(tmp_path, ending):
    """Here the kernel refuses the writes. That holds for a whole process, so it gets one of its own."""
    opening = "import os, pathlib, resource, sys; from service.store.journal import Journal"
    take = "journal = Journal(pathlib.Path(sys.argv[1]))"
    write = [take, "journal.add_game({}, [{'n': 1}], started='')", ending]
    read = ["resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", take, "print(journal.entries(1))"]
    for steps in (write, [*read, "journal.probe()"]):
        command = [sys.executable, "-c", "; ".join([opening, *steps]), tmp_path]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "[{'n': 1}]\n"
    assert "DiskError: The disk is full" in done.stderr
