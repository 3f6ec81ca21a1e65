"""From PDF user space to the coordinates of a view of the page."""

import numpy as np

from tablesift.model import Box
from tablesift.readers.pdf.page import Floats, View


class Space:
    def __init__(self, frame: Box, rotation: int, turns: int) -> None:
        """`rotation` displays the page and `turns` then sets its text upright, both in clockwise quarter turns."""
        left, top, right, bottom = frame
        width, height = right - left, top - bottom
        across, down, origin = (1.0, 0.0), (0.0, -1.0), (-left, top)
        for _ in range((rotation + turns) % 4):
            across, down = (-across[1], across[0]), (-down[1], down[0])
            origin, width, height = (height - origin[1], origin[0]), height, width
        self.matrix = np.array([across, down, origin])
        self.view = View(width, height, turns)

    def points(self, points: Floats) -> Floats:
        return transform(points, self.matrix)

    def boxes(self, boxes: Floats) -> Floats:
        return transform_boxes(boxes, self.matrix)


def transform(points: Floats, matrix: Floats) -> Floats:
    return points @ matrix[:2] + matrix[2]


def transform_boxes(boxes: Floats, matrix: Floats) -> Floats:
    """Boxes given by opposite corners, as left, top, right, bottom after a matrix that keeps them axis-parallel."""
    (a, b), (c, d), (e, f) = matrix.tolist()
    x0, y0, x1, y1 = boxes.T
    out = np.empty((4, len(boxes)))
    first, second = (x0 * a, x1 * a) if abs(a) >= abs(c) else (y0 * c, y1 * c)
    out[0], out[2] = np.minimum(first, second) + e, np.maximum(first, second) + e
    first, second = (y0 * d, y1 * d) if abs(a) >= abs(c) else (x0 * b, x1 * b)
    out[1], out[3] = np.minimum(first, second) + f, np.maximum(first, second) + f
    return out.T
