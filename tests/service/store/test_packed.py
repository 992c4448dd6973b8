import json

from service.store.packed import ENTRIES_A_BLOCK, PackedEntries


def test_entries_come_back_whole_and_in_order_across_blocks():
    entries = [{"text": f"Zoë,\n{number}", "score": 10**30} for number in range(2 * ENTRIES_A_BLOCK + 3)]
    stored = ENTRIES_A_BLOCK + 1
    packed = PackedEntries(json.dumps(entry, ensure_ascii=False) for entry in entries[:stored])
    for count in range(stored, len(entries)):
        assert list(packed) == entries[:count]
        packed.extend([entries[count]])
    assert list(packed) == entries
