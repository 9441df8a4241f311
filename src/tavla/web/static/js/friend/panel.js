/** What a match between friends adds to the match page: invitation, presence, clocks and chat. */

import { toast } from "../dialog.js";
import { fill, html, icon, set } from "../dom.js";
import { isYou, seatName } from "../game/sentences.js";
import { _ } from "../i18n.js";
import { Chat } from "./chat.js";
import { Clocks } from "./clocks.js";
import { openInvitation } from "./links.js";

/** @import {MatchState} from "../game/protocol.js" */
/** @import {FriendState} from "./protocol.js" */
/** @typedef {{seatSlots: HTMLElement[], buttonSlot: HTMLElement}} Slots */

await new Promise((done) => {
  const href = new URL("../../css/friend.css", import.meta.url).pathname;
  document.head.append(html("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});

class Panel {
  #state;
  #chat;
  #clocks = new Clocks();
  #presences = [0, 1].map(() => html("span", { class: "presence", role: "status" }));
  #button = html("button", { type: "button", class: "icon-button", onclick: () => this.#open() });
  #rematch = html("a", { class: "button primary rematch-offer" }, _("A rematch is waiting"));
  /** @type {HTMLDialogElement | null} */
  #invitation = null;
  #title = document.title;

  /** @param {FriendState} state @param {Slots} slots */
  constructor(state, { seatSlots, buttonSlot }) {
    this.#state = state;
    this.#chat = new Chat(state);
    seatSlots.forEach((slot, seat) => {
      fill(
        slot,
        html("span", { class: "seat-status" }, this.#clocks.faces[seat], this.#presences[seat]),
      );
    });
    fill(buttonSlot, this.#button, this.#rematch);
    if (state.links?.invitation) this.#open();
  }

  /** @param {FriendState} state */
  update(state) {
    const before = this.#state;
    // The seat has moved to or from this device, and the whole page is laid out for a seat.
    if (`${state.you}` !== `${before.you}`) return location.reload();
    this.#state = state;
    const newcomer = state.seats.findIndex(
      ({ joined }, seat) => joined && !before.seats[seat].joined,
    );
    if (newcomer >= 0) {
      this.#invitation?.close();
      toast(_("%(name)s has joined.", { name: seatName(state, newcomer) }));
    }
    this.#chat.update(state);
    this.#clocks.update(state.clock);
    this.#showPresence();
    this.#showButton();
    set(this.#rematch, {
      hidden: !state.rematch,
      href: state.rematch && `/match/${state.rematch}`,
    });
    // Seen from another tab, in a match that takes days.
    document.title = isYou(state, state.turn) ? `${_("Your turn.")} ${this.#title}` : this.#title;
  }

  #open() {
    if (this.#state.links?.invitation) this.#invitation = openInvitation(this.#state);
    else this.#chat.open();
    this.#showButton();
  }

  #showButton() {
    const inviting = Boolean(this.#state.links?.invitation);
    const label = inviting ? _("Invite your friend") : _("Chat");
    const { unread } = this.#chat;
    set(this.#button, { "aria-label": label, title: label, "data-unread": unread > 0 && unread });
    // Replacing the drawing between a press and its release would swallow the click.
    const drawing = icon(inviting ? "friend" : "chat");
    if (!drawing.isEqualNode(this.#button.firstChild)) fill(this.#button, drawing);
  }

  #showPresence() {
    const state = this.#state;
    state.seats.forEach(({ joined, connected }, seat) => {
      const presence = this.#presences[seat];
      const word = connected ? _("online") : _("away");
      set(presence, { hidden: !joined || isYou(state, seat), "data-connected": connected });
      if (presence.textContent !== word) fill(presence, word);
    });
  }
}

/** Returns the function to call with every state. @param {Slots} slots */
export function mountFriend(slots) {
  /** @type {Panel | undefined} */
  let panel;
  return (/** @type {MatchState} */ received) => {
    const state = /** @type {FriendState} */ (received);
    panel ??= new Panel(state, slots);
    panel.update(state);
  };
}
