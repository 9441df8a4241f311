/** Putting checkers on a board, taking them off and dragging them about, with no rules of play. */

import { BAR, inPlay, isPoint, OFF, opposite } from "../board/position.js";
import { toast } from "../dialog.js";
import { _ } from "../i18n.js";

/** @import {Board} from "../board/board.js" */
/** @import {Position, Side} from "../board/position.js" */

/**
 * @param {Board} board
 * @param {() => Side | null} brush Whose checkers a tap adds; null takes them away.
 * @param {(position: Position) => void} changed
 */
export function arrange(board, brush, changed) {
  /** Who stands on a place that is numbered for `side`, and its own number for it.
   * @param {number} place @param {Side} side */
  const holder = (place, side) =>
    isPoint(place) && board.view.position[1 - side][opposite(place)] > 0
      ? [1 - side, opposite(place)]
      : [side, place];

  /** @param {Side} side @param {number} from @param {number} to */
  function move(side, from, to) {
    const position = board.view.position.map((each) => [...each]);
    if (from === OFF && inPlay(position[side]) >= board.view.checkers) {
      return toast(_("All of those checkers are on the board. Drag one, or remove one first."));
    }
    const [occupant, place] = holder(to, side);
    const [others, hit] = [position[occupant][place], occupant !== side];
    if ((from !== OFF && !position[side][from]) || (hit && others > 1)) return;
    if (hit) {
      position[occupant][place] = 0;
      position[occupant][BAR] += 1;
    }
    if (from !== OFF) position[side][from] -= 1;
    if (to !== OFF) position[side][to] += 1;
    changed(position);
  }

  /** @param {number} place @param {Side} side @param {Side | null} colour */
  function tap(place, side, colour) {
    if (place === OFF) return;
    const [occupant, own] = holder(place, side);
    const taken = board.view.position[occupant][own] > 0;
    if (colour === null || (isPoint(place) && taken && occupant !== colour))
      move(occupant, own, OFF);
    else if (!isPoint(place) || side === colour) move(side, OFF, place);
    else move(colour, OFF, opposite(place));
  }

  board.listen({
    tap: (place, side) => tap(place, side, brush()),
    targets: () => [],
    drop: (from, to) => move(board.view.mover, from, to),
  });

  /** @param {Event} event */
  const placeUnder = ({ target }) => Number(target instanceof SVGElement && target.dataset.place);
  board.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    tap(placeUnder(event), board.view.mover, null);
  });

  // The board lets only the mover's checkers be dragged, so the side under the finger is the mover
  // for as long as the press lasts.
  /** @type {Side | null} */
  let onRoll = null;
  board.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    onRoll = board.view.mover;
    [board.view.mover] = holder(placeUnder(event), onRoll);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    board.element.addEventListener(ending, () => {
      if (onRoll !== null) board.update({ mover: onRoll }, "snap");
      onRoll = null;
    });
  }
}
