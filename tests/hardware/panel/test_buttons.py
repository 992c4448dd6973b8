from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.panel import STATION, Held, Pressed, Released, Tapped
from hardware.panel.buttons import HOLD_S, SETTLE_S, Button


def events_of(button, *edges_s, first_closes=True):
    events = []
    for number, at_s in enumerate(edges_s):
        events += button.closed(at_s) if (number % 2 == 0) == first_closes else button.opened(at_s)
    return events + button.advance(edges_s[-1] + 100)


@pytest.mark.parametrize(
    ("edges_s", "expected"),
    [
        pytest.param((1, 1.1), [Pressed(3, 1), Released(3, 1.1)], id="clean"),
        pytest.param((1, 1.02, 1.04, 1.2, 1.25, 1.27), [Pressed(3, 1), Released(3, 1.27)], id="bouncing"),
        pytest.param(
            (1, 1.1, 1.4, 1.5),
            [Pressed(3, 1), Released(3, 1.1), Pressed(3, 1.4), Released(3, 1.5)],
            id="twice",
        ),
        pytest.param((1,), [Pressed(3, 1)], id="stuck"),
        pytest.param((1, 40, 40.6, 70, 70.9), [Pressed(3, 1)], id="stuck, and shaken in later rounds"),
        pytest.param((1, 40, 42), [Pressed(3, 1), Released(3, 40), Pressed(3, 42)], id="freed"),
    ],
)
def test_a_seat_reports_each_press_that_was_meant(edges_s, expected):
    assert events_of(Button(3), *edges_s) == expected


@pytest.mark.parametrize(
    ("edges_s", "expected"),
    [
        pytest.param((1, 1.3), [Tapped(1)], id="tap"),
        pytest.param((1, 1.02, 1.04, 1.3), [Tapped(1)], id="bouncing tap"),
        pytest.param((1, 3), [Held(1 + HOLD_S)], id="hold"),
        pytest.param((1, 1.6, 1.65, 3), [Held(1 + HOLD_S)], id="shaky hold"),
        pytest.param((1,), [Held(1 + HOLD_S)], id="stuck"),
        pytest.param((1, 3, 4, 4.1), [Held(1 + HOLD_S), Tapped(4)], id="hold, then tap"),
    ],
)
def test_the_station_button_tells_tap_from_hold(edges_s, expected):
    assert events_of(Button(STATION), *edges_s) == expected


@pytest.mark.parametrize(
    ("seat", "expected"), [(2, [Pressed(2, 9), Released(2, 9.1)]), (STATION, [Tapped(9)])]
)
def test_a_button_jammed_at_start_up_is_silent_until_it_is_freed(seat, expected):
    button = Button(seat, jammed=True)
    assert button.is_stuck(0)
    assert events_of(button, 1, 1.5, 3, 9, 9.1, first_closes=False) == expected
    assert not button.is_stuck(200)


@given(st.lists(st.floats(0.001, 8), min_size=1, max_size=30))
def test_presses_and_releases_alternate_and_never_crowd(gaps_s):
    events = events_of(Button(1), *accumulate(gaps_s))
    assert all(isinstance(event, Pressed) for event in events[::2])
    assert all(isinstance(event, Released) for event in events[1::2])
    for released, pressed in zip(events[1::2], events[2::2], strict=False):
        assert pressed.at_s >= released.at_s + SETTLE_S
