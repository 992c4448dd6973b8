import os

from service.store.pictures import KEEP_FREE_BYTES, PicturePart, Pictures

PICTURE = {PicturePart.PICTURE: b"p" * 1000}


def roomy(folder, cap_bytes):
    return Pictures(folder, cap_bytes, free_bytes=lambda _: 10**12)


def kept(pictures, rolls):
    return [roll for roll in rolls if pictures.load(*roll, PicturePart.PICTURE)]


def test_the_oldest_go_first_whatever_their_dates_and_across_restarts(tmp_path):
    rolls = [(9, 2), (9, 10), (10, 1), (10, 2), (11, 1)]
    for roll in rolls[:4]:
        assert roomy(tmp_path, 4000).save(*roll, PICTURE)
    os.utime(tmp_path / "pictures/10/2-picture.jpg", (0, 0))
    pictures = roomy(tmp_path, 4500)
    pictures.save(*rolls[4], PICTURE)
    assert kept(pictures, rolls) == rolls[1:]


def test_the_cap_holds_over_many_rolls(tmp_path):
    pictures = roomy(tmp_path, 10_000)
    for roll in range(100):
        assert pictures.save(roll // 7, roll, {**PICTURE, PicturePart.DICE: b"d" * 100})
        assert sum(file.stat().st_size for file in tmp_path.rglob("*.jpg")) <= 10_000
    assert len(list(tmp_path.glob("pictures/*"))) <= 3


def test_a_deleted_picture_frees_its_share_of_the_cap(tmp_path):
    pictures, rolls = roomy(tmp_path, 2500), [(1, roll) for roll in range(1, 6)]
    pictures.save(*rolls[0], PICTURE)
    for roll in rolls[1:]:
        pictures.save(*roll, PICTURE)
        pictures.delete(*roll, PicturePart.PICTURE)
    assert kept(pictures, rolls) == rolls[:1]


def test_pictures_leave_the_last_of_the_disk_alone(tmp_path):
    roomy(tmp_path, 10_000).save(1, 1, PICTURE)
    tight = Pictures(tmp_path, free_bytes=lambda _: KEEP_FREE_BYTES // 2)
    assert not tight.save(1, 2, PICTURE)
    assert kept(tight, [(1, 1), (1, 2)]) == []


def test_giving_way_says_when_nothing_is_left_and_spares_other_files(tmp_path):
    pictures = roomy(tmp_path, 10_000)
    pictures.save(1, 1, PICTURE)
    (tmp_path / "pictures/notes.txt").write_text("mine")
    assert [pictures.free_space(), pictures.free_space()] == [True, False]
    assert (tmp_path / "pictures/notes.txt").exists()


def test_a_cap_of_nothing_keeps_nothing(tmp_path):
    assert not roomy(tmp_path, 0).save(1, 1, PICTURE)


def test_a_folder_that_cannot_be_written_costs_only_the_picture(tmp_path):
    (tmp_path / "pictures").write_text("in the way")
    pictures = roomy(tmp_path, 10_000)
    assert not pictures.save(1, 1, PICTURE)
    assert pictures.load(1, 1, PicturePart.PICTURE) is None


def test_a_deleted_game_takes_its_pictures(tmp_path):
    pictures = roomy(tmp_path, 10_000)
    pictures.save(1, 1, PICTURE)
    pictures.save(2, 1, PICTURE)
    pictures.forget(1)
    assert kept(pictures, [(1, 1), (2, 1)]) == [(2, 1)]
