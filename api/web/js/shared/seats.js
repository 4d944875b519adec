// Who can get in: this seat's own link, invitations, and the owner's list.

import { request, urlOf } from "./api.js";
import { ask, choiceInput, confirmed, textInput } from "./dialogs.js";
import { button, careful, fill, h, labelled, panel, quiet, tag, titled } from "./dom.js";

const ROLES = choiceInput(
  "role",
  "Role",
  ["player", "spectator", "reader", "owner"].map((value) => ({ value, label: titled(value) })),
  { required: true },
);
const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LOCAL =
  "This address works only on this machine. For another device, serve with --host 0.0.0.0 and open this page by the machine's network address.";
const joining = ({ noun, id }, token) => new URL(`#join/${noun}/${id}/${token}`, location.href).href;

async function showLink(title, link, caution) {
  const { rows } = await request("POST", "/play/qr", { body: { text: link } });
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
  button(
    "Open my seat on another device",
    careful(() => showLink("Your seat", joining(game.seat, game.seat.token), "Anyone with this link plays as you.")),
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
  const load = async () => fill(list, (await game.request("GET", "/tokens")).items.map(seat));

  async function issue(body) {
    const { token } = await game.request("POST", "/tokens", body);
    await load();
    return token;
  }

  async function invite() {
    const token = await ask({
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
    const token = await issue({ role: "reader", label: "The journal's link" });
    const link = urlOf(`${game.path}/journal?format=html&style=story&token=${token}`).href;
    await showLink("The story, to read", link, "It opens the journal and nothing else. Revoke its seat to end it.");
  }

  function seat(now) {
    const [path, name] = [`/tokens/${now.id}`, now.label ?? `Unnamed ${now.role}`];
    const change = () =>
      ask({
        title: "Change the seat",
        inputs: inputs(),
        current: now,
        onSubmit: (values) => game.request("PATCH", path, named(values)),
      }).then(load);
    const caution =
      now.role === "owner" ? "If this is your own seat, you will be locked out." : "Their link stops working at once.";
    const revoke = () =>
      confirmed(`Revoke “${name}”?`, "Revoke it", caution)
        .then(() => game.request("DELETE", path))
        .then(load);
    return h(
      "li.row",
      {},
      h("b", {}, name),
      tag(now.role),
      soldiers()
        .filter(({ value }) => now.characters.includes(value))
        .map(({ label }) => tag(label)),
      quiet("Change", change, { "aria-label": `Change ${name}` }),
      quiet("Revoke", revoke, { "aria-label": `Revoke ${name}` }),
    );
  }

  const element = panel(
    "Seats",
    list,
    h("div.row", {}, button("Invite someone", careful(invite)), button("Share the journal", careful(share))),
  );
  return { element, load };
}
