// Playing with dice of your own. The server says how many are needed, and the faces are asked for at each roll.

import { ask } from "./dialogs.js";
import { h } from "./dom.js";

const D10 = { type: "integer", min: 0, max: 9 };
const counted = (count) => Array.from({ length: count }, (_, place) => place + 1);

function inputsFor(kind, count) {
  const nth = (place) => (count > 1 ? ` ${place}` : "");
  return counted(count).flatMap((place) =>
    kind === "d100"
      ? ["tens", "ones"].map((part) => ({
          ...D10,
          name: `${kind} ${place} ${part}`,
          label: `The ${part} d10${nth(place)}`,
        }))
      : {
          name: `${kind} ${place}`,
          label: `${kind}${nth(place)}`,
          type: "integer",
          min: 1,
          max: Number(kind.slice(1)),
        },
  );
}

// A kind that is left blank is the house's to roll.
function facesIn(values, needed) {
  const face = (kind, place) =>
    kind === "d100"
      ? values[`${kind} ${place} tens`] * 10 + values[`${kind} ${place} ones`] || 100
      : values[`${kind} ${place}`];
  const thrown = needed.filter(([kind, count]) => values[inputsFor(kind, count)[0].name] !== null);
  return Object.fromEntries(thrown.map(([kind, count]) => [kind, counted(count).map((place) => face(kind, place))]));
}

function halfThrown(values, needed) {
  const groups = needed.map(([kind, count]) => inputsFor(kind, count));
  const blank = groups
    .find((group) => group.some(({ name }) => values[name] !== null) && group.some(({ name }) => values[name] === null))
    ?.find(({ name }) => values[name] === null);
  return blank && [blank.name, "Enter this die too."];
}

const told = ([kind, count]) =>
  kind === "d100" ? `two d10${count > 1 ? `, ${count} times` : ""} (tens, then ones; a 10 is 0)` : `${count} ${kind}`;

// Empty lists ask the server for the count. A reroll can raise it, and then it asks again.
export async function withRealDice(kinds, send, whose) {
  let dice = Object.fromEntries(kinds.map((kind) => [kind, []]));
  for (let current = {}, again = false; ; again = true) {
    try {
      return await send(dice);
    } catch (error) {
      if (error.code !== "dice-count") throw error;
      const needed = Object.entries(error.problem.dice_needed).filter(([, count]) => count > 0);
      const words = `${again ? "That calls for other dice. In all, throw" : "Throw"} ${needed.map(told).join(" and ")}.`;
      current = await ask({
        title: "Your dice",
        submit: "That is what I threw",
        current,
        inputs: needed.flatMap((each) => inputsFor(...each)),
        check: (values) => halfThrown(values, needed),
        lead: [
          h("p", {}, words),
          whose && h("p", {}, whose),
          h("small", {}, "Leave a kind blank, and the house rolls it."),
        ],
      });
      dice = facesIn(current, needed);
    }
  }
}
