"""Finds the dice that come to rest, and runs the reader as seldom as it can."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Protocol

from cv2.typing import MatLike

from models.finder import Spot
from models.frame import Frame
from vision.reading import Tray
from vision.search import Box, is_in_tray
from vision.sighting import Sighting
from vision.tracker.activity import Activity
from vision.tracker.arrival import Weigh
from vision.tracker.cover import changed_points, covered_points, lies_alone
from vision.tracker.rest import STILL_S, Place, first_still, has_changed, has_paused
from vision.tracker.tracks import SAME_DIE, SAME_PLACE, Track, Tracks, TrayView
from vision.tracker.watcher import CALM_S, Observation

_USUAL_DIE_SHARE, _LARGEST_DIE_SHARE = 0.045, 0.4
_WITH_ITS_SHADOW = 1.8
_PROMISING, _PERHAPS_A_DIE, _LIKELY, _SURELY_A_DIE, _CERTAIN = 0.3, 0.4, 0.7, 0.8, 0.98
_PAUSE_S, _PAUSE_BY_A_HAND_S, _LAST_WOBBLE_S = 0.09, 0.28, 0.1
_LONGEST_WAIT_S, _WAIT_FOR_PICTURE_S = 1.0, 0.2
_LANDED_S, _SEARCH_HARDER_S, _ONE_THROW_S = 0.35, 0.55, 3.0
_MOST_SPOTS, _MOST_OPINIONS = 12, 10
_MORE_THAN_NOISE, _MORE_THAN_A_SHADOW = 0.06, 0.22
"""Changes of a place. A die on a bold pattern can lie between the two."""


class DiceReader(Protocol):
    def find(self, picture_bgr: MatLike, tray: Tray, box: Box | None = None) -> list[Spot]: ...

    def examine(self, picture_bgr: MatLike, spots: Sequence[Spot]) -> list[Sighting]: ...


class Scanner:
    """Finds spots that may hold a die, waits for each to keep still, and then gives it a track."""

    def __init__(self, reader: DiceReader, weigh: Weigh) -> None:
        self.tracks, self.activity = Tracks(weigh, self._shows_other_face), Activity()
        self.unsearched = True
        self.moved = False
        """The tray is no longer where it was marked, so the whole picture is searched."""
        self.waiting: dict[Spot, float] = {}
        """Spots not yet examined, with when each was found."""
        self._stopped: dict[Place, tuple[float, float]] = {}
        """Places not yet searched, with when each stopped and how long it must keep still."""
        self._things: dict[Place, float] = {}
        """Where something like a die lies, which gets a track even if the reader sees none there."""
        self._reader, self._tray = reader, Tray()
        self._sizes: deque[float] = deque(maxlen=5)
        self._picture: tuple[Frame, MatLike] | None = None
        self._scale = 1 / 3
        """Of the small picture to the full one."""
        self._searched_harder_s, self._handled = -math.inf, False

    @property
    def tray(self) -> Tray:
        """The tray as told, with the size of the dice as learnt since."""
        return replace(self._tray, die_size=median(self._sizes)) if self._sizes else self._tray

    @property
    def _searched(self) -> Tray:
        return replace(self.tray, outline=()) if self.moved else self.tray

    def set_tray(self, tray: Tray) -> None:
        self._tray = tray
        self._sizes.clear()

    def forget(self) -> None:
        self.tracks.all, self.activity, self.waiting, self.unsearched = (), Activity(), {}, True

    def see(self, history: Sequence[Observation], most_dice: int) -> TrayView:
        now, activity = history[-1], self.activity
        activity.see(now)
        lull = activity.take_lull(now)
        self.tracks.follow(now, history[-2:][0].at_s, check_all=lull or self.unsearched)
        for track in self.tracks.present:
            if track.read_under_hand and track.was_free and now.frame:
                self.look_again(now, self.tracks.change(track, read_under_hand=False))
        self._search_stopped(history)
        self._examine_still(history)
        self._search_tray(history, most_dice, lull)
        self._track_unread(history)
        present = self.tracks.present
        rested_s = max((track.rested_s for track in present), default=now.at_s)
        landing = activity.another_flies(now, rested_s, [track.place for track in present]) or any(
            spot.objectness > _LIKELY and now.at_s - at_s < STILL_S for spot, at_s in self.waiting.items()
        )
        calm = now.at_s - activity.moved_s >= CALM_S and not (now.hands or self.waiting or self._things)
        return TrayView(now.at_s, self.tracks.all, now.clear_s, landing, calm)

    def picture(self, now: Observation) -> tuple[Frame, MatLike]:
        """The observation's full picture. If that has been let go, the small one stands in for it."""
        if self._picture is None or self._picture[0].at_s != now.at_s:
            frame = now.frame or Frame.of_small(now.at_s, now.small, 1 / self._scale)
            self._picture = frame, frame.picture()
            self._scale = now.small.shape[1] / self._picture[1].shape[1]
        return self._picture

    def look_again(self, now: Observation, track: Track) -> Track:
        old = track.sighting
        sighting, rough = old, track.rough
        for new in self._look(now, track, track.place):
            # A finger or a shadow may have spoilt the first look.
            cleared = old and old.confidence < _CERTAIN < new.confidence and new.face == old.face
            earlier = () if not old or not track.is_a_die or cleared or rough else old.opinions
            sighting, rough = Sighting(new.spot, (earlier + new.opinions)[-_MOST_OPINIONS:]), False
        return self.tracks.change(track, sighting=sighting, rough=rough, looks=track.looks + 1)

    def _look(self, now: Observation, track: Track, place: Place) -> list[Sighting]:
        picture, centre = self.picture(now)[1], place.centre / self._scale
        objectness = track.sighting.spot.objectness if track.sighting else _PERHAPS_A_DIE
        spot = Spot(centre.real, centre.imag, place.size_px / self._scale, objectness)
        return self._reader.examine(picture, [spot])

    def _shows_other_face(self, now: Observation, track: Track, place: Place) -> bool:
        """If it does, the die that lies there will get a track of its own."""
        seen = self._look(now, track, place) if track.is_readable and now.frame else []
        others = [each.spot for each in seen if each.confidence > _CERTAIN and each.face != track.face]
        self._note(others, now)
        return bool(others)

    def _search_stopped(self, history: Sequence[Observation]) -> None:
        """Looks round whatever has stopped and covers the tray, unless it is a die that is known."""
        now = history[-1]
        for point in covered_points(now, now.stopped)[:_MOST_SPOTS] if now.stopped is not None else ():
            place = self._guessed_place(point, now)
            self._stopped[place] = now.at_s, _PAUSE_S if lies_alone(now, place) else _PAUSE_BY_A_HAND_S
        for place, (stopped_s, pause_s) in list(self._stopped.items()):
            waited_s = now.at_s - stopped_s + _PAUSE_S
            too_late = waited_s > pause_s + _LAST_WOBBLE_S + now.interval_s
            if too_late or self._is_known(place, self.tracks.present, 0.8):
                del self._stopped[place]
            elif waited_s >= pause_s and has_paused(history, place, pause_s):
                self._note(self._reader.find(self.picture(now)[1], self._searched, self._box(place)), now)
                self._things |= {place: now.at_s} if pause_s == _PAUSE_S else {}
                del self._stopped[place]

    def _search_tray(self, history: Sequence[Observation], most_dice: int, lull: bool) -> None:
        """Searches everywhere if a die may be lacking. The watcher misses faint dice, and all in a drift."""
        now, present = history[-1], self.tracks.present
        recent = [track for track in present if now.at_s - track.rested_s < _ONE_THROW_S]
        # Dice that lay in a clear tray may be those of the throw before.
        clear_s = max((track.clear_s for track in recent), default=now.at_s)
        fresh = [track for track in present if track.rested_s > clear_s and track.arrival.shifted < 0.5]
        lacking = sum(track.is_a_die for track in fresh) < most_dice
        rested_s = max((t.rested_s for t in fresh if t.is_a_die or t.arrival.thrown > 0.5), default=-math.inf)
        # Someone may have brought dice of another size.
        harder = lacking and self._searched_harder_s < rested_s <= now.at_s - _SEARCH_HARDER_S
        harder = harder and now.frame is not None
        landed = now.at_s - self.activity.flown_s < _LANDED_S or (self._handled and not now.hands)
        self._handled = bool(now.hands) or (self._handled and not lull)
        news = self._news(now) if lull else []
        if not (self.unsearched or harder or news or (lull and lacking and landed)):
            return
        self.unsearched = False
        self._searched_harder_s = now.at_s if harder else self._searched_harder_s
        tray = replace(self._searched, die_size=None) if harder else self._searched
        self._note(self._reader.find(self.picture(now)[1], tray), now, long_shots=harder)
        self._examine_still(history)
        # On a patterned tray a die takes edges away, so any change that no known die explains may be one.
        places = [*(self._guessed_place(at, now) for at in covered_points(now)), *news]
        free = [place for place in places if not now.has_hand_at(place.centre)]
        self._things |= dict.fromkeys(free[: most_dice + 1], now.at_s)

    def _track_unread(self, history: Sequence[Observation]) -> None:
        now = history[-1]
        for place, found_s in list(self._things.items()):
            inside = is_in_tray(self._tray, place.centre, now.small.shape[1], now.small.shape[0])
            if now.at_s - found_s < STILL_S or self._is_known(place, (), _WITH_ITS_SHADOW):
                continue
            del self._things[place]
            apart = inside and not self._is_explained(place, self.tracks.present, now)
            # On a patterned tray, the bare place that a die has left is a change too.
            left = self._is_known(place, [track for track in self.tracks.all if track.is_readable], SAME_DIE)
            first = first_still(history, place) if apart and not left else None
            if first is not None and has_changed(now, place, [history[first]], _MORE_THAN_NOISE):
                self.tracks.add(history, place, first, None)

    def _news(self, now: Observation) -> list[Place]:
        """Where the tray has changed, except at known dice and under hands."""
        places = (self._guessed_place(at, now) for at in changed_points(now) if not now.has_hand_at(at))
        return [place for place in places if not self._is_explained(place, self.tracks.all, now)]

    def _examine_still(self, history: Sequence[Observation]) -> None:
        now = history[-1]
        for spot, found_s in list(self.waiting.items()):
            place = self._place(spot)
            known = self.tracks.at(place)
            readable = now.frame is not None or now.at_s - found_s >= _WAIT_FOR_PICTURE_S
            longest_s = _LONGEST_WAIT_S if spot.objectness > _LIKELY else _LONGEST_WAIT_S / 3
            # To date the rest of a spot that was always there would take every frame of the history.
            pattern = found_s == now.at_s and self._is_pattern(spot, now, history[:: 1 + len(history) // 4])
            if pattern or now.at_s - found_s >= longest_s or (known and known.sighting):
                del self.waiting[spot]
            elif readable and (first := first_still(history, place)) is not None:
                del self.waiting[spot]
                if not self._is_pattern(spot, now, [history[first]]):
                    self._examine(history, spot, first)

    def _is_pattern(self, spot: Spot, now: Observation, since: Sequence[Observation]) -> bool:
        """The finder takes spots of cork or cloth for faint dice, but those were there before.

        So was a die that a hand has only hidden.
        """
        place, read = self._place(spot), (track.place for track in self.tracks.all if track.is_readable)
        faint = spot.objectness <= _SURELY_A_DIE and not any(place.is_at(die, SAME_PLACE) for die in read)
        return faint and not has_changed(now, place, since, _MORE_THAN_A_SHADOW)

    def _examine(self, history: Sequence[Observation], spot: Spot, first: int) -> None:
        now = history[-1]
        for sighting in self._reader.examine(self.picture(now)[1], [spot]):
            place = self._place(sighting.spot)
            if known := self.tracks.at(place):
                best = max(known.sighting or sighting, sighting, key=lambda each: each.confidence)
                self.tracks.change(known, sighting=best)
            elif sighting.presence > _PERHAPS_A_DIE:
                self.tracks.add(history, place, first, sighting)
            if sighting.confidence > _CERTAIN:
                self._sizes.append(place.size_px / now.small.shape[1])

    def _note(self, spots: Sequence[Spot], now: Observation, long_shots: bool = False) -> None:
        """Cork or cloth offers dozens of faint spots, and each would cost as much as a die."""
        read = [track for track in self.tracks.present if track.sighting]
        for spot in spots[:_MOST_SPOTS]:
            place, likely = self._place(spot), long_shots or spot.objectness > _PROMISING
            # A whole tray with two dice in it looks like a 2.
            fits = place.size_px < _LARGEST_DIE_SHARE * min(now.small.shape)
            if likely and fits and not self._is_known(place, read, 0.5):
                self.waiting[spot] = now.at_s

    def _is_known(self, place: Place, tracks: Sequence[Track], edges: float) -> bool:
        known = [*map(self._place, self.waiting), *(track.place for track in tracks)]
        return any(place.is_at(other, edges) for other in known)

    def _is_explained(self, place: Place, tracks: Sequence[Track], now: Observation) -> bool:
        """Whether a change there is one of these dice, or the shadow of one that has just come or gone."""
        changed = [t for t in tracks if not t.present or now.at_s - t.rested_s < _ONE_THROW_S]
        return self._is_known(place, changed, _WITH_ITS_SHADOW) or self._is_known(place, tracks, 1)

    def _place(self, spot: Spot) -> Place:
        return Place(complex(spot.x_px, spot.y_px) * self._scale, spot.size_px * self._scale)

    def _guessed_place(self, point: complex, now: Observation) -> Place:
        return Place(point, (self.tray.die_size or _USUAL_DIE_SHARE) * now.small.shape[1])

    def _box(self, place: Place) -> Box:
        """Room for a die whose corner or shadow is at this place, and more if its size is a guess."""
        reach = place.size_px * (1.7 if self.tray.die_size else 3) * (1 + 1j)
        low, high = (place.centre - reach) / self._scale, (place.centre + reach) / self._scale
        return round(low.real), round(low.imag), round(high.real), round(high.imag)
