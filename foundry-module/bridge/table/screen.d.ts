/** The part of Foundry's windows and canvas that the table uses, as its public documentation gives it. */

type Pixel = { x: number; y: number };

interface PixiContainer {
  readonly destroyed: boolean;
  readonly parent: PixiContainer | null;
  readonly position: { set(x: number, y: number): void };
  addChild<Child extends PixiContainer>(child: Child): Child;
  destroy(options: { children: boolean }): void;
}

interface PixiGraphics extends PixiContainer {
  beginFill(color: number, alpha: number): this;
  endFill(): this;
  lineStyle(width: number, color: number, alpha: number): this;
  moveTo(x: number, y: number): this;
  lineTo(x: number, y: number): this;
  drawPolygon(points: number[]): this;
  drawRoundedRect(x: number, y: number, width: number, height: number, radius: number): this;
}

interface PixiText extends PixiContainer {
  readonly width: number;
  readonly anchor: { set(share: number): void };
}

interface TokenPlaceable extends PixiContainer {
  /** Its width in pixels. */
  readonly w: number;
  readonly center: Pixel;
}

interface FoundryWindow {
  render(options: { force: true }): Promise<unknown>;
  close(options?: Data): Promise<unknown>;
  _onClose(options: Data): void;
}

interface FoundryApi {
  readonly audio: { AudioHelper: { play(sound: Data, toEveryone: false): Promise<unknown> } };
  readonly applications: {
    api: { ApplicationV2: { new (options?: Data): FoundryWindow; prototype: object } };
  };
}

interface FoundryDocument {
  delete(): Promise<unknown>;
  /** Changes this copy only. */
  updateSource(changes: Data): unknown;
}

interface Actor {
  /** The unlinked token whose own actor this is. */
  readonly token: TokenDocument | null;
}

interface Settings {
  registerMenu(scope: string, key: string, menu: Data): void;
}

interface Game {
  /** Dice So Nice, where that module is enabled. */
  readonly dice3d?: { show(data: Data): Promise<unknown> };
  readonly keybindings: { register(scope: string, action: string, binding: Data): void };
}

interface FoundryUi {
  readonly controls: { render(options: { reset: true }): Promise<unknown> };
}

interface FoundryConfig {
  readonly ChatMessage: { documentClass: new (data: Data) => FoundryDocument };
  readonly Canvas: {
    polygonBackends: { sight: { testCollision(from: Pixel, to: Pixel, options: Data): unknown } };
  };
}

interface HookEvents {
  "phasekeeper.outcome": (outcome: import("../happenings.js").Outcome) => unknown;
  "phasekeeper.turn": (up: import("../happenings.js").Someone) => unknown;
  createChatMessage: Made<FoundryDocument>;
  renderChatMessageHTML: (message: FoundryDocument, element: HTMLElement) => void;
  preDeleteCombat: Made<Combat>;
  targetToken: (user: User, token: TokenPlaceable, targeted: boolean) => void;
  refreshToken: (token: TokenPlaceable, flags: Record<string, boolean>) => void;
  getSceneControlButtons: (controls: { tokens: { tools: Data } }) => void;
  getHeaderControlsActorSheetV2: (sheet: { document: Actor }, controls: Data[]) => void;
  getActorSheetHeaderButtons: (sheet: { document: Actor }, buttons: Data[]) => void;
  renderCombatTracker: (tracker: unknown, element: HTMLElement) => void;
  renderTokenHUD: (hud: { object: TokenPlaceable }, element: HTMLElement) => void;
  renderWallConfig: (sheet: { document: WallDocument }, element: HTMLElement) => void;
}

interface CanvasLayer {
  /** What Ctrl+Z would undo, the latest last. */
  readonly history: { type: "create" | "update" | "delete"; data: Data[] }[];
}

declare const canvas: {
  readonly ready: boolean;
  readonly scene: (Scene & { grid: { getCenterPoint(pixel: Pixel): Pixel } }) | null;
  /** From v14 on. */
  readonly level?: { id: string } | null;
  readonly app: { view: HTMLCanvasElement };
  readonly interface: PixiContainer & { createScrollingText(at: Pixel, text: string, look: Data): Promise<unknown> };
  readonly walls: CanvasLayer;
  readonly tokens: CanvasLayer & {
    placeables: TokenPlaceable[];
    controlled: TokenPlaceable[];
    setTargets(ids: string[]): void;
  };
  animatePan(to: Pixel): Promise<unknown>;
  canvasCoordinatesFromClient(pixel: Pixel): Pixel;
};
declare const PIXI: {
  Container: new () => PixiContainer;
  Graphics: new () => PixiGraphics;
  Text: new (text: string, style: Data) => PixiText;
};
declare const CONST: { KEYBINDING_PRECEDENCE: { PRIORITY: number } };
