"""Every legal order of steps for a roll, for boards that know no rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tavla.rules.dice import Dice, moves_of
from tavla.rules.errors import IllegalError
from tavla.rules.play import Play, Step
from tavla.rules.position import OFF, WAITING, Position
from tavla.rules.turn import Onward, legal_plays, step_error, unfinished

if TYPE_CHECKING:
    from tavla.rules.variants import Variant


class Edge(NamedTuple):
    """A step, the die it uses, and the index of the node it leads to."""

    step: Step
    die: int
    node: int


class Node(NamedTuple):
    """A turn under way, with the mover still on roll. Without edges, the play is complete."""

    position: Position
    dice_left: tuple[int, ...]
    edges: tuple[Edge, ...]


@dataclass(frozen=True)
class StepGraph:
    """The steps that begin some complete legal play. The turn starts at `nodes[0]`.

    Orders that reach the same board with the same dice left share a node.
    """

    variant: Variant
    dice: Dice
    plays: tuple[Play, ...]
    nodes: tuple[Node, ...]

    def refusals(self, node: int = 0) -> dict[tuple[int, int], IllegalError]:
        """Why not, by `(start, die)`, for each checker and die left that has no edge."""
        position, left, edges = self.nodes[node]
        movement = self.variant.movement
        allowed = {(edge.step.start, edge.die) for edge in edges}
        refused = {}
        for start in range(WAITING, OFF, -1):
            for die in dict.fromkeys(left):
                if not position.mover[start] or (start, die) in allowed:
                    continue
                code = movement.obstacle(position, start, die)
                refused[start, die] = (
                    step_error(code, start, movement.landing(start, die))
                    if code
                    else unfinished(self.variant, self.nodes[0].position, self.dice, self.plays, 1)
                )
        return refused


def step_graph(variant: Variant, position: Position, dice: Dice) -> StepGraph:
    onward: Onward = {}
    plays = tuple(legal_plays(variant, position, dice, onward))
    ends = {play.result.flipped() for play in plays}
    # From the last steps back to the first, keep those that lead to the end of a play.
    useful: Onward = {}
    for partial, steps in reversed(onward.items()):
        good = [each for each in steps if each[2] in useful]
        if good or partial[0] in ends:
            useful[partial] = good

    root = position, moves_of(dice)
    index = {root: 0}
    queue, nodes = [root], []
    for partial in queue:
        edges = []
        for step, die, after in useful.get(partial, ()):
            if after not in index:
                index[after] = len(queue)
                queue.append(after)
            edges.append(Edge(step, die, index[after]))
        nodes.append(Node(*partial, tuple(edges)))
    return StepGraph(variant, dice, plays, tuple(nodes))
