"""From PDF user space to the coordinates of a view of the page."""

from functools import lru_cache

import numpy as np

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Floats, View


class Space:
    def __init__(self, frame: Box, rotation: int, turns: int) -> None:
        """`rotation` displays the page and `turns` then sets its text upright, both in clockwise quarter turns."""
        left, top, right, bottom = frame
        width, height = right - left, top - bottom
        # Each row gives one side of a box from its four sides in user space and a constant.
        sides = np.array([[1, 0, 0, 0, -left], [0, -1, 0, 0, top], [0, 0, 1, 0, -left], [0, 0, 0, -1, top]])
        for _ in range((rotation + turns) % 4):
            far = np.array([0, 0, 0, 0, height])
            sides, width, height = np.array([far - sides[3], sides[0], far - sides[1], sides[2]]), height, width
        self._weights, self._shifts = sides[:, :4].copy(), sides[:, 4:].copy()
        self.matrix = np.array([sides[:2, 0] + sides[:2, 2], sides[:2, 1] + sides[:2, 3], sides[:2, 4]])
        self.view = View(width, height, turns)

    def points(self, points: Floats) -> Floats:
        return transform(points, self.matrix)

    def boxes(self, boxes: Floats) -> Floats:
        sides: Floats = self._weights @ boxes.T + self._shifts
        return sides.T


space_of = lru_cache(maxsize=16)(Space)


def transform(points: Floats, matrix: Floats) -> Floats:
    moved: Floats = points @ matrix[:2] + matrix[2]
    return moved
