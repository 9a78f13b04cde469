// What the page and the C++ of src/shell/web/ give each other.

/** Lengths are in the screen's own pixels. `left` to `bottom` are those that a notch, bar or keyboard covers. */
export interface Screen {
  width: number;
  height: number;
  density: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  touch: boolean;
  bare: boolean;
}

/** A `ui::Event`. A key is the DOM's name for it, or the character that it types. */
export interface AppEvent {
  type:
    | 'pointerMove'
    | 'pointerDown'
    | 'pointerUp'
    | 'wheel'
    | 'keyDown'
    | 'keyUp'
    | 'text'
    | 'touchDown'
    | 'touchMove'
    | 'touchUp'
    | 'touchCancel'
    | 'focusLost';
  x?: number;
  y?: number;
  id?: number;
  key?: string;
  control?: boolean;
  shift?: boolean;
  alt?: boolean;
}

export type Picker = 'models' | 'file';
export type Rect = [x: number, y: number, width: number, height: number];

/** C++ values as shell/web/message.h writes them. */
export type Message = Uint8Array<ArrayBuffer>[];

export type JobKind = 'load' | 'lods';

export interface JobOrder {
  module: WebAssembly.Module;
  kind: JobKind;
  message: Message;
  /** Each as the user chose it, or as the page has read it; null if the page could not. */
  files: Map<string, Blob | Uint8Array | null>;
  /** The address of the page's folder; empty if it has none. */
  site: string;
  largestFile: number;
}

export interface OpenFile {
  size: number;
  /** Fills `into`, or says why not. */
  read(offset: number, into: Uint8Array): string | void;
}

/** What is on show, in words. */
export interface Status {
  /** Tells the documents of one visit apart. */
  opening: number;
  /** From 0; −1 outside a lesson's steps. */
  step: number;
  answered: boolean;
  title: string;
  caption: string;
  answer: string;
  messages: string;
  light: boolean;
  unsaved: boolean;
  /** Files are being read, or a question waits for its answer. */
  opens: boolean;
}

/** shell/web/browser.h */
export interface Browser {
  delete(): void;
  start(fragment: string, file: string): void;
  opensAlone(fragment: string): boolean;
  resume(snapshot: string, unsaved: boolean): boolean;
  snapshot(): string;
  setScreen(screen: Screen): void;
  setLight(light: boolean): void;
  handle(event: AppEvent): void;
  choose(purpose: number, files: string[]): void;
  act(action: 'next' | 'previous' | 'restore' | 'stopPresenting'): void;
  openLink(fragment: string): void;
  goTo(step: number, answered: boolean): void;
  fragment(): string;
  say(text: string): void;
  addFont(bytes: Uint8Array): void;
  newContext(): void;
  dropGraphics(): void;
  update(now: number): number;
  frame(now: number): string;
  inputPending(): boolean;
  typing(): boolean | undefined;
  status(): Status;
  places(): Record<string, Rect>;
}

export interface AppModule {
  Browser: new (page: object, screen: Screen) => Browser;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
  };
}

export interface WorkerModule {
  /** Gives the result, or why there is none. */
  runJob(kind: JobKind, message: Message, files: object, progress: (fraction: number) => void): Message | string;
}

export type CreateModule<T> = (options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<T>;
