// This module shows the OpenAPI document at /docs, with Swagger UI.
export {};

/** Swagger UI's script defines this global. The values that it hands to a plugin are Immutable.js collections. */
const { SwaggerUIBundle } = /** @type {any} */ (window);

/**
 * Says whether an operation's group, method, path, summary or id holds every one of these words.
 * @param {any} item
 * @param {string} group
 * @param {string[]} words
 */
function matches(item, group, words) {
  const operation = item.get("operation");
  const parts = [group, item.get("method"), item.get("path"), operation.get("summary"), operation.get("operationId")];
  const text = parts.join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/**
 * Replaces Swagger UI's own filter, which looks only at the groups' names, and minds their letter case.
 * @param {any} groups
 * @param {string} phrase
 */
function opsFilter(groups, phrase) {
  const words = phrase.toLowerCase().split(/\s+/);
  /** @type {(group: any, name: string) => any} */
  const narrow = (group, name) => {
    const found = group.get("operations").filter((/** @type {any} */ item) => matches(item, name, words));
    return group.set("operations", found);
  };
  return groups.map(narrow).filter((/** @type {any} */ group) => group.get("operations").size > 0);
}

/**
 * Opens every group while there are words in the filter box, so that what they find is in view.
 * @param {(...values: any[]) => boolean} isShown
 * @param {any} system
 */
function showWhileFiltering(isShown, system) {
  /** @type {(state: any, thing: string[], fallback: boolean) => boolean} */
  return (_state, thing, fallback) => {
    const phrase = system.layoutSelectors.currentFilter();
    const isFiltering = typeof phrase === "string" && phrase.trim() !== "";
    return (isFiltering && thing[0] === "operations-tag") || isShown(thing, fallback);
  };
}

function labelFilter() {
  const box = document.querySelector(".operation-filter-input");
  // Swagger UI draws the box a moment after it has read the document.
  if (box) box.setAttribute("placeholder", "Filter by any word, such as “bloody” or “campaign notes”");
  else requestAnimationFrame(labelFilter);
}

const searchPlugin = {
  fn: { opsFilter },
  statePlugins: { layout: { wrapSelectors: { isShown: showWhileFiltering } } },
};

const response = await fetch("openapi.json");
const spec = await response.json();
// "Try it out" calls the server at the address by which this page was reached, even if it has another public URL.
spec.servers = [{ url: new URL(".", location.href).href.replace(/\/$/, "") }];

SwaggerUIBundle({
  spec,
  dom_id: "#reference",
  plugins: [searchPlugin],
  docExpansion: "none",
  filter: true,
  deepLinking: true,
  displayOperationId: true,
  persistAuthorization: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  defaultModelExpandDepth: 2,
});
labelFilter();
