/** The gradients, grain and shapes that a board is drawn with. Their colours are in board.css. */

import { svg } from "../dom.js";
import { EDGE } from "./geometry.js";

const TILE = { width: 320, height: 640 };

let boards = 0;
/** @type {Record<string, Promise<string>>} */
const tiles = {};

/** The address of a material's tile, which is drawn once. @param {"wood" | "felt"} material */
function grain(material) {
  tiles[material] ??= new Promise((done) => {
    const worker = new Worker(new URL("grain.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => done(URL.createObjectURL(data));
    worker.postMessage({ material, ...TILE });
  });
  return tiles[material];
}

/** @typedef {[offset: number, colour: string, opacity?: number]} Stop */

export class Paints {
  #prefix = `board${++boards}-`;
  #wood = svg("image", TILE);
  #field = svg("image", TILE);

  constructor() {
    this.element = svg(
      "defs",
      {},
      this.#pattern("grain", "scale(1.9 2.3)", this.#wood),
      svg("pattern", {
        id: this.#id("cross-grain"),
        href: this.href("grain"),
        patternTransform: "rotate(90) scale(1.3 2.8)",
      }),
      this.#pattern("field-grain", "translate(130 90) scale(1.45 2.3)", this.#field),
      this.#radial("shadow", {}, [0.78, "#000", 0.55], [1, "#000", 0]),
      this.#radial("lamp", { r: 0.72 }, [0, "#fff", 0.1], [0.55, "#fff", 0], [1, "#000", 0.2]),
      this.#linear("below", { x2: 0, y2: 1 }, [0, "#000", 0.5], [1, "#000", 0]),
      this.#linear("beside", {}, [0, "#000", 0.42], [1, "#000", 0]),
      this.#linear("polish", { y2: 1 }, [0, "#fff", 0.13], [0.45, "#fff", 0], [1, "#000", 0.2]),
      this.#linear(
        "brass",
        {},
        [0, "#8a6a2c"],
        [0.45, "#ecd391"],
        [0.55, "#b8923f"],
        [1, "#7a5a22"],
      ),
      ...this.#checker("white"),
      ...this.#checker("black"),
    );
  }

  /** @param {string} name */
  #id = (name) => this.#prefix + name;
  /** @param {string} name */
  href = (name) => `#${this.#id(name)}`;
  /** @param {string} name */
  url = (name) => `url(${this.href(name)})`;

  /** @param {"wood" | "felt"} field */
  async useMaterial(field) {
    const [wood, surface] = await Promise.all([grain("wood"), grain(field)]);
    this.#wood.setAttribute("href", wood);
    this.#field.setAttribute("href", surface);
  }

  /** @param {string} name @param {string} patternTransform @param {SVGElement} image */
  #pattern(name, patternTransform, image) {
    const attributes = { ...TILE, patternUnits: "userSpaceOnUse", patternTransform };
    return svg("pattern", { id: this.#id(name), ...attributes }, image);
  }

  /** @param {string} name @param {Record<string, number>} shape @param {Stop[]} stops */
  #linear(name, shape, ...stops) {
    return svg("linearGradient", { id: this.#id(name), ...shape }, ...stops.map(stop));
  }

  /** @param {string} name @param {Record<string, number>} shape @param {Stop[]} stops */
  #radial(name, shape, ...stops) {
    return svg("radialGradient", { id: this.#id(name), ...shape }, ...stops.map(stop));
  }

  /** A turned checker, lit from the upper left: a rounded rim, a groove, a dished face.
   * @param {string} colour */
  #checker(colour) {
    const [lit, body, shade, line] = ["lit", "body", "shade", "line"].map(
      (part) => `var(--${colour}-${part})`,
    );
    const slope = { x1: 0.2, x2: 0.8, y2: 1 };
    const [rim, dish, edge] = ["rim", "dish", "edge"].map((part) => `${colour}-${part}`);
    const outline = { class: `outline ${colour}` };
    return [
      this.#linear(rim, slope, [0, lit], [0.5, body], [1, shade]),
      this.#linear(dish, slope, [0, shade], [0.5, body], [1, lit]),
      this.#linear(edge, {}, [0, shade], [0.3, lit], [0.65, body], [1, line]),
      svg(
        "g",
        { id: this.#id(`${colour}-checker`) },
        svg("circle", { r: 57, cx: 2, cy: 6, fill: this.url("shadow") }),
        svg("circle", { r: 48.5, fill: this.url(rim), ...outline }),
        svg("circle", { r: 36, fill: this.url(dish) }),
        svg("circle", { r: 30, fill: this.url(rim), opacity: 0.5 }),
        svg("circle", { r: 17, fill: "none", stroke: this.url(dish), "stroke-width": 3 }),
        svg("path", { d: "M-40-15A43 43 0 0 1 5-42.500", class: `gleam ${colour}` }),
      ),
      svg("rect", {
        id: this.#id(`${colour}-on-edge`),
        ...{ x: -49, y: 1 - EDGE / 2, width: 98, height: EDGE - 2, rx: 8 },
        fill: this.url(edge),
        ...outline,
      }),
    ];
  }
}

/** @param {Stop} stop */
function stop([offset, colour, opacity = 1]) {
  const element = svg("stop", { offset, "stop-opacity": opacity });
  element.style.stopColor = colour;
  return element;
}
