"""Place the nodes of a small graph: each connected group on its own, and the groups in rows."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components, shortest_path

Points = NDArray[np.float64]
TALLEST = 520
ROUNDS = 300
STARTS = 8


def room_in(width: int) -> Points:
    """The pixels that a node and its name take. At least three fit side by side."""
    return np.array([min(160, width // 3), 112.0])


def place_nodes(n_nodes: int, links: Sequence[tuple[int, int, float]], width: int) -> Points:
    """Each node's x and y. A link is two nodes and their wanted distance, where 1 is a node's room."""
    room, lengths = room_in(width), np.zeros((n_nodes, n_nodes))
    for one, other, length in links:
        lengths[one, other] = length
    distances = shortest_path(lengths, directed=False)
    n_groups, group_of = connected_components(lengths, directed=False)
    groups = [np.flatnonzero(group_of == group) for group in range(n_groups)]
    shapes = [_shape(distances[np.ix_(nodes, nodes)], width) for nodes in groups]
    sizes = [shape.max(axis=0) + room for shape in shapes]

    points, top = np.zeros((n_nodes, 2)), 0.0
    for row in _rows(sizes, width):
        height = max(sizes[group][1] for group in row)
        gap = (width - sum(sizes[group][0] for group in row)) / (len(row) + 1)
        left = gap
        for group in row:
            points[groups[group]] = shapes[group] + room / 2 + (left, top + (height - sizes[group][1]) / 2)
            left += sizes[group][0] + gap
        top += height
    return points


def clearest(spots: Sequence[Sequence[float]], taken: Sequence[Sequence[float]], enough: float) -> int:
    """The first spot that is `enough` away from all that are taken, or else the one that is furthest."""
    clearances = [min([enough, *(math.dist(spot, other) for other in taken)]) for spot in spots]
    return clearances.index(max(clearances))


def _rows(sizes: list[Points], width: int) -> list[list[int]]:
    """The tallest groups first, each in the first row that has room."""
    rows: list[list[int]] = []
    for group in sorted(range(len(sizes)), key=lambda group: -round(sizes[group][1])):
        row = next((row for row in rows if sum(sizes[each][0] for each in (*row, group)) < width + 1), None)
        if row is None:
            rows.append([group])
        else:
            row.append(group)
    return rows


def _shape(distances: Points, width: int) -> Points:
    """One group in pixels from its top left corner, lying on its long side."""
    room = room_in(width)
    if distances.max() > width / room[0] - 1:
        # Too long for a straight line, so it is bent round a circle.
        diameter = max(width / room[0] - 1, (distances.max() + 2) / np.pi)
        distances = diameter * np.sin(distances / diameter)
    tries = _relax(np.random.default_rng(0).normal(size=(STARTS, len(distances), 2)), distances)
    points = min(tries, key=lambda points: round(_stress(points, distances), 3))
    points = points - points.mean(axis=0)
    points = points @ np.linalg.svd(points)[2].T
    # The first node, which is the strongest finding's antecedent, goes to the left.
    points *= np.where(points[0] > 0, -1, 1)
    # A tight group can't have its distances in a plane, and must grow until its nodes have room.
    crowding = np.minimum(distances, 1) / (_gaps(points) + np.eye(len(points)))
    points = (points - points.min(axis=0)) * np.clip(crowding.max(), 1, 2.5) * room
    fitted = points * np.minimum(1, (width - room[0], TALLEST) / np.maximum(points.max(axis=0), 1))
    return _pushed_apart(fitted, room)


def _pushed_apart(points: Points, room: Points) -> Points:
    """Move nodes down until no two rooms overlap. A page can grow longer, but not wider."""
    order = np.argsort(points[:, 1].round(), kind="stable")
    for turn, node in enumerate(order):
        above = points[order[:turn]]
        in_the_way = above[np.abs(above[:, 0] - points[node, 0]) < room[0] - 2]
        points[node, 1] = np.max(in_the_way[:, 1] + room[1], initial=points[node, 1])
    return points


def _relax(points: Points, distances: Points) -> Points:
    """Stress majorization of several layouts at once: move each node towards where its distances put it."""
    weights = _weights(distances)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(ROUNDS):
        pull = weights * distances / np.maximum(_gaps(points), 1e-9)
        points = solve @ (pull.sum(axis=-1, keepdims=True) * points - pull @ points)
    return points


def _stress(points: Points, distances: Points) -> float:
    return float((_weights(distances) * (_gaps(points) - distances) ** 2).sum())


def _weights(distances: Points) -> Points:
    weights: Points = np.where(distances > 0, distances, np.inf) ** -2
    return weights


def _gaps(points: Points) -> Points:
    gaps: Points = np.linalg.norm(points[..., None, :] - points[..., None, :, :], axis=-1)
    return gaps
