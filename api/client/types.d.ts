// `npm pack` makes api.d.ts from the OpenAPI document.
import type { components } from "./api.js";

export type Schemas = components["schemas"];
export type Action = Schemas["Action"];
export type Input = Schemas["Input"];
export type Passage = Schemas["Passage"];
export type Kind = "devils-dice" | "band-of-blades";
export type State<K extends Kind = Kind> = K extends "devils-dice" ? Schemas["Session"] : Schemas["Campaign"];
export type Entry<K extends Kind = Kind> = Schemas[K extends "devils-dice" ? "SessionEntry" : "CampaignEntry"];
export type Status = "live" | "reconnecting" | "closed";
type Value = string | number | boolean | null | undefined;
/** By each input's name, as a form gives them. */
export type Values = FormData | Record<string, Value | Value[]>;

export interface Snapshot<K extends Kind = Kind> {
  readonly state: State<K>;
  /** The latest 100, oldest first. */
  readonly passages: readonly Passage[];
  readonly status: Status;
  /** Whether `earlier()` would load more. */
  readonly hasEarlier: boolean;
}

export interface Options {
  token?: string;
  /** An API key. */
  key?: string;
  /** With a key, the external id of the seat to take. */
  actAs?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long a request is retried, in milliseconds: 30,000 by default. */
  patience?: number;
  /** How long a stream may say nothing before it is opened again: 35,000 by default. */
  silence?: number;
  onRetry?: (error: Error) => void;
  /** Resolve to `{ name, blob }`. */
  as?: "file";
}

export interface Narration {
  note?: string;
  about?: number[];
  /** Real dice, such as `{ d6: [4, 2] }`. */
  dice?: Record<string, number[]>;
}

export interface Secrecy {
  secret?: boolean;
  to?: string[];
}

export interface Game<K extends Kind = Kind> {
  readonly id: string;
  readonly kind: K;
  /** Missing for a game that was opened with a key. */
  readonly token: string | undefined;
  readonly state: State<K>;
  readonly passages: readonly Passage[];
  readonly status: Status;
  /** A new object only when something has changed. */
  snapshot(): Snapshot<K>;
  /** Called at once, and after each change. Returns a function that stops it. */
  subscribe(subscriber: (snapshot: Snapshot<K>) => void): () => void;
  /** Each later entry of the log, once and in order. */
  onEntry(listener: (entry: Entry<K>) => void): () => void;
  play(id: string, values?: Values, options?: Narration & Secrecy): Promise<Entry<K>>;
  note(text: string, options?: Secrecy & { follows?: number; about?: number[]; chapter?: boolean }): Promise<Entry<K>>;
  roll(expression: string, options?: Narration & Secrecy): Promise<Entry<K>>;
  undo(options?: { for_seq?: number }): Promise<Entry<K>>;
  redo(options?: { for_seq?: number }): Promise<Entry<K>>;
  /** Any route under the game. Resolves to its answer. */
  send<Answer = unknown>(method: string, path: string, body?: object | null, options?: Options): Promise<Answer>;
  earlier(): Promise<void>;
  close(): void;
}

export class Refusal extends Error {
  readonly status: number;
  readonly code: string;
  /** Each complaint, under its input's name. */
  readonly fields: Record<string, string>;
  readonly problem: Schemas["Problem"];
}

type New<K extends Kind> = Partial<Schemas[K extends "devils-dice" ? "NewSession" : "NewCampaign"]>;
export function create<K extends Kind>(url: string | URL, game: K, body?: New<K>, options?: Options): Promise<Game<K>>;
export function open<K extends Kind>(url: string | URL, seat: Options & { id: string; game?: K }): Promise<Game<K>>;
export function bodyOf(action: Action, values?: Values): Record<string, unknown>;
export function request<Answer = unknown>(
  url: string | URL,
  method: string,
  path: string,
  body?: object | null,
  options?: Options,
): Promise<Answer>;
