/** The sounds of the table, made from filtered noise and short tones. */

import { afterFrame, soon } from "../frame.js";
import { settings } from "../settings.js";

/** @typedef {[delay: number, hertz: number, loudness: number, length: number]} Knock */

/** @satisfies {Record<string, Knock[]>} */
const SOUNDS = {
  roll: [
    [0, 2300, 0.5, 0.035],
    [0.05, 2900, 0.4, 0.03],
    [0.12, 2000, 0.45, 0.035],
    [0.17, 2700, 0.3, 0.03],
    [0.24, 2200, 0.22, 0.03],
    [0.29, 3000, 0.14, 0.025],
  ],
  place: [[0, 950, 0.7, 0.06]],
  hit: [
    [0, 1700, 1, 0.05],
    [0.03, 520, 0.9, 0.14],
  ],
  off: [
    [0, 1300, 0.55, 0.05],
    [0.07, 1900, 0.4, 0.07],
  ],
  cube: [[0, 380, 0.9, 0.18]],
};

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let hiss;

function open() {
  if (context) return;
  context = new AudioContext();
  hiss = context.createBuffer(1, context.sampleRate / 4, context.sampleRate);
  hiss.getChannelData(0).set(Array.from({ length: hiss.length }, () => Math.random() * 2 - 1));
}

/** Sound is slow to set up, and must not hold back the picture. */
function wake() {
  if (!settings.sound || context?.state === "running") return;
  if (context) context.resume();
  else afterFrame(open);
}

// Browsers allow sound only once the player has touched the page.
for (const gesture of ["click", "pointerup", "keydown"]) addEventListener(gesture, wake);

/** @param {keyof typeof SOUNDS} name @param {number} delay in milliseconds */
export function sound(name, delay = 0) {
  if (!settings.sound || context?.state !== "running" || document.hidden) return;
  const [audio, due] = [context, context.currentTime + delay / 1000];
  soon(() => knock(audio, SOUNDS[name], Math.max(due, audio.currentTime)));
}

/** @param {AudioContext} context @param {Knock[]} knocks @param {number} due by its clock */
function knock(context, knocks, due) {
  for (const [after, hertz, loudness, length] of knocks) {
    const start = due + after;
    // No two knocks on wood sound quite alike.
    const frequency = hertz * (0.94 + Math.random() * 0.12);
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(loudness, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + length);
    fade.connect(context.destination);
    const click = new AudioBufferSourceNode(context, { buffer: hiss });
    click
      .connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 2.5 }))
      .connect(fade);
    const body = new OscillatorNode(context, { frequency: frequency / 3.7 });
    body.connect(new GainNode(context, { gain: 0.35 })).connect(fade);
    for (const source of [click, body]) {
      source.start(start);
      source.stop(start + length);
    }
  }
}

/** The sound of a step that lands after `delay`. @param {import("./position.js").Step} step */
export function stepSound({ end, hit }, delay = 0) {
  sound(hit ? "hit" : end === 0 ? "off" : "place", delay);
}
