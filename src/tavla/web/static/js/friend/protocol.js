/** What the server sends about a match between friends, besides what every match has. */

/** @import {MatchState} from "../game/protocol.js" */

/** @typedef {{delay: number, delay_left: number, bank: number[], running: number | null}} Clock */
/** @typedef {{number: number, seat: number, text: string}} ChatLine */
/** @typedef {{invitation: string | null, spectator: string, seat: string, reachable: boolean}} Links */

/**
 * @typedef {MatchState & {clock: Clock | null, chat: ChatLine[], spectators: number,
 *   links: Links | null}} FriendState
 */

export {};
