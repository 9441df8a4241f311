/** The dice and the doubling cube. */

import { fill, set, svg, write } from "../dom.js";
import { animate, at } from "./motion.js";

/** @import {Scene} from "./board.js" */
/** @import {Box} from "./geometry.js" */
/** @import {Pace} from "./motion.js" */
/** @import {Paints} from "./paints.js" */

/**
 * @typedef {object} Die
 * @property {number} value
 * @property {number} [side] Whose it is; the mover's unless given.
 * @property {"fresh" | "used" | "dead"} [state]
 */
/** @typedef {{value: number, owner: number | null, offeredBy?: number | null}} Cube */

/** The pips of each face, on a grid of nine. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const BLOCK = { x: -46, y: -46, width: 92, height: 92, rx: 18 };
/** Thrown dice never lie quite square. */
const TILTS = [-7, 5, -3, 8];

/** @param {number} value */
function pips(value) {
  return PIPS[value - 1].map((cell) => {
    const [cx, cy] = [((cell % 3) - 1) * 23, (Math.floor(cell / 3) - 1) * 23];
    return svg("circle", { cx, cy, r: value === 1 ? 12 : 8.5, class: "pip" });
  });
}

/** A die for use in text or on a button. @param {number} value */
export function dieIcon(value) {
  const attributes = { class: "die-icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, svg("rect", BLOCK), ...pips(value));
}

/** A block with a shadow, a side and a lit top. @param {Paints} paints @param {string} colour */
function block(paints, colour) {
  return [
    svg("rect", { ...BLOCK, x: -45, y: -36, width: 98, height: 98, rx: 24, class: "cast" }),
    svg("rect", { ...BLOCK, y: -38, class: `flank ${colour}` }),
    svg("rect", { ...BLOCK, fill: paints.url(`${colour}-rim`), class: `outline ${colour}` }),
    svg("rect", { x: -40, y: -40, width: 80, height: 80, rx: 22, class: `top ${colour}` }),
  ];
}

/** The dice a roll shows: the higher first, and four for a double. @param {number[]} roll @returns {Die[]} */
export function diceOf([first, second]) {
  const values = first === second ? Array(4).fill(first) : [first, second].sort((a, b) => b - a);
  return values.map((value) => ({ value }));
}

export class Dice {
  element = svg("g", { class: "dice" });
  /** @type {Box | null} Where a tap counts as a tap on the dice. */
  box = null;
  #drawn = "";
  #paints;

  /** @param {Paints} paints */
  constructor(paints) {
    this.#paints = paints;
  }

  /** @param {Scene} scene */
  draw({ dice, geometry, mover, near, white }) {
    const drawing = JSON.stringify([dice, geometry.key, mover, near, white]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    const size = geometry.field > 1300 ? (dice.length > 2 ? 1.3 : 1.5) : 1.04;
    const gap = 112 * size;
    while (this.element.children.length > dice.length) this.element.lastChild?.remove();
    while (this.element.children.length < dice.length) this.element.append(svg("g"));
    dice.forEach((die, index) => {
      const side = die.side ?? mover;
      const own = dice.filter((each) => (each.side ?? mover) === side);
      const { x, y } = geometry.dice(side === near);
      const spot = { x: x + (own.indexOf(die) - (own.length - 1) / 2) * gap, y: y - 3 };
      const colour = side === white ? "white" : "black";
      const element = /** @type {SVGElement} */ (this.element.children[index]);
      const state = die.state ?? "fresh";
      element.style.transform = at(spot, size * (state === "used" ? 0.84 : 1), TILTS[index]);
      const same = element.matches(`.${colour}[data-value="${die.value}"]`);
      set(element, { class: `die ${colour}`, "data-value": die.value, "data-state": state });
      if (same) return;
      const veil = svg("rect", { ...BLOCK, height: 100, class: "veil" });
      const face = svg("g", {}, ...block(this.#paints, colour), ...pips(die.value), veil);
      // Across the pips of a 2 or a 3, not along them.
      fill(element, face, svg("path", { d: "M-52-52L52 52", class: "strike" }));
    });
    const { x, y } = geometry.dice(mover === near);
    const [width, height] = [Math.max(dice.length, 2) * gap + 20, gap + 10];
    this.box = { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Throws the dice that are showing. @param {boolean} near whether they come from the bottom */
  tumble(near) {
    const way = near ? 1 : -1;
    [...this.element.children].forEach((die, index) => {
      const spin = (index % 2 ? -1 : 1) * way;
      const keyframes = [
        { transform: at({ x: 90 * way, y: 210 * way }, 1.45, 400 * spin), opacity: 0 },
        {
          transform: at({ x: -12 * way, y: -26 * way }, 0.96, 70 * spin),
          opacity: 1,
          offset: 0.55,
        },
        { transform: at({ x: -8 * way, y: -12 * way }, 1.1, 18 * spin), offset: 0.78 },
        { transform: at({ x: 0, y: 0 }) },
      ];
      for (const part of die.children) animate(part, keyframes, "tumble", { easing: "ease-out" });
    });
  }
}

export class DoublingCube {
  #face = svg("text");
  element = svg("g", { class: "cube" });

  /** @param {Paints} paints */
  constructor(paints) {
    this.element.append(...block(paints, "white"), this.#face);
  }

  /** @param {Scene} scene @param {Pace} pace */
  draw({ cube, geometry, near }, pace) {
    set(this.element, { visibility: !cube && "hidden" });
    if (!cube) return;
    const offered = cube.offeredBy != null;
    const face = `${offered ? cube.value * 2 : cube.value === 1 ? 64 : cube.value}`;
    write(set(this.#face, { "data-digits": face.length }), face);
    const before = this.element.style.transform;
    this.element.style.transform = offered
      ? at(geometry.dice(cube.offeredBy === near), geometry.tall ? 1.7 : 1.2, -6)
      : at(geometry.cube(cube.owner === null ? null : cube.owner === near), 0.98);
    const { transform } = this.element.style;
    if (before && before !== transform && pace !== "none") {
      animate(this.element, [{ transform: before }, { transform }], "step");
    }
  }
}
