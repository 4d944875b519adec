// This module shows the OpenAPI document at /docs, with Swagger UI.
export {};

/** Swagger UI's script defines this global. The values that it hands to a plugin are Immutable.js collections. */
const { SwaggerUIBundle } = /** @type {any} */ (window);

const response = await fetch("openapi.json");
const spec = await response.json();

/**
 * Returns the part of the document that a `$ref` points to, or the part itself if it is not a reference.
 * @param {any} part
 */
function resolve(part) {
  if (!part?.$ref) return part;
  const [section, name] = part.$ref.split("/").slice(-2);
  return spec.components[section][name];
}

/**
 * Returns an operation's group, method, path, summary and id.
 * @param {any} item
 * @param {string} group
 */
function readHeading(item, group) {
  const operation = item.get("operation");
  return [group, item.get("method"), item.get("path"), operation.get("summary"), operation.get("operationId")];
}

/**
 * Returns an operation's heading, with the descriptions of its group, its request and its conflicts.
 * @param {any} item
 * @param {string} group
 */
function readEverything(item, group) {
  const operation = spec.paths[item.get("path")][item.get("method")];
  const tag = spec.tags.find((/** @type {any} */ each) => each.name === group);
  const body = resolve(operation.requestBody?.content["application/json"]?.schema);
  const fields = Object.entries(body?.properties ?? {}).map(([name, field]) => ({ ...field, name }));
  const parts = [tag, operation, operation.responses["409"], ...operation.parameters.map(resolve), ...fields];
  return [...readHeading(item, group), ...parts.flatMap((part) => [part?.name, part?.description])];
}

/**
 * Keeps the operations for which `read` gives every one of these words.
 * @param {any} groups
 * @param {string[]} words
 * @param {(item: any, group: string) => string[]} read
 */
function keepMatches(groups, words, read) {
  /** @type {(group: any, name: string) => any} */
  const narrow = (group, name) => {
    const found = group.get("operations").filter((/** @type {any} */ item) => {
      const text = read(item, name).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    return group.set("operations", found);
  };
  return groups.map(narrow).filter((/** @type {any} */ group) => group.get("operations").size > 0);
}

/**
 * Replaces Swagger UI's own filter, which looks only at the groups' names. If no heading has the words, this one looks
 * in the descriptions too.
 * @param {any} groups
 * @param {string} phrase
 */
function opsFilter(groups, phrase) {
  const words = phrase.toLowerCase().split(/\s+/);
  const byHeading = keepMatches(groups, words, readHeading);
  if (byHeading.size > 0) return byHeading;
  return keepMatches(groups, words, readEverything);
}

/**
 * Says so when the filter finds nothing. Swagger UI would say that the document has no operations.
 * @param {any} Operations
 * @param {any} system
 */
function explainNoMatch(Operations, system) {
  return (/** @type {any} */ properties) => {
    if (system.specSelectors.taggedOperations().size > 0) return system.React.createElement(Operations, properties);
    return system.React.createElement("h3", {}, "No operation has all of those words.");
  };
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

/** Swagger UI would show the type of an optional query parameter as `integer | (integer | null)`. */
function hideNullTypes() {
  const operations = Object.values(spec.paths).flatMap((methods) => Object.values(methods));
  for (const parameter of operations.flatMap((operation) => operation.parameters)) {
    const [type, alternative] = parameter.schema?.anyOf ?? [];
    if (alternative?.type === "null") parameter.schema = type;
  }
}

/** Puts a body's required fields first, and the fields that every move shares last. */
function sortFields() {
  for (const schema of Object.values(spec.components.schemas)) {
    const isBody = schema.additionalProperties === false;
    if (!isBody) continue;
    /** @param {string} name */
    const findRank = (name) => {
      if (schema.required?.includes(name)) return 0;
      return ["note", "about", "dice"].includes(name) ? 2 : 1;
    };
    const fields = Object.entries(schema.properties).sort(([one], [other]) => findRank(one) - findRank(other));
    schema.properties = Object.fromEntries(fields);
  }
}

const searchPlugin = {
  fn: { opsFilter },
  wrapComponents: { operations: explainNoMatch },
  statePlugins: { layout: { wrapSelectors: { isShown: showWhileFiltering } } },
};

hideNullTypes();
sortFields();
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
