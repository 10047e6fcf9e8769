/** What the elements need from their host, which is the service's page or the bridge to Foundry. */

/** @typedef {string | {template: string, values: Record<string, any>}} Text */
/** @typedef {Record<string, any>} Json */
/** @typedef {{do: string} & Json} Command */
/** @typedef {[number, number]} Point A square, or a place in the map's own units. */
/** @typedef {{code: string, message: string, details?: Json}} Failure */
/** @typedef {({ok: true} & Json) | {ok: false, error: Failure}} Ack */

/** @typedef {string} Role */
/** @typedef {{value: any, label: Text, hint?: Text, max?: number}} Option */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"text" | "number" | "toggle" | "choice" | "choices" | "target" | "square" | "points" | "cards"
 *   | "dice" | "list" | "table"} kind
 * @property {Text} label
 * @property {Text} [hint]
 * @property {boolean} [required]
 * @property {any} [default]
 * @property {Option[]} [options]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [total]
 * @property {Field[]} [fields]
 * @property {boolean} [advanced]
 * @property {boolean} [house]
 */
/**
 * @typedef {object} Offer
 * @property {Command} command
 * @property {Text} label
 * @property {"prompt" | "turn" | "flow" | "aside" | "correction"} group
 * @property {Field[]} fields
 * @property {Role} [role]
 * @property {Text} [hint]
 * @property {number} [cost]
 * @property {number} [lands]
 * @property {boolean} [preview]
 * @property {boolean} [sealed]
 * @property {boolean} [house]
 * @property {number} [moved]
 * @property {string[]} [provokes]
 */

/** @typedef {{amount: number, cause: Text, house?: boolean}} Term */
/** @typedef {{kind: "sum", label: Text, terms: Term[], total: number}} Sum */
/**
 * @typedef {Sum | {kind: "line", text: Text, tone: string}
 *   | {kind: "cards", label: Text, cards: string[], kept: string[], sums: Sum[]}
 *   | {kind: "dice", label: Text, dice: number[], kept: number[]}} Block
 */
/** @typedef {{title: Text, actor: string | null, blocks: Block[]}} Report */
/** @typedef {{seq: number, kind: string, origin: number, amends?: number, secret?: boolean,
 *   report: Report | null}} LogEntry */

/** @typedef {{name: string, label: Text, value: number, max: number}} Gauge */
/**
 * @typedef {{name: string, side: string, at: Point | null, span?: Point, portrait?: string | null,
 *   hidden?: boolean, yours: boolean, gauges: Gauge[], tags: Text[]} & Json} Combatant
 */
/**
 * @typedef {{rules: string, board: string | null, title: string, ended: boolean, options: Json,
 *   waiting: {actor: string, decision: string}[], offers: Offer[],
 *   combatants: Record<string, Combatant>} & Json} View
 */

/** @typedef {{state: "connected" | "connecting" | "paused" | "offline", reason?: Text}} Status */
/**
 * One person's place at one fight. It fires `change` whenever `status` or `state` has changed.
 * Its promises never reject: a failure is an `Ack` that isn't `ok`.
 * @typedef {EventTarget & {
 *   status: Status,
 *   isGM: boolean,
 *   seq: number,
 *   state: View | null,
 *   send(command: Command): Promise<Ack>,
 *   log(after?: number): Promise<LogEntry[]>,
 *   request(event: string, payload?: Json): Promise<Ack>,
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
 * A map to play on: the page's SVG, or Foundry's canvas.
 * @typedef {object} Stage
 * @property {string} grid The inline map's name for it, such as `square` or `hex-odd-rows`.
 * @property {(marks: Mark[]) => void} show Replaces all that it showed before.
 * @property {(signal: AbortSignal) => Promise<Point | null>} pick The next place clicked, in the map's own
 *   units; null once aborted.
 * @property {(id: string | null) => void} [showTarget] The target was chosen in the panel.
 */

export {};
