// Every request to the API.

import { trouble } from "./dom.js";

export const urlOf = (path) => new URL(path.slice(1), location.href.split("#")[0]);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.code = problem.code;
    this.errors = problem.errors ?? [];
    this.diceNeeded = problem.dice_needed;
  }
}

/** @param {{ token?: string, body?: any, headers?: object, signal?: AbortSignal }} [options] */
export async function send(method, path, options = {}) {
  const { token, body, headers, signal } = options;
  const response = await fetch(urlOf(path), {
    method,
    signal,
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
      ...headers,
    },
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const request = (method, path, options) =>
  send(method, path, options).then((response) => (response.status === 204 ? null : response.json()));
export const isPassing = (error) => !(error instanceof Refusal) || [429, 502, 503, 504].includes(error.status);
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Sends a command until it is answered. Every try has the same key, so it can only ever roll once.
export async function command(method, path, { signal, ...options }) {
  const headers = { ...options.headers, "Idempotency-Key": randomKey() };
  for (let wait = 300; ; wait = Math.min(wait * 2, 5000)) {
    signal.throwIfAborted();
    try {
      const answer = await request(method, path, { ...options, headers, signal: AbortSignal.timeout(20000) });
      trouble();
      return answer;
    } catch (error) {
      if (!isPassing(error)) throw error;
      trouble("The line has gone quiet. Trying again: nothing is lost, and nothing will roll twice.");
      await pause(wait);
    }
  }
}

const references = new Map();

// A route whose answer never changes, fetched once.
export function reference(path) {
  const forgetting = (error) => references.delete(path) && Promise.reject(error);
  if (!references.has(path)) references.set(path, request("GET", path).catch(forgetting));
  return references.get(path);
}
