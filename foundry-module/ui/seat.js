/** What the elements need from their host, which is the service's page or the bridge to Foundry. */

/** @import { Answers, Commanded, LogEntry, Offer, Phrase, Report, Results, Views } from "./protocol.js" */

/** @typedef {string | Phrase} Text */
/** @typedef {Record<string, any>} Json */
/** @typedef {Offer["command"]} Command */
/** @typedef {NonNullable<Offer["role"]>} Role */
/** @typedef {Report["blocks"][number]} Block */
/** @typedef {[number, number]} Point A square, or a place in the map's own units. */

/** @template T @typedef {T extends unknown ? keyof T : never} AnyKey */
/** @template T, K @typedef {T extends unknown ? (K extends keyof T ? T[K] : never) : never} AnyValue */
/**
 * One shape for a union. A key that only some of its members have is optional.
 * @template T @typedef {Pick<T, keyof T> & {[K in Exclude<AnyKey<T>, keyof T>]?: AnyValue<T, K>}} Merged
 */
/** @typedef {Views[keyof Views]} GameView */
/** @typedef {Merged<GameView["combatants"][string]>} Combatant In any game. */
/**
 * @typedef {Omit<Merged<GameView>, "combatants" | "options">
 *   & {combatants: Record<string, Combatant>, options: Merged<GameView["options"]>}} View Of any game.
 */

/** @typedef {{code: string, message: string, details?: Json}} Failure The module's own have no `details`. */
/** @template [T={}] @typedef {({ok: true} & T) | {ok: false, error: Failure}} Ack */
/** @typedef {keyof Answers} EventName */
/** @template {EventName} E @typedef {Ack<E extends "view" ? {seq: number, state: View, parts?: unknown[]} : Answers[E]>} AckOf */
/**
 * @template {string} D The command's `do`.
 * @typedef {Ack<Omit<Commanded, "result"> & {result: D extends keyof Results ? Results[D] : {}}>} CommandAck
 */
/** @template {string} D @typedef {{do: D, [key: string]: any}} CommandTo */

/** @typedef {{state: "connected" | "connecting" | "paused" | "offline", reason?: Text}} Status */
/**
 * One person's place at one fight. It fires `change` whenever `status` or `state` has changed.
 * Its promises never reject: a failure is an `Ack` that isn't `ok`.
 * With `onlyAt`, even a sealed choice is `stale` unless the fight is at that `seq`.
 * @typedef {EventTarget & {
 *   status: Status,
 *   isGM: boolean,
 *   seq: number,
 *   state: View | null,
 *   send<D extends string>(command: CommandTo<D>, onlyAt?: number): Promise<CommandAck<D>>,
 *   log(after?: number): Promise<LogEntry[]>,
 *   request<E extends EventName>(event: E, payload?: Json): Promise<AckOf<E>>,
 * }} Seat
 */

/**
 * Something to paint on the map, in the map's own units.
 * @typedef {object} Mark
 * @property {"area" | "line" | "label"} shape A filled polygon, an open line, or text centred on one point.
 * @property {string} role What it shows, such as `reach`, `band`, `path` or `cover`.
 * @property {Point[]} points
 * @property {string} color `#rrggbb`
 * @property {number} alpha
 * @property {number} [width] Of a line.
 * @property {string} [text] Of a label.
 */
/**
 * @typedef {object} Picking
 * @property {(point: Point | null) => void} [hover] Hears where the pointer is, and null when it leaves the map.
 * @property {(point: Point) => boolean} [takes] A click that it doesn't take does what it usually does.
 */
/**
 * A map to play on: the page's SVG, or Foundry's canvas.
 * @typedef {object} Stage
 * @property {string} grid The inline map's name for it, such as `square` or `hex-odd-rows`.
 * @property {(marks: Mark[]) => void} show Replaces all that it showed before.
 * @property {(signal: AbortSignal, how: Picking) => Promise<Point | null>} pick The next place clicked, in the
 *   map's own units; null once aborted.
 * @property {(point: Point) => string | null} [tokenAt] Who is seen there, on a map where a click doesn't target.
 * @property {(id: string | null) => void} [showTarget] The target was chosen in the panel.
 */

export {};
