/** The server's answers about reviews; see web/review/schemas.py. Pairs are indexed by seat. */

/** @import {Step} from "../board/position.js" */
/** @import {Graph} from "../board/turn.js" */

/**
 * @typedef {object} Setting
 * @property {string} variant
 * @property {number[][]} board
 * @property {number} on_roll
 * @property {number[] | null} dice
 * @property {boolean} doubled
 * @property {number} cube 0 is no cube.
 * @property {number | null} cube_owner
 * @property {number} length
 * @property {number[]} score
 * @property {boolean} crawford
 * @property {boolean} jacoby
 * @property {boolean} beavers
 */
/** @typedef {{setting: Setting, xgid: string, gnubg_id: string}} Described */

/** @typedef {Record<"win" | "win_gammon" | "win_backgammon" | "lose_gammon" | "lose_backgammon", number>} Chances */
/**
 * @typedef {object} Option
 * @property {string} label
 * @property {number} equity
 * @property {string} level
 * @property {Chances | null} chances
 * @property {Step[]} steps
 * @property {number} games
 * @property {number | null} error
 */
/**
 * @typedef {object} Verdict
 * @property {number} action
 * @property {"play" | "name" | "double" | "take"} type
 * @property {number} game
 * @property {number} player
 * @property {Setting} setting
 * @property {number} checkers
 * @property {boolean} named
 * @property {string[]} xgid
 * @property {string} kind
 * @property {Option[]} options
 * @property {number | null} chosen
 * @property {number} loss
 * @property {"fine" | "error" | "blunder"} grade
 * @property {boolean} counted
 * @property {number} luck
 * @property {number} win
 * @property {number | null} match_win
 * @property {boolean} cube_is_live
 * @property {number[] | null} cube
 */
/** @typedef {Verdict & {reasons: string[], graph: Graph | null}} Explained */
/** @typedef {{verdict: Explained, due: number | null}} Attempt */
/** @typedef {{id: string, status: string, progress: number, engine: string, verdict: Verdict | null}} Study */

/**
 * @typedef {object} Rating
 * @property {number} pr
 * @property {number} checker_pr
 * @property {number} cube_pr
 * @property {string} band
 * @property {number} equity_lost
 * @property {number} luck
 * @property {number} checker_decisions
 * @property {number} cube_decisions
 * @property {number} errors
 * @property {number} blunders
 */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} opponent
 * @property {string | null} strength
 * @property {string} variant
 * @property {number} length
 * @property {string[]} names
 * @property {number[]} score
 * @property {boolean} finished
 * @property {number[]} you
 * @property {number} created
 * @property {number | null} computer
 * @property {Record<string, string>} tags
 */
/**
 * @typedef {object} GameRecord
 * @property {number[]} score
 * @property {boolean} crawford
 * @property {number | null} winner
 * @property {number} points
 * @property {string | null} level
 * @property {Rating[] | null} ratings
 */
/**
 * @typedef {object} MatchReview
 * @property {Entry} match
 * @property {string | null} waiting
 * @property {number} progress
 * @property {string} engine
 * @property {GameRecord[]} games
 * @property {Rating[]} ratings
 */
/** @typedef {{until: number, match: string, matches: number, decisions: number, pr: number}} Stretch */
/** @typedef {{over_time: Stretch[], recent: Rating, by_kind: Record<string, Rating>}} Progress */

/** Where a reviewed decision is in the API. @param {string} match @param {Verdict} verdict */
export const decisionPath = (match, { action, type }) =>
  `/api/matches/${match}/decisions/${action}/${type}`;

/** Where it is on the review page. @param {Verdict} verdict */
export const decisionHash = ({ game, action, type }) => `#${game}-${action}-${type}`;
