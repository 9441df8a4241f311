/** How many tasks of each lesson have been done, kept in this browser. */

const KEY = "tavla.lessons";
const VERSION = 1;

/** @returns {Record<string, unknown>} */
function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}").done };
  } catch {
    return {};
  }
}

/** @param {string} lesson */
export function tasksDone(lesson) {
  const count = load()[lesson];
  return typeof count === "number" && count > 0 ? Math.floor(count) : 0;
}

/** Doing a lesson again never takes progress away. @param {string} lesson @param {number} count */
export function remember(lesson, count) {
  const done = { ...load(), [lesson]: Math.max(count, tasksDone(lesson)) };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, done }));
  } catch {
    // Where the browser forbids storage, the lessons still work.
  }
}
