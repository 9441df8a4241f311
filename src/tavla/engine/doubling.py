"""The verdict on a cube decision, from its equities."""

import numpy as np

from tavla.engine.cube_net import CubeNet
from tavla.engine.layout import UNAVAILABLE, Array
from tavla.engine.results import Chances, CubeDecision, right_action
from tavla.engine.search import Search

_LEAST_RECUBE = 1e-6
_LIVE = CubeNet.flat(1)


def decide(
    search: Search, board: Array, no_double: float, double_take: float, chances: Chances
) -> CubeDecision:
    take_point = _take_point(search, board, chances, double_take)
    action = right_action(no_double, double_take, search.cube.stakes)
    return CubeDecision(no_double, double_take, 1.0, *action, chances, take_point)


def _take_point(search: Search, board: Array, chances: Chances, double_take: float) -> float:
    """Slide the winning chance along a live cube's model, fitted to the search's `double_take`.

    The search shows how much the cube is worth to the taker here: on the last roll, nothing.
    """
    win = min(max(chances.win, 1e-6), 1 - 1e-6)
    wins = np.append(np.linspace(0, 1, 201), win)
    scale = np.stack([wins / win] * 3 + [(1 - wins) / (1 - win)] * 2, axis=1)
    slid = scale * (win, *chances[1:])
    zeros, boards = np.zeros(len(wins), np.int64), np.tile(board, (len(wins), 1))
    live = search.cube.estimate(search.judge, boards, slid, zeros, zeros, exact=False, net=_LIVE)
    pay = search.cube.payoffs[0, 1]
    steps = [pay[0] - pay[3], *np.diff(pay[:3]), *np.diff(pay[3:])]
    dead = pay[3] + slid @ steps
    recube = live[:, 1, UNAVAILABLE] - dead
    efficiency = (double_take - dead[-1]) / min(recube[-1], -_LEAST_RECUBE)
    takes = dead + min(max(efficiency, 0), 1) * recube
    return 1 - float(np.interp(1 - double_take + takes[-1], takes[:-1], wins[:-1]))
