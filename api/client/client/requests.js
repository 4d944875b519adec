// This module makes HTTP requests to any route of the server.

import { Refusal } from "./refusal.js";
import { keepTrying, startWatchdog } from "./retries.js";

/** @import * as Public from "../client.js" */
/** @typedef {Public.Options & { id?: string, cache?: RequestCache }} RequestOptions */

const ANSWER_MS = 20_000;
const FILE_MS = 300_000;

/** @type {typeof Public.request} */
export async function request(url, method, path, body, options = {}) {
  const sendOnce = prepareRequest(url, method, path, body, options);
  return keepTrying(sendOnce, { ...options, ignoresKey: wouldActTwice(method, path, options) });
}

/**
 * Returns a function that makes one try. Every try has the same idempotency key, so a command rolls once.
 * @param {string | URL} url
 * @param {string} method
 * @param {string} path
 * @param {object | null | undefined} body
 * @param {RequestOptions} options
 * @returns {() => Promise<any>}
 */
export function prepareRequest(url, method, path, body, options) {
  const address = new URL(joinUrl(url, path));
  const headers = buildHeaders(options);
  if (!isReadMethod(method) && !headers.has("Idempotency-Key")) {
    headers.set("Idempotency-Key", options.id ?? makeId());
  }
  const isFile = body instanceof Blob;
  /** @type {RequestInit} */
  const init = { method, headers, cache: options.cache };
  if (body != null) {
    init.body = isFile ? body : JSON.stringify(body);
    const type = isFile && body.type ? body.type : "application/json";
    if (!headers.has("Content-Type")) headers.set("Content-Type", type);
  }
  const movesFile = isFile || Boolean(options.as);
  const timeLimit = movesFile ? FILE_MS : ANSWER_MS;

  return async function sendOnce() {
    const watchdog = startWatchdog(timeLimit, options.signal);
    try {
      const response = await fetchOrRefuse(address, { ...init, signal: watchdog.signal });
      if (method.toUpperCase() === "HEAD") return null;
      return await readContent(response, options.as);
    } finally {
      watchdog.end();
    }
  };
}

export function makeId() {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** @param {string} method */
export function isReadMethod(method) {
  return ["GET", "HEAD"].includes(method.toUpperCase());
}

/**
 * Says whether the route makes something and ignores idempotency keys, so that a repeat could make a second one.
 * @param {string} method
 * @param {string} path
 * @param {Public.Options} options
 */
export function wouldActTwice(method, path, options) {
  if (method.toUpperCase() !== "POST") return false;
  if (/(^|\/)(tokens|webhooks)$/.test(path)) return true;
  // Nobody can reach a game whose token was lost, unless it belongs to an API key.
  const makesGame = /^\/?\w+(\/import)?$/.test(path);
  return makesGame && Boolean(options.key);
}

/**
 * @param {string | URL} url
 * @param {string} path
 */
export function joinUrl(url, path) {
  const base = String(url).replace(/\/+$/, "");
  const relative = path.replace(/^\//, "");
  return `${base}/${relative}`;
}

/** @param {Public.Options} options */
export function buildHeaders(options) {
  const headers = new Headers();
  const credential = options.token ?? options.key;
  if (credential) headers.set("Authorization", `Bearer ${credential}`);
  if (options.actAs != null) headers.set("Act-As", encodeURIComponent(options.actAs));
  for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
  return headers;
}

/**
 * @param {string | URL} address
 * @param {RequestInit} init
 */
export async function fetchOrRefuse(address, init) {
  const response = await fetch(address, init);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const refusal = new Refusal(response.status, problem);
  const seconds = Number(response.headers.get("Retry-After"));
  refusal.retryAfter = Number.isNaN(seconds) ? 0 : 1000 * seconds;
  throw refusal;
}

/**
 * @param {Response} response
 * @param {"file" | undefined} as
 */
async function readContent(response, as) {
  if (as === "file") return { name: readFileName(response), blob: await response.blob() };
  if (response.status === 204) return null;
  if (response.headers.get("Content-Type")?.includes("json")) return response.json();
  return response.text();
}

/** @param {Response} response */
function readFileName(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const match = disposition.match(/filename\*=UTF-8''([^;]+)/);
  if (!match) return undefined;
  return decodeURIComponent(match[1]);
}
