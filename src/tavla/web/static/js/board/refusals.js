/** Why a step is not on offer, in a sentence. The graph has already decided; this only explains. */

import { _, ngettext } from "../i18n.js";
import { BAR, OFF, opposite } from "./position.js";

/** @import {Turn} from "./turn.js" */

const HOME = 6;

/** Why the checker on `start` cannot move at all, or cannot go to `end`.
 * @param {Turn} turn @param {number} start @param {number} [end] */
export function whyNot(turn, start, end) {
  const own = turn.position[turn.side];
  if (turn.complete) return _("The dice are played. Press Done, or Undo.");
  if (own[BAR] > 0 && start !== BAR) return _("Enter from the bar first.");
  const from = Math.min(start, BAR);
  const { left } = turn;
  const landing = (/** @type {number} */ pips) => Math.max(from - pips, OFF);
  if (end !== undefined && end >= from) return _("Checkers only move towards home.");
  const dice = [...new Set(left)].filter((die) => end === undefined || landing(die) === end);
  if (dice.length === 0) return whyNotSoFar(turn, from, end ?? OFF);
  const obstacles = dice.map((die) => obstacle(turn, from, die));
  if (obstacles.includes(null)) return duty(turn);
  const [first, second] = dice.map(landing);
  if (dice.length === 2 && isClosed(turn, first) && isClosed(turn, second)) {
    return _("Points %(first)s and %(second)s are closed.", { first, second });
  }
  return obstacles[0] ?? duty(turn);
}

/** Why a tap on a place without a checker of one's own did nothing. @param {Turn} turn @param {number} end */
export function whyNotOnto(turn, end) {
  const own = turn.position[turn.side];
  if (turn.complete || own[BAR] > 0) return whyNot(turn, end);
  if (isClosed(turn, end)) return closed(end);
  if (end !== OFF) return _("Tap one of your checkers, or drag it.");
  return whyNot(turn, own.findIndex(Boolean), OFF);
}

/** For a place that no single die reaches. @param {Turn} turn @param {number} from @param {number} end */
function whyNotSoFar(turn, from, end) {
  const own = turn.position[turn.side];
  const { left } = turn;
  if (isClosed(turn, end)) return closed(end);
  if (end === OFF && own.some((count, place) => place > HOME && count > 0)) return notAllHome();
  const fits = left.some((_die, last) => {
    return left.slice(0, last + 1).reduce((sum, die) => sum + die) === from - end;
  });
  if (!fits) return _("That does not fit the dice.");
  if (own[BAR] > 1) return _("Enter from the bar first.");
  const open = left.some((die) => turn.targets(from).includes(from - die));
  const stopped = open || left.every((die) => isClosed(turn, from - die));
  return stopped ? _("The way there is blocked.") : duty(turn);
}

/** @param {Turn} turn @param {number} from @param {number} die */
function obstacle(turn, from, die) {
  const highest = turn.position[turn.side].findLastIndex(Boolean);
  if (from > die) return isClosed(turn, from - die) ? closed(from - die) : null;
  if (highest > HOME) return notAllHome();
  return die > from && highest > from
    ? _("A larger die bears off from your highest point only.")
    : null;
}

/** The step is possible in itself, but the rest of the roll could not follow it. @param {Turn} turn */
function duty(turn) {
  const play = [...turn.steps, ...turn.anyEnding()];
  if (turn.dice.length === 4) {
    return ngettext(
      "You must make %(num)s move with this double.",
      "You must make %(num)s moves with this double.",
      play.length,
    );
  }
  if (play.length === 2) return _("You must play both dice.");
  return _("You must play the %(die)s.", { die: play[0].die });
}

/** @param {Turn} turn @param {number} point */
const isClosed = (turn, point) => point > OFF && turn.position[1 - turn.side][opposite(point)] > 1;
/** @param {number} point */
const closed = (point) => _("Point %(point)s is closed.", { point });
const notAllHome = () => _("Bring all your checkers home before bearing off.");
