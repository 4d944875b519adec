// `next`, as buttons. An action with inputs opens its form first.

import { confirmed } from "./dialogs.js";
import { button, careful, fill, h } from "./dom.js";
import { bodyOf, formOf } from "./forms.js";
import { draftOf } from "./shelf.js";

// Where an option has a warning, the action's is only about that option.
function warningOf({ inputs, warning }, values) {
  const warned = inputs.flatMap(({ name, options }) =>
    (options ?? []).filter((each) => each.warning).map((each) => ({ ...each, name })),
  );
  return warned.length ? warned.find(({ name, value }) => [values[name]].flat().includes(value))?.warning : warning;
}

// A game may add `detail(action)` to a button, and `beside(action)` to a form: { element, update(body), check(values), title(body) }.
export function movesOf(game, composer, { detail, beside, shows = () => true }) {
  const element = h("div.moves", { tabindex: -1 });
  let open = null;

  async function play(action, values) {
    await composer.play(
      action.method,
      action.path,
      bodyOf(action.body, values),
      action.rolls && !values.die && ["d6", "d100"],
    );
    close();
    element.focus({ preventScroll: true });
  }

  function close() {
    const key = open?.id;
    open = null;
    draw();
    [...element.querySelectorAll("button")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
  }

  // Backing out keeps the words, and forgets the choices: they belong to this moment.
  function backOut({ id, inputs }) {
    const draft = draftOf(game.seat, id);
    const saved = draft.read();
    draft.write(
      Object.fromEntries(
        inputs
          .filter(({ type, name }) => type === "text" && saved[name] && !name.includes("."))
          .map(({ name }) => [name, saved[name]]),
      ),
    );
    close();
  }

  function showForm(action) {
    const [extra, warning] = [beside(action) ?? {}, h("p.warning", { "aria-live": "polite" })];
    const heading = h("span", {}, action.label);
    open = action;
    fill(
      element,
      formOf({
        title: action.label,
        heading,
        inputs: action.inputs,
        draft: draftOf(game.seat, action.id),
        extra: [extra.element, warning],
        submit: action.rolls ? "Roll" : "Do it",
        check: extra.check,
        onCancel: () => backOut(action),
        onChange(values) {
          fill(warning, warningOf(action, values));
          if (extra.title) fill(heading, extra.title(values));
          extra.update?.(bodyOf(action.body, values));
        },
        async onSubmit(values) {
          if (warningOf(action, values)) await confirmed("Are you sure?", "Go ahead", warningOf(action, values));
          await play(action, values);
        },
      }),
    );
  }

  function choose(action, values) {
    if (action.inputs.length === 0 && !action.id.startsWith("roll:")) return play(action, {});
    const draft = draftOf(game.seat, action.id);
    draft.write({ ...draft.read(), ...values });
    showForm(action);
    element.querySelector("input, textarea, select, button").focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  }

  // An open form is left alone while others play, unless what it offers has changed. Its draft refills it.
  function draw() {
    const still = game.state.next.find((each) => each.id === open?.id);
    if (still && JSON.stringify(still) !== JSON.stringify(open)) return showForm(still);
    if (still) return element.firstChild.dispatchEvent(new Event("input"));
    open = null;
    fill(
      element,
      game.state.next.filter(shows).map((action) =>
        button(
          [h("strong", {}, action.label), detail(action), action.warning && h("small.warning", {}, action.warning)],
          careful(() => choose(action)),
          { class: "move", "data-key": action.id },
        ),
      ),
    );
  }

  return { element, draw, play, choose };
}
