// Who can get in: this seat's own link, invitations, and the owner's list.

import { request, SERVER } from "./api.js";
import { ask, choiceInput, confirmed, textInput } from "./dialogs.js";
import { button, fill, h, labelled, panel, quiet, tag, titled } from "./dom.js";
import { refreshForms } from "./forms.js";
import { draftOf } from "./shelf.js";

const ROLES = choiceInput(
  "role",
  "Role",
  ["player", "spectator", "reader", "owner"].map((value) => ({ value, label: titled(value) })),
  { required: true },
);
const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LOCAL =
  "This address works only on this machine. For another device, serve with --host 0.0.0.0 and in this link put the machine's network address in place of this one. The link is what carries the seat.";
const joining = ({ noun, id }, token) => new URL(`#join/${noun}/${id}/${token}`, location.href).href;

async function showLink(title, link, caution) {
  const { rows } = await request("POST", "/play/qr", { text: link });
  const code = h("canvas.qr", {
    width: rows.length,
    height: rows.length,
    role: "img",
    "aria-label": "The link, as a QR code",
  });
  const pen = code.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, dark] of row.entries()) if (dark) pen.fillRect(x, y, 1, 1);
  }
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  await ask({
    title,
    submit: "Done",
    lead: [labelled("The link", box), code, h("small", {}, caution), IS_LOCAL && h("p.warning", {}, LOCAL)],
  });
}

export const myLink = (game) =>
  button("Open my seat on another device", () =>
    showLink("Your seat", joining(game.seat, game.seat.token), "Anyone with this link plays as you."),
  );

export function seatsOf(game) {
  const list = h("ul.plain");
  const soldiers = () => (game.state.characters ?? []).map(({ id, name }) => ({ value: id, label: name }));
  const inputs = () => [
    textInput("label", "Their name", 200),
    ROLES,
    ...(soldiers().length ? [choiceInput("characters", "They play", soldiers(), { multiple: true })] : []),
  ];
  const named = (values) => ({
    ...values,
    label: values.label.trim() || soldiers().find(({ value }) => values.characters.includes(value))?.label || null,
  });
  let seats = [];
  async function load() {
    seats = (await game.request("GET", "tokens")).items;
    fill(list, seats.map(seat));
    refreshForms();
  }
  async function issue(body) {
    const issued = await game.request("POST", "tokens", body);
    await load();
    return issued;
  }
  async function invite() {
    const { token } = await ask({
      title: "Invite someone",
      submit: "Make a link",
      inputs: inputs(),
      onSubmit: (values) => issue(named(values)),
    });
    await showLink(
      "Send them this link",
      joining(game.seat, token),
      "Anyone with it has that seat, until you revoke it.",
    );
  }

  async function share() {
    const shared = draftOf("the journal's link");
    await load();
    if (!seats.some(({ id, role }) => id === shared.read().id && role === "reader"))
      shared.write(await issue({ role: "reader", label: "The journal's link" }));
    const link = new URL(
      `${game.seat.noun}s/${game.seat.id}/journal?format=html&style=story&token=${shared.read().token}`,
      SERVER,
    ).href;
    await showLink("The story, to read", link, "It opens the journal and nothing else. Revoke its seat to end it.");
  }

  function seat(now) {
    const [path, name] = [`/tokens/${now.id}`, now.label ?? `Unnamed ${now.role}`];
    const isMine = now.id === game.state.you.id;
    const isNeeded = isMine && seats.filter(({ role }) => role === "owner").length === 1;
    const change = () =>
      ask({
        title: "Change the seat",
        key: path,
        inputs: () => inputs().filter(({ name }) => !isNeeded || name !== "role"),
        current: () => seats.find(({ id }) => id === now.id),
        onSubmit: (_, changes) =>
          game.request("PATCH", path, changes.label === "" ? { ...changes, label: null } : changes),
      }).then(load);
    const caution = isMine ? "This is your own seat: you will be locked out." : "Their link stops working at once.";
    const revoke = () =>
      confirmed(`Revoke “${name}”?`, "Revoke it", caution)
        .then(() => game.request("DELETE", path))
        .then(load);
    return h(
      "li.row",
      {},
      h("b", {}, name),
      tag(now.role),
      isMine && tag("you"),
      soldiers()
        .filter(({ value }) => now.characters.includes(value))
        .map(({ label }) => tag(label)),
      quiet("Change", change, { "aria-label": `Change ${name}` }),
      !isNeeded && quiet("Revoke", revoke, { "aria-label": `Revoke ${name}` }),
    );
  }

  const element = panel(
    "Seats",
    list,
    h("div.row", {}, button("Invite someone", invite), button("Share the journal", share)),
  );
  return { element, load };
}
