/** The engine's advice in words, with the numbers one tap deeper. */

import { html } from "../dom.js";
import { _, language, percent } from "../i18n.js";

/** @import {CubeAdvice, Hint, RankedPlay} from "./protocol.js" */

/** @param {number} value */
export function equity(value) {
  const digits = { minimumFractionDigits: 3, maximumFractionDigits: 3 };
  return value.toLocaleString(language, { ...digits, signDisplay: "exceptZero" });
}

/** What to do, in a line. @param {Hint} hint @param {boolean} answering whether a double is on offer */
export function recommendation({ plays, cube, doubles }, answering) {
  if (plays?.length) return _("Best play: %(play)s", { play: plays[0].play });
  if (doubles?.length) return _("Name %(die)s-%(die)s.", { die: doubles[0].die });
  if (!cube) return "";
  if (answering) return cube.take ? _("Take the double.") : _("Pass the double.");
  if (cube.too_good) return _("Too good to double: play on for a gammon.");
  return cube.double ? _("Double now.") : _("Do not double yet.");
}

/** The doubled side's winning chances against what it needs to take.
 * @param {CubeAdvice} cube @param {boolean} answering */
export function takeGauge({ chances, take, take_point }, answering) {
  const chance = percent(1 - chances.win);
  // As in the sentence below it, rounding must not make a pass look like a take.
  const needed = take_point + (!take && chance === percent(take_point) ? 0.01 : 0);
  const legend = [
    answering
      ? _("You win %(chance)s", { chance })
      : _("Your opponent wins %(chance)s", { chance }),
    _("Take point %(chance)s", { chance: percent(needed) }),
  ].map((text) => html("span", {}, text));
  const [level, mark] = [html("i"), html("b")];
  level.style.width = `${100 * (1 - chances.win)}%`;
  mark.style.left = `${100 * Math.min(Math.max(take_point, 0), 1)}%`;
  return html("div", {}, html("div", { class: "gauge" }, level, mark), html("p", {}, ...legend));
}

/** @param {string[]} heads @param {(Node | string)[][]} rows */
function table(heads, rows) {
  return html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", {}, head)))),
    html(
      "tbody",
      {},
      ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell)))),
    ),
  );
}

/** @param {Hint} hint @param {(play: RankedPlay) => void} show draws a play on the board */
export function figures({ plays, cube, doubles }, show) {
  if (plays) {
    const rows = plays
      .slice(0, 5)
      .map((play, rank) => [
        html("button", { type: "button", class: "link", onclick: () => show(play) }, play.play),
        percent(play.chances.win, 1),
        percent(play.chances.win_gammon, 1),
        rank === 0 ? equity(play.equity) : `(${equity(play.equity - plays[0].equity)})`,
      ]);
    return table([_("Move"), _("Wins"), _("Gammon"), _("Equity")], rows);
  }
  const rows = cube
    ? [
        [_("No double"), equity(cube.no_double)],
        [_("Double, take"), equity(cube.double_take)],
        [_("Double, pass"), equity(cube.double_pass)],
      ]
    : (doubles ?? []).map((each) => [`${each.die}-${each.die}`, equity(each.equity)]);
  return table([_("Choice"), cube ? _("Doubler's equity") : _("Equity")], rows);
}
