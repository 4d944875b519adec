// This module turns a form's flat values into an action's body, and back.

/** @import * as Public from "../client.js" */
/** @import { Action, FlatValues, Input, Values } from "../client.js" */

/** @type {Map<string, boolean>} */
const BOOLEANS = new Map([
  ["true", true],
  ["on", true],
  ["false", false],
  ["off", false],
]);

/** @type {typeof Public.bodyOf} */
export function bodyOf(action, values = {}) {
  const body = structuredClone(action.body);
  for (const [name, value] of listValues(values, action)) {
    if (value === undefined) continue;
    const input = action.inputs.find((each) => each.name === name);
    const given = [value].flat().filter((each) => each != null && each !== "");
    const typed = given.map((each) => convert(each, input));
    const steps = name.split(".");
    if (typed.length === 0) {
      if (!input) continue;
      const stepsToRemove = holdsObjects(input) ? [steps[0]] : steps;
      remove(body, stepsToRemove);
    } else if (input && holdsObjects(input)) {
      body[steps[0]] = typed.map((each) => ({ [steps[1]]: each }));
    } else {
      const isList = input ? input.multiple : Array.isArray(value);
      put(body, steps, isList ? typed : typed.at(-1));
    }
  }
  return body;
}

/** @type {typeof Public.valuesOf} */
export function valuesOf(action) {
  /** @type {FlatValues} */
  const values = {};
  for (const input of action.inputs) {
    values[input.name] = readValue(action.body, input) ?? input.default;
  }
  return values;
}

/**
 * Returns each name with its value. A `FormData` gives a list only to an input that takes one.
 * @param {Values} values
 * @param {Action} action
 * @returns {[string, unknown][]}
 */
function listValues(values, action) {
  if (!(values instanceof FormData)) return Object.entries(values);
  const names = new Set(values.keys());
  return [...names].map((name) => {
    const filled = values.getAll(name).filter((each) => each !== "");
    const isList = action.inputs.some((input) => input.name === name && input.multiple);
    if (isList) return [name, filled];
    return [name, filled.at(-1) ?? ""];
  });
}

/**
 * Says whether the input fills a list of objects, as `members.character` does.
 * @param {Input} input
 */
function holdsObjects(input) {
  return input.multiple && input.name.includes(".");
}

/**
 * Gives a string its input's type. What cannot be read is sent as it is, so that the server names it.
 * @param {unknown} value
 * @param {Input | undefined} input
 */
function convert(value, input) {
  if (typeof value !== "string" || !input) return value;
  if (input.type === "integer") {
    const isWholeNumber = /^\s*[-+]?\d+\s*$/.test(value);
    return isWholeNumber ? Number(value) : value;
  }
  if (input.type === "boolean") return BOOLEANS.get(value) ?? value;
  const option = input.options?.find((each) => String(each.value) === value);
  return option?.value ?? value;
}

/**
 * @param {Record<string, any>} body
 * @param {Input} input
 */
function readValue(body, input) {
  const steps = input.name.split(".");
  if (holdsObjects(input)) {
    /** @type {Record<string, unknown>[] | undefined} */
    const objects = body[steps[0]];
    return objects?.map((each) => each[steps[1]]);
  }
  /** @type {any} */
  let value = body;
  for (const step of steps) value = value?.[step];
  return structuredClone(value);
}

/**
 * Stores a value at the end of a path of names, and makes any objects that are missing on the way.
 * @param {Record<string, any>} holder
 * @param {string[]} steps
 * @param {unknown} value
 */
function put(holder, [step, ...rest], value) {
  let stored = value;
  if (rest.length > 0) {
    const hasInner = Object.hasOwn(holder, step) && holder[step];
    const inner = hasInner ? holder[step] : {};
    put(inner, rest, value);
    stored = inner;
  }
  // An assignment would let the name `__proto__` change the object's prototype.
  Object.defineProperty(holder, step, { value: stored, enumerable: true, writable: true, configurable: true });
}

/**
 * Removes a value, and each object that this leaves empty.
 * @param {Record<string, any>} holder
 * @param {string[]} steps
 */
function remove(holder, [step, ...rest]) {
  const inner = holder[step];
  if (rest.length > 0 && inner) {
    remove(inner, rest);
    if (Object.keys(inner).length > 0) return;
  }
  delete holder[step];
}
