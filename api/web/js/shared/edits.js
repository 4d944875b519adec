// Edits are not plays, so `next` does not list them. Their forms come from the OpenAPI document instead.
import { reference } from "./api.js";
import { ask, choiceInput, confirmed, textInput } from "./dialogs.js";
import { quiet, titled } from "./dom.js";
import { isEmpty } from "./forms.js";

const LEFT_OUT = ["note", "external_id"];
const UP_FRONT = 19;
const valueAt = (holder, name) => name.split(".").reduce((at, step) => at?.[step], holder);

function setAt(body, name, value) {
  const [step, ...rest] = name.split(".");
  body[step] = rest.length > 0 ? setAt(body[step] ?? {}, rest.join("."), value) : value;
  return body;
}

function inputsOf(schemas, { properties, required = [] }, prefix = "") {
  return Object.entries(properties).flatMap(([own, property]) => {
    if (property.readOnly) return [];
    const schema = property.anyOf?.[0] ?? property;
    const [name, label] = [prefix + own, titled(prefix.replace(/^(actions|contacts|house_rules)\./, "") + own)];
    // A part that has a required field is sent whole or not at all.
    const more = {
      required: !prefix && required.includes(own),
      part: prefix && required.length > 0 && prefix.slice(0, -1),
    };
    if (schema.$ref) return inputsOf(schemas, schemas[schema.$ref.split("/").pop()], `${name}.`);
    if (schema.enum)
      return choiceInput(
        name,
        label,
        schema.enum.map((value) => ({ value, label: titled(value) })),
        more,
      );
    if (schema.items?.type === "string" && !schema.items.enum)
      return textInput(name, `${label}, one to a line`, 10000, { isLines: true });
    if (LEFT_OUT.includes(own) || ["array", "object"].includes(schema.type)) return [];
    if (schema.type === "string") return textInput(name, label, schema.maxLength, more);
    return { name, label, type: schema.type, min: schema.minimum, max: schema.maximum, ...more };
  });
}

function bodyFrom(inputs, values, changes) {
  const body = {};
  for (const { name, part, isLines } of inputs.filter((each) => each.name in changes)) {
    const whole = inputs.filter((each) => part && each.part === part);
    if (isLines)
      setAt(
        body,
        name,
        values[name]
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
      );
    else if (!part) setAt(body, name, name === "title" ? values[name] || null : values[name]);
    else if (isEmpty(values[whole[0].name])) body[part] = null;
    else for (const each of whole) if (!isEmpty(values[each.name])) setAt(body, each.name, values[each.name]);
  }
  return body;
}

// A button that opens the form for one request schema. `now()` is the thing as it stands. `adapt` may change the inputs.
export function editButton(
  game,
  { label, title = label, schema, method = "PATCH", path, now = () => ({}), adapt = (inputs) => inputs },
) {
  async function open() {
    const { schemas } = (await reference("/openapi.json")).components;
    const rank = ({ name, required, isLines }) => (required || name === "name" ? 0 : isLines ? 1 : 2);
    const declared = inputsOf(schemas, schemas[schema]).sort((a, b) => rank(a) - rank(b));
    const shown = ({ name, isLines }) => (isLines ? valueAt(now(), name)?.join("\n") : valueAt(now(), name));
    // A number that is rubbed out is asked for again, and never taken for 0.
    const isHeld = (input) => input.type === "integer" && !input.part && shown(input) != null;
    const inputs = () =>
      adapt(declared).map((input, place) => ({
        ...input,
        required: input.required || isHeld(input),
        advanced: place >= UP_FRONT,
      }));
    await ask({
      title,
      key: `${method} ${path}`,
      inputs,
      current: () => Object.fromEntries(declared.map((input) => [input.name, shown(input)])),
      onSubmit: (values, changes) => sendChanges(game, method, path, bodyFrom(inputs(), values, changes)),
    });
  }
  return quiet(label, open, { "aria-label": title, "data-key": `edit ${path}` });
}

export const sendChanges = (game, method, path, body) => Object.keys(body).length > 0 && game.do(method, path, body);

export const commandButton = (game, label, method, path, body, attributes) =>
  quiet(label, () => game.do(method, path, body), attributes);

export function removeButton(game, what, path, afterwards = "Undo brings it back.") {
  const remove = () => confirmed(`Remove ${what}?`, "Remove it", afterwards).then(() => game.do("DELETE", path));
  return quiet("Remove", remove, { "aria-label": `Remove ${what}` });
}
