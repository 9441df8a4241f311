/** The part of the board that never moves: frame, fields, points, trays and hinges. */

import { svg } from "../dom.js";
import { centre } from "./geometry.js";
import { OFF, WAITING } from "./position.js";

/** @import {Box, Geometry, Spot} from "./geometry.js" */
/** @import {Paints} from "./paints.js" */

/** @param {Geometry} geometry @param {Paints} paints */
export function woodwork(geometry, paints) {
  const { width, height } = geometry;
  const halves = [geometry.half(false), geometry.half(true)];
  const trays = [OFF, WAITING].flatMap((tray) =>
    [true, false].map((near) => geometry.box(tray, near)),
  );
  return [
    ...frame(geometry, paints),
    ...halves.map((half) => svg("rect", { ...half, class: "field" })),
    ...halves.map((half) => rosette(centre(half), geometry.field / 2 - geometry.pointLength)),
    ...Array.from({ length: 24 }, (_, index) => point(index + 1, geometry)),
    ...halves.map((half) =>
      svg("rect", { ...half, class: "grain", fill: paints.url("field-grain") }),
    ),
    ...trays.map((tray) => svg("rect", { ...tray, rx: 5, class: "tray" })),
    ...[...halves, ...trays].flatMap((box) => recess(box, paints)),
    svg("path", { d: `M${width / 2} 0v${height}`, class: "seam" }),
    ...[-1, 1].map((way) => hinge(width / 2, height / 2 + way * (geometry.field / 2 - 84), paints)),
    svg("rect", { width, height, rx: 22, class: "light", fill: paints.url("lamp") }),
  ];
}

/** @param {Geometry} geometry @param {Paints} paints */
function frame({ width, height, end }, paints) {
  const whole = { width, height, rx: 22 };
  const between = { y: end, width, height: height - 2 * end };
  return [
    svg("rect", { ...whole, class: "frame" }),
    // The grain runs along each rail.
    svg("rect", { ...whole, class: "grain", fill: paints.url("cross-grain") }),
    svg("rect", { ...between, class: "frame" }),
    svg("rect", { ...between, class: "grain", fill: paints.url("grain") }),
    svg("rect", { ...whole, class: "light", fill: paints.url("polish") }),
    svg("rect", { x: 3, y: 3, width: width - 6, height: height - 6, rx: 20, class: "bevel" }),
  ];
}

/** An inlaid point, of two strips of veneer. @param {number} number @param {Geometry} geometry */
function point(number, geometry) {
  const box = geometry.box(number, true);
  const { x } = centre(box);
  const base = number <= 12 ? box.y + box.height : box.y;
  const tip = base + (number <= 12 ? -1 : 1) * geometry.pointLength;
  const reach = box.width / 2 - 3;
  return svg(
    "g",
    { class: number % 2 ? "point odd" : "point even" },
    svg("path", { d: `M${x - reach} ${base}L${x} ${tip}L${x + reach} ${base}` }),
    svg("path", { d: `M${x} ${base}V${tip}L${x + reach} ${base}z`, class: "veneer" }),
  );
}

/** The eight-pointed star that tavla boards carry in each half. @param {Spot} at @param {number} room */
function rosette({ x, y }, room) {
  const rays = Array.from({ length: 8 }, (_, ray) =>
    svg(
      "g",
      { transform: `rotate(${ray * 45})` },
      svg("path", { d: "M0 0L0-84L17-42z", class: "odd" }),
      svg("path", { d: "M0 0L0-84L-17-42z", class: "even" }),
    ),
  );
  const transform = `translate(${x} ${y}) scale(${Math.min(room * 0.72, 120) / 100})`;
  const rings = [svg("circle", { r: 100 }), svg("circle", { r: 92 })];
  return svg("g", { class: "rosette", transform }, ...rings, ...rays);
}

/** The shadows that make a box look sunk into the frame. @param {Box} box @param {Paints} paints */
function recess(box, paints) {
  const { x, y, width, height } = box;
  return [
    svg("rect", { x, y, width, height: 26, class: "light", fill: paints.url("below") }),
    svg("rect", { x, y, width: 20, height, class: "light", fill: paints.url("beside") }),
    svg("rect", { ...box, rx: 3, class: "lip" }),
    svg("path", { d: `M${x} ${y + height + 3}h${width + 3}v${-height}`, class: "bevel" }),
  ];
}

/** @param {number} x @param {number} y @param {Paints} paints */
function hinge(x, y, paints) {
  const screws = [-16, 16].flatMap((cx) =>
    [-26, 26].map((cy) => svg("circle", { cx, cy, r: 3.5 })),
  );
  return svg(
    "g",
    { class: "hinge", transform: `translate(${x} ${y})` },
    svg("rect", { x: -26, y: -40, width: 52, height: 80, rx: 5, fill: paints.url("brass") }),
    svg("rect", { x: -5, y: -44, width: 10, height: 88, rx: 4, fill: paints.url("brass") }),
    ...screws,
  );
}
