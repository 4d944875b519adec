// What goes with the next command: the player's narration, and any real dice. Also undo and redo.

import { confirmed } from "./dialogs.js";
import { button, careful, fill, h, labelled } from "./dom.js";
import { withRealDice } from "./real-dice.js";
import { draftOf } from "./shelf.js";

export function composerOf(game) {
  const draft = draftOf(game.seat, "narration");
  const text = h("textarea", { rows: 2, maxlength: 10000, oninput: () => draft.write({ text: text.value }) });
  const realDice = h("input", { type: "checkbox" });
  const [realDiceBox, thoughts] = [h("label.check", {}, realDice, "Roll real dice"), h("span.row")];
  text.value = draft.read().text ?? "";

  // Only what was sent is cleared: the player may have typed on while the command was on its way.
  function sent(narration) {
    if (text.value.startsWith(narration)) text.value = text.value.slice(narration.length);
    draft.write({ text: text.value });
  }

  // `kinds` are the dice that it might roll, or none.
  async function play(method, path, body, kinds) {
    const note = text.value;
    const send = (dice) => game.play(method, path, { ...body, ...(note.trim() && { note }), dice });
    await (kinds && realDice.checked && !realDiceBox.hidden ? withRealDice(kinds, send) : send());
    sent(note);
  }

  const saveNote = (chapter) =>
    careful(async () => {
      const note = text.value;
      if (!note.trim()) return text.focus();
      await game.do("POST", "/notes", { text: note, chapter });
      sent(note);
    });

  // The play is named, and `for_seq` holds the server to it, whatever anyone does meanwhile.
  const secondThought = (verb, seq, question, remark) =>
    seq &&
    button(
      verb,
      careful(async () => {
        const { summary, note, actor } = await game.request("GET", `/log/${seq}`);
        await confirmed(
          question,
          `${verb} it`,
          `${actor.label ? `${actor.label}: ` : ""}${summary}`,
          note && `“${note}”`,
          remark,
        );
        await game.do("POST", `/${verb.toLowerCase()}`, { for_seq: seq }).catch((error) => {
          throw error.code === "stale-action"
            ? new Error("Someone has played since, so nothing was changed. Look again.")
            : error;
        });
      }),
      { "data-key": verb },
    );

  game.on("state", ({ undo_seq: undo, redo_seq: redo, version }) => {
    realDiceBox.hidden = !game.may("entered_dice");
    fill(
      thoughts,
      game.may("undo") && [
        secondThought(
          "Undo",
          undo,
          "Take this play back?",
          undo < version && "Notes and cards made since then stay. Each has its own Remove.",
        ),
        secondThought("Redo", redo, "Put this play back?", "It keeps the same dice."),
      ],
    );
  });

  const element = h(
    "section.composer",
    { hidden: game.role === "spectator" },
    labelled("Tell it in your own words, with your next move", text),
    h(
      "div.row",
      {},
      button("Keep as a note", saveNote(false)),
      button("Make it a chapter", saveNote(true)),
      thoughts,
      realDiceBox,
    ),
  );
  return { element, play };
}
