"""Ray-casts one die. Rays are parallel, and arrays of vectors are (3, rays), in the die's own axes."""

import numpy as np
from numpy.typing import NDArray

from models.render.looks import SKIN_PX, Look
from models.render.paint import Floats, blend, blur, floats
from models.render.sprite import Lamp

# By axis, then by whether the face points along it: the face's number less one.
_FACES = np.array([[4, 1], [3, 2], [5, 0]])
_REFRACTION = 1.5


def draw_die(look: Look, pose: Floats, size_px: float, lamp: Lamp) -> Floats:
    """A sprite of a die whose edge is `size_px` long, centred on the middle of the cube."""
    half_px = size_px / 2
    reach = int(half_px * min(look.ball_radius, float(np.abs(pose[:2]).sum(1).max()))) + 2
    steps = floats((np.arange(2 * reach) + 0.5 - reach) / half_px)
    starts = (pose[0, :, None, None] * steps + pose[1, :, None, None] * steps[:, None]).reshape(3, -1)
    ray = floats(np.where(np.abs(pose[2]) < 1e-4, 1e-4, -pose[2]))[:, None]
    hit, points = _hit(look, starts, ray)
    sprite = np.zeros((starts.shape[1], 4), np.float32)
    sprite[hit, :3] = _shade(look, points, ray, floats(lamp.direction) @ pose, lamp, 1 / half_px)
    sprite[hit, 3] = 1
    return blur(sprite.reshape(2 * reach, 2 * reach, 4), 0.5)


def _length(vectors: Floats) -> Floats:
    return floats(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + 1e-6)


def _hit(look: Look, starts: Floats, ray: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Which rays meet the die, and where: exact for cube and ball, then stepping on to rounded edges."""
    chord = np.sqrt(np.maximum(look.ball_radius**2 - _length(starts) ** 2, 0))
    near = np.maximum(((-np.sign(ray) - starts) / ray).max(0), -chord)
    far = np.minimum(((np.sign(ray) - starts) / ray).min(0), chord)
    inside = np.flatnonzero(near < far)
    points = starts[:, inside] + near[inside] * ray
    for _ in range(5):
        gap = _length(np.maximum(np.abs(points) - (1 - look.edge_radius), 0)) - look.edge_radius
        points += 1.3 * np.maximum(gap, 0) * ray
    met = (gap < 0.025) & (_length(points) < look.ball_radius + 0.02)
    return inside[met], points[:, met]


def _shade(look: Look, points: Floats, ray: Floats, to_lamp: Floats, lamp: Lamp, pixel: float) -> Floats:
    normals = np.sign(points) * np.maximum(np.abs(points) - (1 - look.edge_radius), 0)
    normals /= _length(normals)
    radii = _length(points)
    normals += (points / radii - normals) * np.clip((radii - look.ball_radius) / 0.04 + 1, 0, 1)
    axis, face, place = _on_face(points)
    pip, from_pip = _pip_cover(look, face, place, pixel)
    body = _skin_at(look, face, place)
    if look.clearness:
        body = _see_through(look, body, points, floats(normals / _length(normals)), ray)
    rays = np.arange(len(axis))
    hollow = from_pip * look.dimple * np.clip((look.rim - np.abs(from_pip)) * 6 + 0.5, 0, 1)
    normals[(axis + 1) % 3, rays] -= hollow.real
    normals[(axis + 2) % 3, rays] -= hollow.imag
    normals /= _length(normals)

    direct = np.maximum(to_lamp @ normals, 0) / max(lamp.direction[2], 0.7)
    facing = np.maximum(-ray[:, 0] @ normals, 0)
    light = lamp.ambient * (0.55 + 0.45 * facing) + (1 - lamp.ambient) * direct
    halfway = (to_lamp - ray[:, 0]) / np.linalg.norm(to_lamp - ray[:, 0])
    # A near lamp mirrors in one part of a flat face, not in all of it at once.
    off_mirror = 1 - halfway @ normals + 0.006 * _length(points - halfway[:, None]) ** 2
    spread = 0.004 + 0.12 * lamp.softness
    shine = look.gloss * np.exp(-off_mirror / spread) * min(1.0, 0.015 / spread + 0.15)
    shine *= 0.3 + 0.7 * np.clip((1 - np.abs(normals).max(0)) * 40, 0, 1)
    shine += look.glint * pip * np.exp(-(np.abs(from_pip - 0.3) ** 2) / 0.09)
    return floats(blend(body, look.pip_colours[face], pip) * light[:, None] + shine[:, None])


def _on_face(points: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.complex64]]:
    """For each point: the axis of its face, the face's number less one, and its place there as u + iv."""
    axis, rays = np.abs(points).argmax(0), np.arange(points.shape[1])
    place = (points[(axis + 1) % 3, rays] + 1j * points[(axis + 2) % 3, rays]).astype(np.complex64)
    return axis, _FACES[axis, (points[axis, rays] > 0).astype(np.intp)], place


def _pip_cover(
    look: Look, face: NDArray[np.intp], place: NDArray[np.complex64], softness: float
) -> tuple[Floats, NDArray[np.complex64]]:
    """How much pip covers each place, and the way from the nearest pip's centre, in pip radii."""
    ways = place[:, None] - look.pips[face]
    way = ways[np.arange(len(face)), (ways.real**2 + ways.imag**2).argmin(1)]
    radius, distance = look.pip_radii[face], np.abs(way)
    cover = np.clip((radius - distance) / softness + 0.5, 0, 1)
    if look.pip_hole:
        cover *= np.clip((distance - radius * look.pip_hole) / softness + 0.5, 0.3, 1)
    return floats(cover), way / radius


def _skin_at(look: Look, face: NDArray[np.intp], place: NDArray[np.complex64]) -> Floats:
    u, v = (
        np.clip((part + 1) * SKIN_PX / 2, 0, SKIN_PX - 1).astype(np.intp) for part in (place.real, place.imag)
    )
    return floats(look.skin[v, u + face * SKIN_PX])


def _see_through(look: Look, body: Floats, points: Floats, normals: Floats, ray: Floats) -> Floats:
    """The body's colour with the far pips and edges showing through it, as they do in a clear die."""
    cosine = -(ray * normals).sum(0)
    bent_cosine = np.sqrt(1 - (1 - np.minimum(cosine**2, 1)) / _REFRACTION**2)
    bent = ray / _REFRACTION + (cosine / _REFRACTION - bent_cosine) * normals
    bent = np.where(np.abs(bent) < 1e-4, 1e-4, bent)
    exits = floats(points + ((np.sign(bent) - points) / bent).min(0) * bent)
    axis, face, place = _on_face(exits)
    far_pip, _ = _pip_cover(look, face, place * np.float32(1.12), 0.14)
    far_edge = np.clip((np.maximum(np.abs(place.real), np.abs(place.imag)) - 0.86) * 8, 0, 1)
    depth = 1 - look.clearness * floats([0.65, 0.4, 0.55])[axis]
    glow = look.clearness * (0.75 * far_pip + 0.35 * far_edge)
    return floats(body * (depth + glow)[:, None] + 0.14 * look.clearness * far_pip[:, None])
