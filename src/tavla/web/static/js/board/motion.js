/** How long things take. The state always changes first; an animation only shows the way there. */

import { settings } from "../settings.js";

/** Milliseconds at normal speed. */
const TIMES = {
  none: 0,
  own: 200,
  snap: 80,
  back: 150,
  tumble: 350,
  look: 500,
  step: 300,
  hit: 250,
  hold: 1200,
};

/** @typedef {keyof typeof TIMES} Pace */

/** @type {Record<string, number>} */
const SPEEDS = { off: 0, fast: 0.55, normal: 1, slow: 1.7 };

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Pace} pace */
export const duration = (pace) => TIMES[pace] * (SPEEDS[settings.speed] ?? 1);

/** Waits, also under reduced motion: the other side's play must still be easy to follow.
 * @param {Pace[]} paces */
export async function pause(...paces) {
  const time = paces.reduce((sum, pace) => sum + duration(pace), 0);
  if (time > 0 && !document.hidden) await new Promise((done) => setTimeout(done, time));
}

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {Pace} pace
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, keyframes, pace, options = {}) {
  if (reduced.matches || duration(pace) === 0) return;
  const easing = "cubic-bezier(.3,.1,.2,1)";
  const timing = { duration: duration(pace), easing, ...options };
  return element.animate(keyframes, { fill: "backwards", ...timing });
}

/** A CSS transform to a spot on the board. @param {{x: number, y: number}} spot */
export function at({ x, y }, scale = 1, degrees = 0) {
  return `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;
}
