/** What is off the board: the menu, resigning, the sheet of moves, and typing a move. */

import { address } from "../addresses.js";
import { copyable } from "../copying.js";
import { ask, reason } from "../core.js";
import { openDialog } from "../dialog.js";
import { button, find, html, set, write } from "../dom.js";
import { _ } from "../i18n.js";
import { changeSettings, onSettings, settings } from "../settings.js";
import { isXgid, pointsName, winName } from "../words.js";
import { isWriting, press } from "./controls.js";
import { openDice } from "./dice-dialog.js";
import { seatName } from "./sentences.js";
import { alert } from "./talk.js";

/** @import {MatchState} from "../protocol.js" */
/** @import {Table} from "./table.js" */

const side = find("#side");
const typed = find("#typed-move", HTMLInputElement);
const ending = {
  text: html("p"),
  choice: html("button", { type: "button", class: "button primary", "data-close": true }),
};

/** @param {Table} table */
export function setUpMenu(table) {
  /** @type {Record<string, () => unknown>} */
  const commands = {
    dice: () => openDice(table.state),
    "take-back": () => table.link.takeBack().catch((error) => alert(reason(error))),
    resign: () => askToResign(table),
    end: () => openDialog(_("End the session"), ending.text, ending.choice),
    position: () => showPosition(table),
    moves: () => showSheet(!side.hasAttribute("data-shown")),
    sound: () => changeSettings({ sound: !settings.sound }),
  };
  for (const [name, command] of Object.entries(commands)) {
    for (const element of document.querySelectorAll(`[data-command=${name}]`)) {
      element.addEventListener("click", command);
    }
  }
  ending.choice.addEventListener("click", () =>
    table.state.allowed.includes("end") ? table.act({ type: "end" }) : askToResign(table),
  );
  const showSound = () =>
    set(find("[data-command=sound]"), { "aria-pressed": `${settings.sound}` });
  onSettings(showSound);
  showSound();

  find("#typing").addEventListener("submit", (event) => {
    event.preventDefault();
    playTyped(table);
  });

  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (key === "Escape") {
      typed.blur();
      showSheet(false);
    }
    // Starting to write a move is enough: nobody has to find the box first.
    const elsewhere = target instanceof Element && isWriting(target);
    if (
      /^[1-9b]$/i.test(key) &&
      table.state.allowed.includes("play") &&
      !(elsewhere || ctrlKey || metaKey || altKey)
    ) {
      typed.focus();
    }
  });
}

/** Offers what can be done in this state. @param {MatchState} state */
export function showMenu(state) {
  const { resignations, xgid, length, phase, you, replay, clock, hints } = state;
  const playing = phase !== "over" && you.length > 0;
  find("[data-command=resign]").hidden = resignations.flat().length === 0;
  find("[data-command=take-back]").hidden = !state.may_take_back;
  find("[data-command=position]").hidden = !xgid;
  find("[data-command=end]").hidden = !playing || length > 0 || replay || phase === "joining";
  find("#settings label:has([name=skipClosedOut])").hidden = !state.layout.bar;
  find("#settings label:has([name=autoRoll]) small").hidden = !state.cube;
  find("#tutor").hidden = !playing || !hints;
  const leaving = clock
    ? _("During a game your clock runs on if you leave.")
    : _("The match is saved. You can leave and continue later.");
  write(find("#leaving"), playing ? leaving : "");
  showEnding(state);
}

/** On a small screen the sheet slides over the board. @param {boolean} shown */
function showSheet(shown) {
  set(side, { "data-shown": shown });
}

/** Puts a typed move on the board. With nothing typed, Enter rolls or confirms. @param {Table} table */
async function playTyped(table) {
  const play = typed.value.trim();
  if (!play) return press("roll", "done");
  showSheet(false);
  await table.hurry();
  const { decision, state } = table;
  if (!decision?.mover) return alert(_("There are no dice to play now."));
  try {
    const { steps } = await ask("check_play", { match_id: state.id, play });
    if (decision.open) decision.mover.play(steps);
    if (typed.value.trim() === play) typed.value = "";
    // Where the box lies over the board, it makes way.
    if (getComputedStyle(side).position === "absolute") typed.blur();
  } catch (error) {
    alert(reason(error));
    typed.select();
  }
}

/** @param {Table} table */
function askToResign(table) {
  const { state } = table;
  const shared = state.you.length > 1;
  /** @param {number} seat */
  const choices = (seat) => {
    const buttons = state.resignations[seat].map((value) =>
      button(`${winName(value, state.house_rules)} · ${pointsName(state.worth[value - 1])}`, () => {
        dialog.close();
        table.act({ type: "resign", value, seat });
      }),
    );
    const legend =
      shared && html("legend", {}, _("%(name)s resigns", { name: seatName(state, seat) }));
    return html("fieldset", { class: "stack close" }, legend, ...buttons);
  };
  const name = shared ? _("The other player") : seatName(state, 1 - state.you[0]);
  const text = _("%(name)s may refuse, if more could be won by playing on.", { name });
  const dialog = openDialog(
    _("Resign this game"),
    html("p", { class: "muted" }, text),
    ...state.you.map(choices),
  );
}

/** The dialog follows the game, which may begin or end while it is open.
 * @param {MatchState} state */
function showEnding({ allowed, resignations, phase }) {
  const between = allowed.includes("end");
  const text = between
    ? _("The score stands as it is.")
    : _("A session ends between games. Finish this game first, or resign it.");
  write(ending.text, text);
  write(ending.choice, between ? _("End the session") : _("Resign this game"));
  ending.choice.hidden = !between && resignations.flat().length === 0;
  if (phase === "over") ending.text.closest("dialog")?.close();
}

/** @param {Table} table */
function showPosition({ state }) {
  const ids = [
    [isXgid(state.xgid ?? "") ? "XGID" : _("Position ID"), state.xgid],
    [_("Position ID"), isXgid(state.xgid ?? "") ? state.position_id : null],
  ].filter(([, id]) => id);
  const boxes = ids.map(([label, value]) => {
    const { box, copier } = copyable(value ?? "");
    return html(
      "div",
      { class: "copyable" },
      html("label", { class: "field" }, label, box),
      copier,
    );
  });
  const query = { id: state.xgid ?? "", variant: state.variant };
  const analyse = html(
    "a",
    { class: "button", href: address("position", "", query) },
    _("Analyse this position"),
  );
  openDialog(_("This position"), ...boxes, state.hints && analyse);
}
