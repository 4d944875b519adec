// This is the client for a devils-dice server. It has retries, the stream, and a store that a UI can draw from.
// This is the one module to import, and client.d.ts holds its types. It knows no rules, and no DOM.

export { bodyOf, valuesOf } from "./client/forms.js";
export { create, open } from "./client/opening.js";
export { Refusal } from "./client/refusal.js";
export { request } from "./client/requests.js";
