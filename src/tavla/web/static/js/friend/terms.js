/** The start screen's options for a match with a friend. */

import { find } from "../dom.js";
import { changeSettings, settings } from "../settings.js";

/** Seconds: free for each move, and in the bank for each point of the match.
 * @type {Record<string, {delay: number, point: number}>} */
const CLOCKS = {
  tournament: { delay: 12, point: 120 },
  speed: { delay: 10, point: 24 },
  relaxed: { delay: 30, point: 300 },
};
/** A money session has no length, so it gets the bank of a match to this. */
const SESSION_POINTS = 11;

const clock = find("#friend-clock", HTMLSelectElement);
const hints = find("#friend-hints", HTMLInputElement);

const { friendClock, friendHints } = settings.newMatch;
clock.value = `${friendClock}` in CLOCKS ? `${friendClock}` : "";
hints.checked = friendHints === true;
find("#friend-terms").addEventListener("change", () => {
  const chosen = { friendClock: clock.value, friendHints: hints.checked };
  changeSettings({ newMatch: { ...settings.newMatch, ...chosen } });
});

/** The fields to add to a request for a new match. @param {number} length */
export function friendTerms(length) {
  const times = CLOCKS[clock.value];
  return {
    hints: hints.checked,
    clock: times ? { delay: times.delay, bank: times.point * (length || SESSION_POINTS) } : null,
  };
}
