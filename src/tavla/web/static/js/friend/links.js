/** The links of a match, each to copy, send or scan. */

import { copyable } from "../copying.js";
import { openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { _ } from "../i18n.js";

/** @import {FriendState} from "./protocol.js" */

/**
 * @param {FriendState} state
 * @param {"invitation" | "spectator" | "seat"} kind
 * @param {{title: string, label: string, purpose: string}} words
 */
function openLink({ id, links }, kind, { title, label, purpose }) {
  const url = links?.[kind] ?? "";
  const { box, copier } = copyable(url, "primary");
  // Closing the phone's share sheet counts as an error, and is none.
  const send = () => navigator.share({ url }).catch(() => {});
  const code = {
    class: "qr",
    src: `/api/matches/${id}/qr/${kind}`,
    alt: _("The link as a QR code"),
  };
  const local = _(
    "This link works on this computer only. For other devices, stop Tavla and start it with: %(command)s",
    { command: "tavla serve --share" },
  );
  const dialog = openDialog(
    title,
    html("p", { class: "muted" }, purpose),
    links?.reachable ? html("img", code) : html("p", { class: "notice" }, local),
    html("label", { class: "field" }, label, box),
    html("div", { class: "row spread" }, copier, "share" in navigator && button(_("Send"), send)),
  );
  copier.focus();
  return dialog;
}

/** @param {FriendState} state */
export function openInvitation(state) {
  return openLink(state, "invitation", {
    title: _("Invite your friend"),
    label: _("Invitation link"),
    purpose: _("Send this link. The match starts when your friend presses Join."),
  });
}

/** @param {FriendState} state */
export function openSpectatorLink(state) {
  return openLink(state, "spectator", {
    title: _("Invite spectators"),
    label: _("Spectator link"),
    purpose: _("Anyone with this link can watch the match and read the chat."),
  });
}

/** @param {FriendState} state */
export function openSeatLink(state) {
  return openLink(state, "seat", {
    title: _("Change device"),
    label: _("Private link"),
    purpose: _("Open this on your other device. Keep it to yourself: it gives away your seat."),
  });
}
