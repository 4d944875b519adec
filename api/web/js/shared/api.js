// The routes outside a game. Every request goes through the client library.
import { request as send } from "../../../client.js";

export const SERVER = new URL(".", location.href.split("#")[0]);

// A table waits out any outage, and says so.
export const PATIENT = { patience: Infinity, onRetry: () => connected(false) };

export function connected(is) {
  document.getElementById("offline").hidden = is && navigator.onLine;
}

export async function request(method, path, body, options) {
  const answer = await send(SERVER, method, path, body, { ...PATIENT, ...options });
  connected(true);
  return answer;
}

const references = new Map();

// A route whose answer never changes, fetched once.
export function reference(path) {
  const forgetting = (error) => references.delete(path) && Promise.reject(error);
  if (!references.has(path)) references.set(path, request("GET", path).catch(forgetting));
  return references.get(path);
}
