// The types that the page's modules share. The API's own come from the library, which takes them from OpenAPI.

type Schemas = import("../../client/client.js").Schemas;
type Action = Schemas["Action"];
type Passage = Schemas["Passage"];
type Outtake = Schemas["Outtake"];
type Card = Schemas["DossierCard"];
type Session = Schemas["Session"];
type Campaign = Schemas["Campaign"];
type Entry = Schemas["SessionEntry"] | Schemas["CampaignEntry"];
type Noun = "session" | "campaign";
type Game<State extends Session | Campaign = Session | Campaign> = import("./table/game.js").Game<State>;

/** Anything that can go inside an element. What is false or missing is left out. */
type Child = Node | string | number | boolean | null | undefined | Child[];
type ElementFor<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementFor<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

/** One seat at one game, as this browser keeps it. */
interface Seat {
  key: string;
  noun: Noun;
  id: string;
  token: string;
  begun: number;
  seen?: number;
  title?: string | null;
  role?: string;
  about?: string;
  isCopy?: boolean;
  isShut?: boolean;
}

/** One control of a form. The inputs of an action in `next` fit it, and so do the page's own. */
type Field = Pick<Schemas["Input"], "name" | "label" | "type"> &
  Partial<Omit<Schemas["Input"], "options">> & { options?: FieldOption[] | null; placeholder?: string };
type FieldOption = { value: string | number; label: string; warning?: string | null };

/** A form's values, by each field's name. Their types are the fields' own, which are known only at run time. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Values = Record<string, any>;

/** Who would see some words, and a phrase that says so. */
interface Audience {
  isSecret: boolean;
  text: string;
}

/** What the narration box holds: its words, who may see them and what they are filed under. */
interface Narration {
  note: string;
  secret: boolean;
  to: string[];
  about: number[];
}

interface Command {
  method: string;
  /** The path under the game. */
  path: string;
  body?: Values;
  /** It is sent in place of `body`, and cannot be kept through a reload. */
  file?: Blob;
  /** It is refused if it arrives after others have moved the game on. Any method but POST always is. */
  isGuarded?: boolean;
  /** With real dice, who throws them. */
  thrower?: string;
}

/** A command that has been sent, or has been tried. */
interface SentCommand extends Omit<Command, "file"> {
  /** Its idempotency key. */
  id: string;
  /** The version of the game that its sender saw. */
  version: number;
  /** The typed words that went with it. */
  words: string[];
  hasFile: boolean;
}

/** A whole command that the server has not yet taken. */
interface Draft {
  id: string;
  /** The name of the form that edits it. A command that comes from a lone button has none. */
  form: string | null;
  /** What that form is about, such as a card's id. */
  target: Values;
  title: string;
  begun: number;
  values: Values;
  /** The values that it was begun from. */
  base: Values;
  /** Whatever else it was begun from, such as the terms of a roll. */
  situation: string;
  /** The names of what has changed in the game since, until its writer has been asked. */
  changedSince: string[];
  /** The texts that have been typed in it, by field. */
  words: Record<string, string>;
  isSecret: boolean;
  /** For a move, what the narration box said. The box's words are here only once the move has been sent. */
  narration?: Narration;
  /** The undone play that it was copied from, and what that play was sent with. */
  copyOf?: { seq: number; values: unknown[] };
  /** The page that last had it in hand. */
  holder?: string;
  /** Its last try, for as long as that may have landed. */
  sent?: SentCommand;
  isWaiting?: boolean;
  /** Why it was handed back. */
  refusal?: string;
}

/** What a form asks. The functions are called again whenever the game or the form changes. */
interface Questions {
  title: string;
  submit?: string;
  fields(values: Values): Field[];
  /** The present values. A field that is not here starts at its default. */
  current?(): Values;
  situation?(): string;
  audience?(values: Values): Audience;
  /** Returns the name of a field and a complaint, if the values do not go together. */
  check?(values: Values): [string, string] | undefined;
  onChange?(values: Values): void;
  /** An edit sends only the fields that were changed. */
  isEdit?: boolean;
  heading?: Child;
  above?: Child;
  below?: Child;
  /** It stays in view with the buttons, however long the form is. */
  lastWord?: Child;
}

/** A form whose values make a command. */
interface FormDefinition extends Questions {
  /** A move opens in the menu, and the narration box goes with it. Any other form opens in a dialog. */
  move?: { mayBeSecret: boolean };
  /** Whether the thing that the form is about is still there. */
  isOpen?(): boolean;
  /** Asks any last question, and throws if the person backs out. */
  confirm?(values: Values): Promise<unknown>;
  /** Returns null if there is nothing to send. */
  command(values: Values, changes: Values): Command | null;
  /** Goes on from the server's answer. */
  onSent?(answer: Values, draft: Draft): unknown;
}

/** It returns null if the form cannot be opened now. */
type FormMaker = (target: Values) => FormDefinition | null | Promise<FormDefinition | null>;
