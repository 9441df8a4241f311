/** The diagrams of the rules page, each drawn when it is about to come into view. */

import { teachingBoard } from "./teaching-board.js";

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement)) continue;
      watcher.unobserve(target);
      teachingBoard(target, JSON.parse(target.dataset.diagram ?? "{}"));
    }
  },
  { rootMargin: "100% 0px" },
);
for (const host of document.querySelectorAll("[data-diagram]")) watcher.observe(host);
