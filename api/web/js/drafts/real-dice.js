// This module lets players roll their own dice. An empty list asks the server how many are needed, and the player is
// then asked for the faces.

import { h } from "../ui/dom.js";
import { joinWithAnd } from "../ui/wording.js";
import { ask } from "./form-view.js";

/** @type {(kinds: string[]) => Record<string, number[]>} */
export function makeEmptyDice(kinds) {
  return Object.fromEntries(kinds.map((kind) => [kind, []]));
}

/**
 * Returns a field for each die. A d100 is thrown as two d10.
 * @type {(kind: string, count: number) => Field[]}
 */
function listFields(kind, count) {
  /** @type {Field[]} */
  const fields = [];
  for (let place = 1; place <= count; place++) {
    const name = `${kind} ${place}`;
    const number = count > 1 ? ` ${place}` : "";
    if (kind !== "d100") {
      fields.push({
        name,
        label: count > 1 ? `Die ${place} (${kind})` : `The ${kind}`,
        type: "integer",
        min: 1,
        max: Number(kind.slice(1)),
      });
      continue;
    }
    for (const part of ["tens", "ones"]) {
      fields.push({ name: `${name} ${part}`, label: `The ${part} d10${number}`, type: "integer", min: 0, max: 9 });
    }
  }
  return fields;
}

/** @type {(kind: string, thrown: number[]) => number[]} */
function readFaces(kind, thrown) {
  if (kind !== "d100") return thrown;
  const faces = [];
  for (let place = 0; place < thrown.length; place += 2) {
    const face = thrown[place] * 10 + thrown[place + 1];
    // Two zeros count as 100.
    faces.push(face === 0 ? 100 : face);
  }
  return faces;
}

/** @type {(kind: string, count: number) => string} */
function describeThrow(kind, count) {
  if (kind !== "d100") return `${count} ${kind}`;
  const times = count > 1 ? `, ${count} times` : "";
  return `two d10${times} (tens, then ones; a 10 is 0)`;
}

/**
 * Asks for the faces. A reroll can raise the count, and then it is asked again with the `earlier` values filled in.
 * @param {Record<string, number>} needed
 * @param {Values | undefined} earlier
 * @param {string | undefined} thrower
 */
export async function askForDice(needed, earlier, thrower) {
  const groups = Object.entries(needed)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => ({ kind, count, fields: listFields(kind, count) }));
  const lead = earlier ? "That calls for other dice. In all, throw" : "Throw";
  const throws = groups.map(({ kind, count }) => describeThrow(kind, count));
  const values = await ask({
    title: "Your dice",
    submit: "That is what I threw",
    fields: () => groups.flatMap(({ fields }) => fields),
    current: () => earlier ?? {},
    check(typed) {
      for (const { fields } of groups) {
        const blanks = fields.filter(({ name }) => typed[name] === null);
        if (blanks.length > 0 && blanks.length < fields.length) return [blanks[0].name, "Enter this die too."];
      }
    },
    above: [
      h("p", {}, `${lead} ${joinWithAnd(throws)}.`),
      thrower && h("p", {}, thrower),
      h("small", {}, "Leave a kind blank, and the house rolls it."),
    ],
  });
  /** @type {Record<string, number[]>} */
  const dice = {};
  for (const { kind, fields } of groups) {
    const thrown = fields.map(({ name }) => values[name]);
    if (thrown[0] !== null) dice[kind] = readFaces(kind, thrown);
  }
  return { dice, values };
}
