// Edits are not plays, so `next` does not list them. Their forms come from the OpenAPI document instead.

import { reference } from "./api.js";
import { ask, confirmed } from "./dialogs.js";
import { quiet, titled } from "./dom.js";
import { bodyOf, isEmpty, setAt } from "./forms.js";

const LEFT_OUT = ["note", "external_id"];

function inputsOf(schemas, { properties, required = [] }, prefix = "") {
  return Object.entries(properties)
    .flatMap(([name, property]) => {
      const schema = property.anyOf?.[0] ?? property;
      const label = titled(prefix.replace(/^(actions|contacts|house_rules)\./, "") + name);
      const input = {
        name: prefix + name,
        label,
        required: !prefix && required.includes(name),
        group: required.includes(name) && prefix,
      };
      if (schema.$ref) return inputsOf(schemas, schemas[schema.$ref.split("/").pop()], `${input.name}.`);
      if (schema.enum)
        return { ...input, type: "choice", options: schema.enum.map((value) => ({ value, label: titled(value) })) };
      if (LEFT_OUT.includes(name) || ["array", "object"].includes(schema.type)) return [];
      return {
        ...input,
        type: schema.type === "string" ? "text" : schema.type,
        min: schema.minimum,
        max: schema.maximum,
        max_length: schema.maxLength,
      };
    })
    .sort((a, b) => b.required - a.required);
}

// Only what has changed. A count that is rubbed out is 0, and a part with a required field goes whole or not at all.
function changesIn(inputs, values, current) {
  const body = {};
  const changed = inputs.filter(
    ({ name }) => values[name] !== current[name] && !(isEmpty(values[name]) && isEmpty(current[name])),
  );
  for (const { name, min } of changed) setAt(body, name, values[name] ?? (min <= 0 ? 0 : null));
  if (body.title === "") body.title = null;
  for (const { name, group } of inputs.filter((each) => each.group && each.group.slice(0, -1) in body)) {
    const whole = bodyOf({}, Object.fromEntries(Object.entries(values).filter(([each]) => each.startsWith(group))));
    Object.assign(body, isEmpty(values[name]) ? { [group.slice(0, -1)]: null } : whole);
  }
  return body;
}

// A button that opens the form for one request schema.
export function editButton(game, { label, title = label, schema, method = "PATCH", path, now = {} }) {
  async function open() {
    const { schemas } = (await reference("/openapi.json")).components;
    const inputs = inputsOf(schemas, schemas[schema]);
    const current = Object.fromEntries(
      inputs.map(({ name }) => [name, name.split(".").reduce((at, step) => at?.[step], now)]),
    );
    await ask({
      title,
      inputs,
      current,
      onSubmit: (values) => game.do(method, path, changesIn(inputs, values, current)),
    });
  }
  return quiet(label, open, { "aria-label": title, "data-key": `edit ${path}` });
}

export const commandButton = (game, label, method, path, body, attributes) =>
  quiet(label, () => game.do(method, path, body), attributes);

export function removeButton(game, what, path, afterwards = "Undo brings it back.") {
  const remove = () => confirmed(`Remove ${what}?`, "Remove it", afterwards).then(() => game.do("DELETE", path));
  return quiet("Remove", remove, { "aria-label": `Remove ${what}` });
}
