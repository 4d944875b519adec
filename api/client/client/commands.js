// This module describes what each of a game's methods asks the server to do. The queue decides when.

import { bodyOf } from "./forms.js";
import { Refusal } from "./refusal.js";
import { isReadMethod } from "./requests.js";

/** @import { CommandOptions, Input, SendOptions, State, UndoOptions, Values } from "../client.js" */
/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {Record<string, unknown> | Blob | null} body
 * @property {readonly Input[]} [inputs] A refusal's complaints are put under these inputs' names.
 */
/**
 * @typedef {object} Command
 * @property {Call | null} call It is null for a play whose action is not listed yet.
 * @property {SendOptions} options
 * @property {(state: State, onlyOwnEntries: boolean) => Call} [completeCall] It builds the call just before sending.
 * @property {boolean} [isGuarded] It is guarded against being late, even without the option `version`.
 * @property {string} [signature] Two pending commands with the same signature are a double press.
 * @property {boolean} [wantsWholeAnswer] Its promise resolves to the answer, and not only to the entry.
 */

/** These ids are never in `next`, and each has its own way to be sent. */
const OTHER_WAYS = new Map([
  ["oracle", "oracle(slug)"],
  ["note", "note(text)"],
  ["narrate", "note(text, { follows })"],
  ["dice", "roll(expression)"],
  ["roll", "roll(expression)"],
  ["undo", "undo()"],
  ["redo", "redo()"],
  ["rewrite", 'send("PUT", "notes/{seq}", body)'],
  ["erase", 'send("POST", "erase", body)'],
  ["reveal", 'send("POST", "reveal", body)'],
  ["waive", 'send("POST", "waive", body)'],
  ["add-card", 'send("POST", "dossier", body)'],
  ["draw-card", 'send("POST", "dossier/draw", body)'],
  ["edit-card", 'send("PATCH", "dossier/{n}", body)'],
  ["remove-card", 'send("DELETE", "dossier/{n}")'],
  ["remove-table", 'send("DELETE", "tables/{slug}")'],
]);

/**
 * Describes a play. The body of a listed action is fixed now, so that it answers only what the player saw.
 * An action that is not listed is looked for again when its turn comes.
 * @param {State} state
 * @param {string} actionId
 * @param {Values} values
 * @param {CommandOptions} options
 * @returns {Command}
 */
export function describePlay(state, actionId, values, { id, version, ...fields }) {
  const ownValues = copyValues(values);
  const ownFields = copyJson(fields);

  /** @param {State} current */
  function findCall(current) {
    const action = current.next.find((each) => each.id === actionId);
    if (!action) return null;
    const path = action.path.split(`/${current.id}/`)[1];
    const body = { ...bodyOf(action, ownValues), ...ownFields };
    return { method: action.method, path, body, inputs: action.inputs };
  }

  /** @param {State} current */
  function requireCall(current) {
    const call = findCall(current);
    if (!call) throw new Refusal(409, { code: "not-listed", detail: `“${actionId}” cannot be played now.` });
    return call;
  }

  const call = findCall(state);
  const pairs = ownValues instanceof FormData ? [...ownValues] : ownValues;
  const signature = makeSignature(["play", actionId, pairs, ownFields, id]);
  const command = { call, options: { id, version }, isGuarded: true, signature };
  if (call) return command;
  const otherWay = OTHER_WAYS.get(actionId);
  if (otherWay) {
    throw new Refusal(409, { code: "not-listed", detail: `“${actionId}” is never in next. Use ${otherWay}.` });
  }
  return { ...command, completeCall: requireCall };
}

/**
 * Describes a note, a roll or an oracle.
 * @param {string} path
 * @param {CommandOptions & Record<string, unknown>} fieldsAndOptions
 * @returns {Command}
 */
export function describePost(path, { id, version, ...fields }) {
  const body = copyJson(fields);
  const call = { method: "POST", path, body };
  const signature = makeSignature([path, body, id]);
  return { call, options: { id, version }, signature };
}

/**
 * Describes an undo or a redo. It follows on from this client's own commands, so `play` and then `undo` takes that
 * play back. If anyone else has added an entry, it means only the play that was seen.
 * @param {State} state
 * @param {"undo" | "redo"} path
 * @param {UndoOptions} options
 * @returns {Command}
 */
export function describeUndo(state, path, { id, version, for_seq, ...fields }) {
  const ownFields = copyJson(fields);

  /** @param {State} current */
  function buildCall(current) {
    const target = path === "undo" ? current.undo_seq : current.redo_seq;
    return { method: "POST", path, body: { ...ownFields, for_seq: for_seq ?? target } };
  }

  const call = buildCall(state);
  return {
    call,
    options: { id, version },
    // Without a `for_seq`, the server would take whichever play is the last.
    isGuarded: call.body.for_seq === null,
    completeCall: (current, onlyOwnEntries) => (onlyOwnEntries ? buildCall(current) : call),
  };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | null | undefined} body
 * @param {SendOptions} options
 * @returns {Command}
 */
export function describeSend(method, path, body, options) {
  const ownBody = body instanceof Blob ? body : copyJson(body ?? null);
  return { call: { method: method.toUpperCase(), path, body: ownBody }, options, wantsWholeAnswer: true };
}

/**
 * Says whether a request is a read, a preview or a dry run, none of which waits in the queue.
 * @param {string} method
 * @param {string} path
 */
export function changesNothing(method, path) {
  if (isReadMethod(method)) return true;
  if (method.toUpperCase() !== "POST") return false;
  const [route, query] = path.replace(/^\//, "").split("?");
  // A game's own table may be called "preview".
  const isPreview = route.split("/").includes("preview") && !route.startsWith("oracles/");
  return isPreview || new URLSearchParams(query).get("dry_run") === "true";
}

/**
 * Copies what would be sent, so that the caller's later changes cannot reach a command that is waiting.
 * @param {unknown} value
 */
function copyJson(value) {
  return JSON.parse(JSON.stringify(value));
}

/**
 * @param {Values} values
 * @returns {Values}
 */
function copyValues(values) {
  if (!(values instanceof FormData)) return copyJson(values);
  const copy = new FormData();
  for (const [name, value] of values) copy.append(name, value);
  return copy;
}

/**
 * Returns a text that is the same for the same arguments, whatever the order of their keys.
 * @param {unknown[]} parts
 */
function makeSignature(parts) {
  return JSON.stringify(parts, (_name, value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const names = Object.keys(value).sort();
    return Object.fromEntries(names.map((name) => [name, value[name]]));
  });
}
