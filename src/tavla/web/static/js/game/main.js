/** The match page. */

import { api, Refusal, reason } from "../api.js";
import { fill, find, write } from "../dom.js";
import { _ } from "../i18n.js";
import { witness } from "./dice-record.js";
import { setUpMenu } from "./menu.js";
import { followResult } from "./result.js";
import { plateOf } from "./scoreboard.js";
import { shortSeal } from "./sentences.js";
import { Table } from "./table.js";
import { alert } from "./talk.js";

/** @import {MatchState} from "./protocol.js" */

/** @param {"online" | "offline" | "gone"} status */
function showStatus(status) {
  const words = {
    online: "",
    offline: _("Connection lost. Reconnecting…"),
    gone: _("This match is no longer here."),
  };
  write(find("#connection"), words[status]);
}

/** @returns {Promise<MatchState>} */
async function load() {
  for (;;) {
    try {
      return await api("GET", `/api/matches/${find("#table").dataset.match}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
      showStatus("offline");
      await new Promise((again) => setTimeout(again, 1500));
    }
  }
}

/** @param {MatchState} first */
async function start(first) {
  /** @type {(state: MatchState) => void} */
  let showFriend = () => {};
  const table = new Table(first, {
    status: showStatus,
    received(state) {
      witness(state);
      showFriend(state);
      find("[data-command=resign]").hidden = !state.allowed.includes("resign");
      find("[data-command=position]").hidden = !state.position_id;
      fill(find("#seal"), state.commitment && shortSeal(state.commitment));
    },
    shown: (state) => followResult(table, state),
  });
  witness(first);
  setUpMenu(table);
  table.start();
  if (first.opponent === "friend") {
    const { mountFriend } = await import("../friend/panel.js");
    const seatSlots = [0, 1].map((seat) => find(".slot", HTMLElement, plateOf(seat, table.board)));
    showFriend = mountFriend({ seatSlots, buttonSlot: find("#button-slot") });
    showFriend(table.state);
  }
}

await load().then(start, (error) => alert(reason(error)));
