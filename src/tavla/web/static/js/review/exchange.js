/** Requests that carry a file, either way. */

import { Refusal } from "../api.js";
import { _ } from "../i18n.js";

/** @param {string} path @param {RequestInit} [request] */
export async function exchange(path, request) {
  const response = await fetch(path, request).catch(() => null);
  if (response?.ok) return response;
  const { error } = (await response?.json().catch(() => null)) ?? {};
  throw new Refusal(error?.code ?? "offline", error?.message ?? _("The server cannot be reached."));
}
