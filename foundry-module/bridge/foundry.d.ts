/** The part of Foundry's client API that the bridge uses, as its public documentation gives it. */

type Data = Record<string, any>;

interface Collection<T> extends Iterable<T> {
  readonly contents: T[];
  readonly size: number;
  get(id: string): T | undefined;
  has(id: string): boolean;
  find(test: (item: T) => unknown): T | undefined;
  filter(test: (item: T) => unknown): T[];
  map<U>(make: (item: T) => U): U[];
  some(test: (item: T) => unknown): boolean;
}

interface FoundryDocument {
  readonly id: string;
  readonly uuid: string;
  readonly documentName: string;
  readonly isOwner: boolean;
  readonly flags: Data;
  /** As stored. A token's own `x` and `y` lag behind these while it animates. */
  readonly _source: Data;
  testUserPermission(user: User, level: "OWNER"): boolean;
  getFlag(scope: string, key: string): any;
  setFlag(scope: string, key: string, value: unknown): Promise<unknown>;
  unsetFlag(scope: string, key: string): Promise<unknown>;
  toObject(): Data;
  update(changes: Data, options?: Data): Promise<unknown>;
  createEmbeddedDocuments(type: string, data: Data[], options?: Data): Promise<unknown>;
  updateEmbeddedDocuments(type: string, changes: Data[], options?: Data): Promise<unknown>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: Data): Promise<unknown>;
}

interface User extends FoundryDocument {
  readonly name: string;
  readonly active: boolean;
  readonly isGM: boolean;
  readonly isSelf: boolean;
  readonly targets: Set<TokenPlaceable>;
}

interface Actor extends FoundryDocument {
  readonly name: string;
  readonly system: Data;
  readonly statuses: Set<string>;
  readonly hasPlayerOwner: boolean;
  /** Made from its prototype token, and not yet on any scene. */
  getTokenDocument(data: Data): Promise<TokenDocument>;
  toggleStatusEffect(id: string, options: { active: boolean; overlay: boolean }): Promise<unknown>;
}

interface ActiveEffect {
  readonly parent: FoundryDocument | null;
  readonly statuses: Set<string>;
}

interface Waypoint {
  x: number;
  y: number;
  elevation?: number;
  action?: string;
  intermediate?: boolean;
}

interface Movement {
  readonly origin: Waypoint;
  readonly destination: Waypoint;
  readonly passed: { waypoints: Waypoint[] };
  readonly pending: { waypoints: Waypoint[] };
}

interface TokenPlaceable {
  readonly id: string;
  readonly document: TokenDocument;
  readonly isVisible: boolean;
}

interface TokenDocument extends FoundryDocument {
  readonly name: string;
  readonly parent: Scene;
  readonly hidden: boolean;
  readonly actor: Actor | null;
  readonly actorId: string | null;
  readonly actorLink: boolean;
  /** Null unless its scene is being viewed. */
  readonly object: TokenPlaceable | null;
  move(waypoints: Waypoint[], options?: Data): Promise<boolean>;
}

interface WallDocument extends FoundryDocument {
  readonly parent: Scene;
  readonly door: number;
  readonly ds: number;
}

interface RegionBehavior extends FoundryDocument {
  readonly parent: RegionDocument;
}

interface RegionDocument extends FoundryDocument {
  readonly parent: Scene;
  readonly behaviors: Collection<RegionBehavior>;
}

interface Scene extends FoundryDocument {
  readonly name: string;
  readonly grid: { type: number; size: number; distance: number; units: string };
  readonly dimensions: { sceneX: number; sceneY: number; sceneWidth: number; sceneHeight: number };
  readonly tokens: Collection<TokenDocument>;
  readonly walls: Collection<WallDocument>;
  readonly regions: Collection<RegionDocument>;
  /** From v14. */
  getSurfaces(filter: { type: string }): Iterable<{ region: RegionDocument; elevation: number; sight: boolean }>;
  view(): Promise<unknown>;
}

interface Combatant extends FoundryDocument {
  readonly tokenId: string | null;
  readonly parent: Combat;
  readonly name: string;
  readonly token: TokenDocument | null;
  readonly initiative: number | null;
  readonly hidden: boolean;
  readonly defeated: boolean;
  clearMovementHistory(): Promise<unknown>;
}

interface Combat extends FoundryDocument {
  readonly round: number;
  readonly turn: number | null;
  readonly scene: Scene | null;
  readonly combatants: Collection<Combatant>;
  readonly turns: Combatant[];
  /** The one whose turn it is. */
  readonly combatant?: Combatant | null;
}

/** A Socket.IO 4 client socket. */
interface ClientSocket {
  readonly connected: boolean;
  readonly io: { constructor: any };
  on(event: string, listener: (...args: any[]) => void): void;
  emit(event: string, ...args: unknown[]): void;
  connect(): void;
  disconnect(): void;
}

interface Settings {
  register(scope: string, key: string, setting: Data): void;
  get(scope: string, key: string): any;
  set(scope: string, key: string, value: unknown): Promise<unknown>;
}

interface Game {
  readonly ready: boolean;
  readonly paused: boolean;
  readonly version: string;
  readonly release: { generation: number };
  readonly world: { id: string; title: string };
  readonly system: { id: string };
  readonly documentTypes: { Actor: string[] };
  readonly i18n: { lang: string };
  readonly user: User;
  readonly users: Collection<User> & { activeGM: User | null };
  readonly actors: Collection<Actor>;
  readonly scenes: Collection<Scene>;
  readonly combats: Collection<Combat>;
  /** Only the one being viewed. */
  readonly combat: Combat | null;
  readonly messages: Collection<FoundryDocument>;
  readonly modules: { get(id: string): { version: string; api?: unknown } };
  readonly settings: Settings;
  readonly socket: ClientSocket;
}

type Made<T> = (document: T, options: Data, userId: string) => void;
type Changed<T> = (document: T, changed: Data, options: Data, userId: string) => boolean | void;

interface HookEvents {
  init: () => void;
  ready: () => void;
  canvasReady: () => void;
  userConnected: (user: User, connected: boolean) => void;
  updateActor: Changed<Actor>;
  createActiveEffect: Made<ActiveEffect>;
  deleteActiveEffect: Made<ActiveEffect>;
  updateScene: Changed<Scene>;
  createWall: Made<WallDocument>;
  updateWall: Changed<WallDocument>;
  deleteWall: Made<WallDocument>;
  createRegion: Made<RegionDocument>;
  updateRegion: Changed<RegionDocument>;
  deleteRegion: Made<RegionDocument>;
  createRegionBehavior: Made<RegionBehavior>;
  updateRegionBehavior: Changed<RegionBehavior>;
  deleteRegionBehavior: Made<RegionBehavior>;
  updateToken: Changed<TokenDocument>;
  deleteToken: Made<TokenDocument>;
  moveToken: (token: TokenDocument, movement: Movement, options: Data, user: User) => void;
  stopToken: (token: TokenDocument) => void;
  createCombat: Made<Combat>;
  preUpdateCombat: Changed<Combat>;
  updateCombat: Changed<Combat>;
  deleteCombat: Made<Combat>;
  createCombatant: Made<Combatant>;
  preUpdateCombatant: Changed<Combatant>;
  updateCombatant: Changed<Combatant>;
  deleteCombatant: Made<Combatant>;
}

interface FoundryUi {
  readonly notifications: Record<"info" | "warn" | "error", (message: string) => unknown>;
}

interface FoundryUtils {
  randomID(length?: number): string;
  escapeHTML(text: string): string;
  getProperty(object: object, path: string): any;
  flattenObject(object: object): Data;
}

interface FoundryApi {
  readonly utils: FoundryUtils;
}

interface FoundryConfig {
  readonly Actor: { documentClass: { new (data: Data): Actor; create(data: Data): Promise<Actor | undefined> } };
  readonly Combat: { documentClass: { create(data: Data): Promise<Combat> } };
  readonly Scene: { documentClass: { create(data: Data): Promise<Scene> } };
  readonly statusEffects: { id: string }[];
  readonly specialStatusEffects: { DEFEATED: string };
}

declare const game: Game;
declare const ui: FoundryUi;
declare const foundry: FoundryApi;
declare const CONFIG: FoundryConfig;
declare const ChatMessage: { create(data: Data, options?: Data): Promise<unknown> };
declare const Hooks: {
  events?: Record<string, unknown[] | undefined>;
  on<Name extends keyof HookEvents>(hook: Name, listener: HookEvents[Name]): number;
  once<Name extends keyof HookEvents>(hook: Name, listener: HookEvents[Name]): number;
  callAll(hook: `phasekeeper.${string}`, told: object | null): void;
  off(hook: keyof HookEvents, id: number): void;
};
