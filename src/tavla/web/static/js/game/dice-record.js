/** What this browser knows first-hand about a match's dice, to hold the server to its promise. */

import { toHex } from "./sha256.js";

/** @import {MatchState} from "./protocol.js" */

/**
 * @typedef {object} DiceRecord
 * @property {string} id
 * @property {string} commitment As it was first seen.
 * @property {string | null} seed The one this browser made.
 * @property {Record<string, string>} seen The throws that were shown, by the number of their action.
 */

const KEY = "tavla.dice.1";
const MATCHES_KEPT = 40;

/** @type {DiceRecord[]} Also the fallback where the browser forbids storage. */
let records = [];

function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "");
    if (Array.isArray(stored)) records = stored;
  } catch {
    // Nothing is stored yet, or nothing can be.
  }
  return records;
}

/** @param {string} id */
export const recordOf = (id) => load().find((record) => record.id === id);

/** @param {MatchState} state @param {(record: DiceRecord) => void} change */
function amend({ id, commitment }, change) {
  if (!commitment) return;
  const record = recordOf(id) ?? { id, commitment, seed: null, seen: {} };
  change(record);
  records = [...records.filter((each) => each !== record), record].slice(-MATCHES_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(records));
  } catch {
    // The record then lasts as long as the page.
  }
}

/** A throw as text that ignores the order of its dice. @param {number} game @param {number[]} dice */
export const throwKey = (game, dice) => `${game}:${[...dice].sort().join("")}`;

/** @param {MatchState} state */
export function witness(state) {
  const throws = state.events.filter(({ type }) => type === "roll" || type === "opening");
  if (throws.length === 0) return;
  amend(state, ({ seen }) => {
    for (const { number, game, dice } of throws) seen[number] ??= throwKey(game, dice ?? []);
  });
}

/** This browser's share of the dice, made only after the server's promise has arrived.
 * @param {MatchState} state */
export function seedFor(state) {
  let seed = toHex(crypto.getRandomValues(new Uint8Array(16)));
  amend(state, (record) => {
    record.seed ??= seed;
    seed = record.seed;
  });
  return seed;
}
