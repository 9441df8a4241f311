/** The board for the keyboard and the screen reader: every place is a labelled control. */

import { set, svg } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { centre } from "./geometry.js";
import { BAR, inPlay, isPoint, OFF, opposite, PLACES, WAITING } from "./position.js";

/** @import {Scene} from "./board.js" */

/** @param {number} count @param {boolean} white */
function describe(count, white) {
  return white
    ? ngettext("%(num)s white checker", "%(num)s white checkers", count)
    : ngettext("%(num)s black checker", "%(num)s black checkers", count);
}

/** Each side's checkers on a place. @param {Scene} scene @param {number} place */
function heldOn({ position, mover, checkers }, place) {
  return position.map((side, owner) => {
    if (place === OFF) return checkers - inPlay(side);
    return side[isPoint(place) && owner !== mover ? opposite(place) : place];
  });
}

/** @param {number[]} held @param {number} white @param {number} place */
function label(held, white, place) {
  const parts = held.flatMap((count, side) => (count ? describe(count, side === white) : []));
  const contents = parts.join(", ") || _("empty");
  if (place === OFF) return _("Tray: %(contents)s", { contents });
  if (place === BAR) return _("Bar: %(contents)s", { contents });
  if (place === WAITING) return _("Waiting to enter: %(contents)s", { contents });
  return _("Point %(point)s: %(contents)s", { point: place, contents });
}

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Places {
  #places = PLACES.map((place) => svg("rect", { "data-place": place, rx: 10 }));
  #summary = svg("rect", { role: "img", width: 1, height: 1 });
  element = svg("g", { class: "places" }, this.#summary, ...[...this.#places].reverse());
  /** The one place that Tab stops at; the arrow keys reach the others. */
  #current = 13;
  /** Once played on, the board keeps the focus between turns. */
  #focusable = false;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {string[]} What each place was last drawn from; a tap changes only two. */
  #drawn = [];

  /** @param {(place: number) => void} choose */
  constructor(choose) {
    this.#places.forEach((element, place) => {
      set(element, {
        // A screen reader clicks without a pointer.
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && choose(place),
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key === "Enter") choose(place);
          else if (event.key in DIRECTIONS) this.#step(place, DIRECTIONS[event.key]);
          else return;
          event.preventDefault();
        },
      });
    });
  }

  /** @param {Scene} scene @param {boolean} live whether the board takes input */
  draw(scene, live) {
    this.#scene = scene;
    this.#focusable ||= live;
    const waiting = scene.position.some((side) => side[WAITING] > 0);
    if (!waiting && this.#current === WAITING) this.#current = 24;
    const { geometry, mover, near, white } = scene;
    const all = JSON.stringify([geometry.key, mover, near, white, live, waiting, this.#current]);
    this.#places.forEach((element, place) => {
      const held = heldOn(scene, place);
      if (this.#drawn[place] === `${all} ${held}`) return;
      this.#drawn[place] = `${all} ${held}`;
      set(element, {
        ...scene.geometry.box(place, scene.mover === scene.near),
        role: live ? "button" : "img",
        tabindex: this.#focusable && (place === this.#current ? 0 : -1),
        display: place === WAITING && !waiting && "none",
        "aria-label": label(held, white, place),
      });
    });
    const summary = [
      scene.dice.length > 0 &&
        _("Dice: %(dice)s", { dice: scene.dice.map((die) => die.value).join(", ") }),
      scene.cube && _("Cube: %(value)s", { value: scene.cube.value }),
    ].filter(Boolean);
    set(this.#summary, { "aria-label": summary.join(". "), display: !summary.length && "none" });
  }

  /** Moves the focus to the nearest place in a direction. @param {number} from @param {number[]} direction */
  #step(from, [dx, dy]) {
    const scene = this.#scene;
    if (!scene) return;
    const spots = this.#places.map((_, place) =>
      centre(scene.geometry.box(place, scene.mover === scene.near)),
    );
    const costs = spots.map(({ x, y }, place) => {
      const ahead = (x - spots[from].x) * dx + (y - spots[from].y) * dy;
      const aside = Math.abs((x - spots[from].x) * dy + (y - spots[from].y) * dx);
      return ahead > 1 && !this.#places[place].hasAttribute("display")
        ? ahead + 2 * aside
        : Infinity;
    });
    const least = Math.min(...costs);
    if (least === Infinity) return;
    set(this.#places[this.#current], { tabindex: -1 });
    this.#current = costs.indexOf(least);
    set(this.#places[this.#current], { tabindex: 0 }).focus();
  }
}
