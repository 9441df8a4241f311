/** The board of lessons and diagrams, which the texts around it describe. */

import { Board } from "../board/board.js";
import { onSettings, settings } from "../settings.js";

/** @import {View} from "../board/board.js" */

// The texts speak of points by number. This changes the page's copy of the settings only.
const showNumbers = () => Object.assign(settings, { numbers: true });
showNumbers();
onSettings(showNumbers);

/** The learner always has white. @param {HTMLElement} host @param {Partial<View>} view */
export const teachingBoard = (host, view) => new Board(host, { ...view, white: 0 });
