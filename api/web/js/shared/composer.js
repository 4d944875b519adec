// What goes with the next command: the player's narration, and any real dice. Also notes, undo and redo.
import { ask, choiceInput, confirmed } from "./dialogs.js";
import { button, fill, h, labelled } from "./dom.js";
import { withRealDice } from "./real-dice.js";
import { draftOf } from "./shelf.js";

export function composerOf(game) {
  const [draft, setting] = [draftOf("narration"), draftOf("real dice")];
  const text = h("textarea", {
    rows: 2,
    maxlength: 10000,
    placeholder: "What happens?",
    oninput: () => write(text.value),
  });
  const realDice = h("input", {
    type: "checkbox",
    checked: setting.read().on,
    onchange: () => setting.write({ on: realDice.checked }),
  });
  const [realDiceBox, thoughts] = [h("label.check.real", {}, realDice, "Roll real dice"), h("span.row.thoughts")];
  text.value = draft.read().text ?? "";

  function write(words) {
    if (text.value !== words) text.value = words;
    draft.write({ text: words });
  }

  // Only what was sent is cleared: the player may have typed on while the command was on its way.
  const sent = (words) => text.value.startsWith(words) && write(text.value.slice(words.length));

  // `send` is given the narration and the dice. `kinds` are the dice that it might roll, and `whose` says who throws.
  async function narrated(send, kinds, whose) {
    const note = text.value;
    const withDice = (dice) => send({ ...(note.trim() && { note }), dice });
    await (kinds && realDice.checked && !realDiceBox.hidden ? withRealDice(kinds, withDice, whose) : withDice());
    sent(note);
  }

  const saveNote = (more) => async () => {
    const note = text.value;
    if (!note.trim()) return text.focus();
    await game.do("POST", "notes", { text: note, ...(await more()) });
    sent(note);
  };

  // The play is named, and `for_seq` holds the server to it, whatever anyone does meanwhile.
  function secondThought(verb, question, remark) {
    const [id, seq] = [verb.toLowerCase(), game.state[`${verb.toLowerCase()}_seq`]];
    async function think() {
      const { summary, actor } = await game.request("GET", `log/${seq}`);
      const told = () => game.client.passages.find((each) => each.seq === seq);
      const own = [{ ...told(), text: told()?.note }, ...(told()?.after ?? [])];
      const words = own.filter((each) => each.text && each.actor.id === game.state.you.id).map((each) => each.text);
      await confirmed(question, `${verb} it`, `${actor.label ? `${actor.label}: ` : ""}${summary}`, remark);
      await game.do("POST", id, { for_seq: seq });
      if (id === "undo") write([...words, text.value].filter(Boolean).join("\n\n"));
      else if (told()?.note) sent(told().note);
    }
    return seq && game.offers(id) && button(verb, think, { "data-key": verb });
  }

  function draw() {
    realDiceBox.hidden = !game.may("entered_dice");
    fill(
      thoughts,
      secondThought(
        "Undo",
        "Take this play back?",
        "Your words for it come back to the box. Notes and cards made since then stay.",
      ),
      secondThought("Redo", "Put this play back?", "It keeps the same dice."),
    );
  }
  game.on("state", draw);
  game.on("also", draw);

  const element = h(
    "section.composer",
    { hidden: game.role === "spectator" },
    labelled("Tell it in your own words, with your next move", text),
    h(
      "div.row.noting",
      {},
      button(
        "Keep as a note",
        saveNote(() => ({})),
      ),
      button(
        "Make it a chapter",
        saveNote(() => ({ chapter: true })),
      ),
      button(
        "Whisper it",
        saveNote(() => whisper(game)),
      ),
    ),
    thoughts,
  );
  return { element, realDiceBox, narrated };
}

async function whisper(game) {
  const { items } = await game.request("GET", "seats");
  const others = items.filter(({ id, role }) => id !== game.state.you.id && ["player", "spectator"].includes(role));
  const options = others.map(({ id, label, role }) => ({ value: id, label: label ?? `An unnamed ${role}` }));
  const { to } = await ask({
    title: "A whisper",
    submit: "Whisper",
    lead: h("p", {}, "You and the game's owner see it. It stays out of the journal."),
    inputs: options.length > 0 ? [choiceInput("to", "And so do", options, { multiple: true })] : [],
  });
  return { secret: true, ...(to?.length > 0 && { to }) };
}
