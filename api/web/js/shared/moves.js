// `next`, as buttons. An action with inputs opens its form first.

import { bodyOf } from "../../../client.js";
import { confirmed } from "./dialogs.js";
import { button, fill, h } from "./dom.js";
import { formOf } from "./forms.js";

// Where an option has a warning, the action's is only about that option.
function warningOf({ inputs, warning }, values) {
  const warned = inputs.flatMap(({ name, options }) =>
    (options ?? []).filter((each) => each.warning).map((each) => ({ ...each, name })),
  );
  if (warned.length === 0) return warning;
  const chosen = warned.filter(({ name, value }) => [values[name]].flat().includes(value));
  return [...new Set(chosen.map((each) => each.warning))].join(" ");
}

// A game may add `detail(action)` to a button, and `beside(action)` to a form:
// { element, update(body), check(values), title(values), whose(body), inputs }.
export function movesOf(game, composer, { detail, beside, shows = (_action) => true }) {
  const element = h("div.moves", { tabindex: -1 });
  const listed = (id) => game.state.next.find((each) => each.id === id);
  let open = null;

  async function play(action, values, whose) {
    const kinds = action.rolls && !values.die && ["d6", "d100"];
    const { secret, ...own } = values;
    await composer.narrated(
      (more) => game.play(action.id, own, { ...action.body, ...more, ...(secret && { secret }) }),
      kinds,
      whose,
    );
    close();
    element.focus({ preventScroll: true });
    element.closest(".menu").scrollTo({ top: 0 });
  }

  function close() {
    const key = open;
    open = null;
    draw();
    [...element.querySelectorAll("button")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
  }

  function showForm(first, chosen) {
    const action = () => listed(first.id) ?? first;
    const [extra, warning, heading] = [beside(first) ?? {}, h("p.warning", { "aria-live": "polite" }), h("span")];
    open = first.id;
    const form = formOf({
      title: first.label,
      key: first.id,
      heading,
      chosen,
      inputs: () => [...action().inputs, ...(extra.inputs ?? [])],
      extra: [extra.element, warning],
      submit: first.rolls ? "Roll" : "Do it",
      check: extra.check,
      onCancel: close,
      onChange(values) {
        fill(warning, warningOf(action(), values));
        fill(heading, extra.title?.(values) ?? action().label);
        extra.update?.(bodyOf(action(), values));
      },
      async onSubmit(values) {
        const meant = action();
        if (warningOf(meant, values)) await confirmed("Are you sure?", "Go ahead", warningOf(meant, values));
        await play(meant, values, extra.whose?.(bodyOf(meant, values)));
      },
    });
    fill(element, form);
  }

  function choose(action, chosen) {
    if (action.inputs.length === 0 && !action.id.startsWith("roll:")) return play(action, {});
    showForm(action, chosen);
    element.querySelector("input, textarea, select, button").focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  }

  // An open form stays while others play, for as long as its action is listed.
  function draw() {
    if (listed(open)) return;
    open = null;
    const move = (action) =>
      button(
        [h("strong", {}, action.label), detail(action), action.warning && h("small.warning", {}, action.warning)],
        () => choose(action),
        { class: "move", "data-key": action.id },
      );
    fill(element, game.state.next.filter(shows).map(move));
  }

  return { element, draw, play, choose };
}
