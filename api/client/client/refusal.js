// A refusal is the error for a request that was turned down, by the server or by this library.

/** @import { Input, Schemas } from "../client.js" */

export class Refusal extends Error {
  /** The server asked for a wait of this many milliseconds. */
  retryAfter = 0;
  /** @type {Record<string, string>} */
  fields = {};

  /**
   * @param {number} status
   * @param {Partial<Schemas["Problem"]>} problem
   * @param {readonly Input[]} inputs
   */
  constructor(status, problem, inputs = []) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.name = "Refusal";
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    for (const { pointer, detail } of problem.errors ?? []) {
      const name = findInputName(pointer, inputs);
      this.fields[name] ??= detail;
    }
  }
}

/**
 * Returns the name of the input that a JSON pointer refers to. The leading "#" and any list indexes are ignored.
 * @param {string} pointer
 * @param {readonly Input[]} inputs
 */
function findInputName(pointer, inputs) {
  const steps = pointer.split("/").filter((step) => !/^(#|\d+)$/.test(step));
  const name = steps.join(".");
  const input = inputs.find((each) => each.name === name || each.name.startsWith(`${name}.`));
  return input?.name ?? name;
}

/**
 * Says whether the error is a refusal with one of these statuses.
 * @param {unknown} error
 * @param {number[]} statuses
 */
export function hasStatus(error, statuses) {
  return error instanceof Refusal && statuses.includes(error.status);
}
