// What goes with the next command: the player's narration, and any real dice.

import { button, careful, h, labelled } from "./dom.js";
import { draftOf } from "./shelf.js";

const facesIn = (text) => (text.match(/\d+/g) ?? []).map((face) => (face === "00" ? 100 : Number(face)));

export function composerOf(game) {
  const draft = draftOf(game.seat, "narration");
  const text = h("textarea", { rows: 2, maxlength: 10000, oninput: () => draft.write({ text: text.value }) });
  const dice = { d6: h("input", { placeholder: "4 2 1" }), d100: h("input", { placeholder: "33" }) };
  text.value = draft.read().text ?? "";

  // Only what was sent is cleared: the player may have typed on while the command was on its way.
  function sent(narration) {
    if (text.value.startsWith(narration)) text.value = text.value.slice(narration.length);
    draft.write({ text: text.value });
  }

  async function play(method, path, body, rolls) {
    const note = text.value;
    const entered = Object.entries(dice).filter(([, input]) => rolls && input.value.trim());
    const faces = Object.fromEntries(entered.map(([kind, input]) => [kind, facesIn(input.value)]));
    await game.play(method, path, { ...body, ...(note.trim() && { note }), ...(entered.length && { dice: faces }) });
    sent(note);
    for (const [, input] of entered) input.value = "";
  }

  const saveNote = careful(async () => {
    const note = text.value;
    if (!note.trim()) return text.focus();
    await game.play("POST", `${game.path}/notes`, { text: note });
    sent(note);
  });

  const element = h("section.composer", { hidden: game.role === "spectator" },
    labelled("Tell it in your own words, with your next move", text),
    h("div.row", {},
      button("Keep as a note", saveNote),
      button("Undo", careful(() => game.play("POST", `${game.path}/undo`))),
      h("details", {}, h("summary", {}, "Roll real dice"),
        h("div.fields", {}, labelled("Your d6s", dice.d6), labelled("Your d100s", dice.d100)))));
  return { element, play };
}
