// The library's public types. `npm pack` and `scripts/lint` each make api.d.ts from the OpenAPI document.
import type { components } from "./api.js";

export type Schemas = components["schemas"];
export type Action = Schemas["Action"];
export type Input = Schemas["Input"];
export type Passage = Schemas["Passage"];
export type Card = Schemas["DossierCard"];
export type Kind = "devils-dice" | "band-of-blades";
export type State<K extends Kind = Kind> = K extends "devils-dice" ? Schemas["Session"] : Schemas["Campaign"];
export type Entry<K extends Kind = Kind> = Schemas[K extends "devils-dice" ? "SessionEntry" : "CampaignEntry"];
export type Status = "live" | "reconnecting" | "closed";

export type Value = string | number | boolean | null | undefined;
/** Each value is under its input's name. */
export type FlatValues = Record<string, Value | Value[]>;
export type Values = FormData | FlatValues;

/** A command that has no answer yet. A change to it makes a new object. */
export interface PendingCommand {
  /** This is its idempotency key. */
  readonly id: string;
  readonly method: string;
  /** The path is under the game, as `send` takes it. It is null while a play waits for its action to be listed. */
  readonly path: string | null;
  readonly body: Record<string, unknown> | Blob | null;
  /** This counts the tries that have begun, so it is 0 while the command waits its turn. */
  readonly tries: number;
  /** Stops the trying. The command's promise rejects with a `Refusal` whose code is `cancelled`. */
  cancel(): void;
}

export interface Snapshot<K extends Kind = Kind> {
  readonly state: State<K>;
  /** These are the latest 100, oldest first. */
  readonly passages: readonly Passage[];
  readonly status: Status;
  /** This says whether `earlier()` would load more. */
  readonly hasEarlier: boolean;
  /** The oldest is first, and is the one being sent. */
  readonly pending: readonly PendingCommand[];
  /** The dossier is in id order. Reading this starts to load it, and it is empty until then. */
  readonly cards: readonly Card[];
}

export interface Options {
  token?: string;
  /** This is an API key. */
  key?: string;
  /** With a key, this is the external id of the seat to take. */
  actAs?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** A request is retried for this many milliseconds: 30,000 by default. */
  patience?: number;
  /** A stream that says nothing for this many milliseconds is opened again: 35,000 by default. */
  silence?: number;
  onRetry?: (error: Error) => void;
  /** The request resolves to `{ name, blob }`. */
  as?: "file";
}

export interface CommandOptions {
  /** This is the idempotency key. One is made if you give none. */
  id?: string;
  /** This is the version that the player saw. A late command is refused if others have moved the game on from it. */
  version?: number;
}

export interface Narration {
  note?: string;
  about?: number[];
  /** These are real dice, such as `{ d6: [4, 2] }`. */
  dice?: Record<string, number[]>;
}

export interface Secrecy {
  secret?: boolean;
  to?: string[];
}

interface NoSecrecy {
  secret?: never;
  to?: never;
}

export type PlayOptions<Id extends string = string> = CommandOptions &
  Narration &
  (Id extends "fortune-roll" ? Secrecy : NoSecrecy);
export type NoteOptions = CommandOptions & Secrecy & { follows?: number; about?: number[]; chapter?: boolean };
export type RollOptions = CommandOptions & Narration & Secrecy;
export type OracleOptions = RollOptions & Pick<Schemas["OracleRequest"], "odds">;
export type UndoOptions = CommandOptions & Omit<Narration, "dice"> & NoSecrecy & { for_seq?: number };
export type SendOptions = CommandOptions & Options;

/** These are the parts of a game other than `kind` and `state`. */
export interface GameParts<K extends Kind = Kind> {
  readonly id: string;
  /** It is missing for a game that was opened with a key. */
  readonly token: string | undefined;
  readonly passages: readonly Passage[];
  readonly status: Status;
  readonly pending: readonly PendingCommand[];
  /** The dossier is in id order. Reading this starts to load it, and it is empty until then. */
  readonly cards: readonly Card[];
  /** Returns a new object only when something has changed. */
  snapshot(): Snapshot<K>;
  /** Calls the subscriber at once, and after each change. Returns a function that stops it. */
  subscribe(subscriber: (snapshot: Snapshot<K>) => void): () => void;
  /** Calls the listener with each later entry of the log, once and in order. Returns a function that stops it. */
  onEntry(listener: (entry: Entry<K>) => void): () => void;
  play<Id extends string>(action: Id, values?: Values, options?: PlayOptions<Id>): Promise<Entry<K>>;
  note(text: string, options?: NoteOptions): Promise<Entry<K>>;
  roll(expression: string, options?: RollOptions): Promise<Entry<K>>;
  oracle(slug: string, options?: OracleOptions): Promise<Entry<K>>;
  undo(options?: UndoOptions): Promise<Entry<K>>;
  redo(options?: UndoOptions): Promise<Entry<K>>;
  /** Calls any route under the game, and resolves to its answer. */
  send<Answer = unknown>(method: string, path: string, body?: object | null, options?: SendOptions): Promise<Answer>;
  /** Resolves to `cards` once they are loaded. */
  loadCards(): Promise<readonly Card[]>;
  earlier(): Promise<void>;
  /** Ends the stream. Each pending command rejects with a `Refusal` whose code is `closed`. */
  close(): void;
}

type KindAndState<K extends Kind> = K extends Kind ? { readonly kind: K; readonly state: State<K> } : never;

/** Testing `kind` narrows `state`. */
export type Game<K extends Kind = Kind> = GameParts<K> & KindAndState<K>;

export class Refusal extends Error {
  constructor(status: number, problem: Partial<Schemas["Problem"]>, inputs?: readonly Input[]);
  /** It is 0 for the codes `cancelled` and `closed`, which are not the server's. */
  readonly status: number;
  readonly code: string;
  /** Each complaint is under its input's name. */
  readonly fields: Record<string, string>;
  readonly problem: Schemas["Problem"];
}

type New<K extends Kind> = Partial<Schemas[K extends "devils-dice" ? "NewSession" : "NewCampaign"]>;
export function create<K extends Kind>(url: string | URL, game: K, body?: New<K>, options?: Options): Promise<Game<K>>;
export function open<K extends Kind>(url: string | URL, seat: Options & { id: string; game?: K }): Promise<Game<K>>;
/** Builds an action's body. A value of null, "" or [] clears its input, and one that is undefined keeps it. */
export function bodyOf(action: Action, values?: Values): Record<string, unknown>;
/** Returns the values that a form should open on. An input that has none is null. */
export function valuesOf(action: Action): FlatValues;
/** Calls any route of the server. The option `id` is the idempotency key. */
// biome-ignore lint/suspicious/noExplicitAny: an answer is JSON, like the result of `response.json()`
export function request<Answer = any>(
  url: string | URL,
  method: string,
  path: string,
  body?: object | null,
  options?: Options & { id?: string },
): Promise<Answer>;
