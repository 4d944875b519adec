// `next`, as buttons. An action with inputs opens its form first.

import { button, careful, fill, h } from "./dom.js";
import { bodyOf, formOf } from "./forms.js";
import { draftOf } from "./shelf.js";

// A game may add `detail(action)` to a button, and `beside(action)`, an { element, update(body) }, to a form.
export function movesOf(game, composer, { detail, beside }) {
  const element = h("div.moves", { tabindex: -1 });
  let open = null;

  async function play(action, values) {
    const { method, path, body, rolls } = game.state.next.find((each) => each.id === action.id) ?? action;
    await composer.play(method, path, bodyOf(body, values), rolls);
    close();
    element.focus({ preventScroll: true });
    document.querySelector(".story").scrollIntoView({ block: "nearest" });
  }

  function close() {
    const key = open?.id;
    open = null;
    draw();
    [...element.querySelectorAll("button")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
  }

  function showForm(action) {
    const extra = beside(action);
    open = action;
    fill(element, formOf({
      title: action.label, inputs: action.inputs, draft: draftOf(game.seat, action.id), extra: extra?.element,
      submit: action.rolls ? "Roll" : "Do it", onCancel: close,
      onChange: (values) => extra?.update?.(bodyOf(action.body, values)),
      onSubmit: (values) => play(action, values),
    }));
  }

  function choose(action) {
    if (action.inputs.length === 0) return play(action, {});
    showForm(action);
    element.querySelector("input, textarea, select").focus();
  }

  // An open form is left alone while others play, unless what it offers has changed. Its draft refills it.
  function draw() {
    const still = game.state.next.find((each) => each.id === open?.id);
    if (still && JSON.stringify(still.inputs) !== JSON.stringify(open.inputs)) return showForm(still);
    if (still) return element.firstChild.dispatchEvent(new Event("input"));
    open = null;
    fill(element, game.state.next.filter((action) => !action.id.startsWith("add-")).map((action) =>
      button([h("strong", {}, action.label), detail(action)], careful(() => choose(action)), { class: "move", "data-key": action.id })));
  }

  return { element, draw, play };
}
