/** The two lines beside the board that say what is going on, and the screen reader's commentary. */

import { fill, find, html, write } from "../dom.js";

const headline = find("#headline");
const detail = find("#detail");
const refusal = find("#refusal");
const commentary = find("#commentary");

/** @param {string} first @param {string} second */
export function say(first, second = "") {
  write(refusal, "");
  write(headline, first);
  write(detail, second);
}

/** A refusal or a question, which stands out until the next thing is said. @param {string} sentence */
export function alert(sentence) {
  fill(refusal, sentence);
  for (const nudge of refusal.getAnimations()) nudge.play();
}

/** For screen readers only. @param {string} sentence */
export function announce(sentence) {
  if (sentence) fill(commentary, ...[...commentary.children].slice(-5), html("p", {}, sentence));
}
