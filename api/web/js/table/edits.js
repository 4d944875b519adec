// Edits are not plays, so `next` does not list them. Their forms come from the OpenAPI document instead.

import { isEmpty } from "../drafts/editor.js";
import { makeChoiceField, makeOptionsFromSlugs, makeTextField, NARRATION_LENGTH } from "../drafts/fields.js";
import { readReference } from "../server.js";
import { drawQuietButton } from "../ui/presses.js";
import { formatSlugAsTitle } from "../ui/wording.js";

const LEFT_OUT = ["note", "external_id"];
/** The API takes null for these. Any other choice or number that has a value must keep one. */
const CLEARABLE = ["assisted_by", "playbook", "footing"];
/** The labels of their parts need no prefix. */
const OBVIOUS_GROUPS = /^(actions|contacts|house_rules)\./;

/**
 * @typedef {Field & {isLines?: boolean, group?: string}} EditField A `group` is sent whole or not at all.
 * @typedef {object} Edit
 * @property {string} title
 * @property {string} schema This names the request's schema.
 * @property {string} path
 * @property {() => Values | null | undefined} [read] Returns the thing as it stands. Without it, the form adds one.
 * @property {(fields: EditField[]) => EditField[]} [adapt]
 */

/**
 * Returns the schema of a property's value, leaving out that it may be null, and following any reference.
 * @type {(schemas: Values, property: Values) => Values}
 */
function findSchema(schemas, property) {
  const schema = property.anyOf?.[0] ?? property;
  if (schema.$ref) return schemas[schema.$ref.split("/").pop()];
  return schema;
}

/** @type {(schemas: Values, schema: Values, prefix?: string) => EditField[]} */
function listFields(schemas, { properties, required = [] }, prefix = "") {
  /** @type {EditField[]} */
  const fields = [];
  for (const [ownName, property] of Object.entries(properties)) {
    if (property.readOnly || LEFT_OUT.includes(ownName)) continue;
    const schema = findSchema(schemas, property);
    const name = prefix + ownName;
    if (schema.properties) {
      fields.push(...listFields(schemas, schema, `${name}.`));
      continue;
    }
    const field = makeField(name, schema);
    if (!field) continue;
    const isNested = prefix !== "";
    const group = isNested && required.length > 0 ? prefix.slice(0, -1) : undefined;
    fields.push({ ...field, required: !isNested && required.includes(ownName), group });
  }
  return fields;
}

/** @type {(name: string, schema: Values) => EditField | null} */
function makeField(name, schema) {
  const label = formatSlugAsTitle(name.replace(OBVIOUS_GROUPS, ""));
  if (schema.enum) return makeChoiceField(name, label, makeOptionsFromSlugs(schema.enum));
  if (schema.type === "string") return makeTextField(name, label, schema.maxLength);
  if (schema.items?.type === "string") {
    return { ...makeTextField(name, `${label}, one to a line`, NARRATION_LENGTH), isLines: true };
  }
  if (schema.type === "array" || schema.type === "object") return null;
  return { name, label, type: schema.type, min: schema.minimum, max: schema.maximum };
}

/** @type {(holder: Values | null | undefined, name: string) => Values[string]} */
function readAt(holder, name) {
  /** @type {Values[string]} */
  let value = holder;
  for (const step of name.split(".")) value = value?.[step];
  return value;
}

/** @type {(body: Values, name: string, value: Values[string]) => void} */
function writeAt(body, name, value) {
  const [step, ...rest] = name.split(".");
  if (rest.length === 0) {
    body[step] = value;
    return;
  }
  body[step] ??= {};
  writeAt(body[step], rest.join("."), value);
}

/** @type {(fields: EditField[], values: Values, changes: Values) => Values} */
function buildBody(fields, values, changes) {
  /** @type {Values} */
  const body = {};
  for (const { name, group, isLines } of fields.filter((field) => field.name in changes)) {
    if (isLines) {
      const lines = String(values[name]).split("\n");
      writeAt(body, name, lines.map((line) => line.trim()).filter(Boolean));
    } else if (group) {
      const parts = fields.filter((field) => field.group === group);
      const filled = parts.filter((part) => !isEmpty(values[part.name]));
      const isFirstPartFilled = filled[0] === parts[0];
      if (isFirstPartFilled) {
        for (const part of filled) writeAt(body, part.name, values[part.name]);
      } else {
        body[group] = null;
      }
    } else if (name === "title") {
      writeAt(body, name, values[name] || null);
    } else {
      writeAt(body, name, values[name]);
    }
  }
  return body;
}

/** @type {(game: Game, name: string, describe: (target: Values) => Edit) => void} */
export function defineEdit(game, name, describe) {
  game.forms.define(name, async (target) => {
    const { title, schema, path, read, adapt = (fields) => fields } = describe(target);
    const openApi = await readReference("/openapi.json");
    const { schemas } = openApi.components;
    const isOpen = () => !read || Boolean(read());
    if (!isOpen()) return null;
    const declared = listFields(schemas, schemas[schema]);

    /** @param {EditField} field */
    function mustKeepValue({ name, type, group }) {
      const isClearable = type === "text" || Boolean(group) || CLEARABLE.includes(name);
      return type !== "boolean" && !isClearable && readAt(read?.(), name) != null;
    }

    function listShownFields() {
      return adapt(declared).map((field) => ({ ...field, required: field.required || mustKeepValue(field) }));
    }

    return {
      title,
      isEdit: true,
      isOpen,
      fields: listShownFields,
      current: () => Object.fromEntries(declared.map((field) => [field.name, readAt(read?.(), field.name)])),
      check(values) {
        const fields = listShownFields();
        for (const { name, label, group } of fields) {
          if (!group || isEmpty(values[name])) continue;
          const isUnchanged = values[name] === readAt(read?.(), name);
          if (isUnchanged) continue;
          const first = fields.find((field) => field.group === group);
          if (first && isEmpty(values[first.name])) return [first.name, `Choose this too, or clear “${label}”.`];
        }
      },
      command(values, changes) {
        const body = buildBody(listShownFields(), values, changes);
        if (Object.keys(body).length === 0) return null;
        return { method: read ? "PATCH" : "POST", path, body };
      },
    };
  });
}

/**
 * Puts the fields that start with the `usual` names first, and marks the rest as advanced.
 * @type {(fields: EditField[], usual: string[]) => EditField[]}
 */
export function foldAllBut(fields, usual) {
  const findRank = (/** @type {Field} */ field) => usual.indexOf(field.name.split(".")[0]);
  const first = fields.filter((field) => findRank(field) >= 0).sort((a, b) => findRank(a) - findRank(b));
  const rest = fields.filter((field) => findRank(field) < 0).map((field) => ({ ...field, advanced: true }));
  return [...first, ...rest];
}

/** @type {(game: Game, label: string, name: string, target?: Values, title?: string) => HTMLElement} */
export function drawFormButton(game, label, name, target = {}, title = label) {
  return drawQuietButton(label, () => game.forms.open(name, target), { "aria-label": title });
}
