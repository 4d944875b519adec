// This module draws the notice that a draft was begun from something that has since changed.

import { h } from "../ui/dom.js";
import { drawButton } from "../ui/presses.js";
import { clip } from "../ui/wording.js";
import { AUDIENCE, isEmpty, SITUATION } from "./editor.js";

/** @type {(field: Field, value: Values[string]) => string} */
export function describeValue(field, value) {
  if (isEmpty(value)) return "blank";
  if (field.type === "boolean") return value ? "ticked" : "not ticked";
  if (field.type === "text") return `“${clip(value, 500)}”`;
  const labels = [value].flat().map((each) => {
    const chosen = field.options?.find((option) => option.value === each);
    return chosen?.label ?? each;
  });
  return labels.join(", ");
}

/** @type {(editor: import("./editor.js").Editor, name: string) => string} */
function describeChange({ draft, fields }, name) {
  if (name === AUDIENCE) return "These words were secret. As things now stand, everyone would see them.";
  if (name === SITUATION) return "The game has moved on, and this is not quite the play that you opened.";
  const field = fields.find((each) => each.name === name);
  if (!field) {
    if (!draft.words[name]) return "";
    return `There is no longer a place for “${draft.words[name]}”.`;
  }
  if (field.type === "choice" && isEmpty(draft.base[name])) return `The choices for “${field.label}” have changed.`;
  return `“${field.label}” is now ${describeValue(field, draft.base[name])}.`;
}

/** @type {(editor: import("./editor.js").Editor, onAnswer: () => void) => Child} */
export function drawChangedNotice(editor, onAnswer) {
  const { changedSince } = editor.draft;
  if (changedSince.length === 0) return null;
  function keep() {
    editor.keepChanges();
    onAnswer();
  }
  function discard() {
    editor.discardChanges();
    onAnswer();
  }
  return h(
    "div.changed",
    { role: "alert" },
    h("b", {}, "This has changed since you began."),
    changedSince.map((name) => h("p", {}, describeChange(editor, name))),
    h("p", {}, "Choose before you send it."),
    h("div.row", {}, drawButton("Keep my changes", keep), drawButton("Discard my changes", discard)),
  );
}
