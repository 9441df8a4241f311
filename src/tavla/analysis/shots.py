"""Which rolls hit a blot, counted exactly under a variant's rules."""

from tavla.rules import BAR, OFF, ROLLS, WAITING, Dice, Position, Variant


def shots(variant: Variant, position: Position) -> dict[Dice, set[int]]:
    """The rolls with which the mover can legally hit, each with the points that it can hit on.

    In Acey-Deucey a 1-2 includes the double named after it, but not the extra roll.
    """
    if position.is_race or 1 not in position.opponent[1:BAR]:
        return {}
    found = {dice: _targets(variant, position, dice) for dice in ROLLS}
    return {dice: points for dice, points in found.items() if points}


def ways(rolls: dict[Dice, set[int]]) -> int:
    """How many of the 36 throws of two dice these rolls are."""
    return sum(1 if high == low else 2 for high, low in rolls)


def _targets(variant: Variant, position: Position, dice: Dice) -> set[int]:
    if dice[0] == dice[1]:
        return _targets_of_double(variant, position, dice[0])
    targets = set()
    for play in variant.legal_plays(position, dice):
        targets |= {step.end for step in play.steps if step.hit}
        if variant.acey_deucey and dice == (2, 1) and len(play.steps) == 2:
            for die in range(1, 7):
                targets |= _targets_of_double(variant, play.result.flipped(), die)
    return targets


def _targets_of_double(variant: Variant, position: Position, die: int) -> set[int]:
    # A double can have a thousand plays. But no move of it spoils another, so it is enough to
    # enter what is on the bar and then follow each checker alone.
    if variant.all_or_nothing_doubles and not _is_playable_in_full(variant, position, die):
        return set()
    entering = min(position.mover[BAR], 4)
    targets, entered = _walk(variant, position, [BAR] * entering, die)
    for start in range(WAITING, OFF, -1):
        if entered.mover[start]:
            path = [start, *range(min(start, BAR) - die, OFF, -die)]
            targets |= _walk(variant, entered, path[: 4 - entering], die)[0]
    return targets


def _walk(
    variant: Variant, position: Position, starts: list[int], die: int
) -> tuple[set[int], Position]:
    """Move from each start in turn until a rule forbids it: the hits, and the board by then."""
    movement, hits = variant.movement, set()
    for start in starts:
        if movement.obstacle(position, start, die):
            break
        step, position = movement.move(position, start, movement.landing(start, die))
        if step.hit:
            hits.add(step.end)
    return hits, position


def _is_playable_in_full(variant: Variant, position: Position, die: int) -> bool:
    for _ in range(4):
        steps = variant.movement.steps(position, die)
        if not steps:
            return position.is_over
        _, position = steps[0]
    return True
