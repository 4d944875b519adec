// Either game, with no rules: the story is `passages`, and the forms are `next`. ?server= names another server.
import { create } from "devils-dice-client";
import { useActionState, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

const SERVER = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8000";
const TYPES = { text: "text", integer: "number", boolean: "checkbox" };

function Control({ input: { name, type, required, multiple, multiline, options, min, max, ...input } }) {
  const usual = { name, required, defaultValue: type === "boolean" ? undefined : (input.default ?? undefined) };
  if (multiline) return <textarea {...usual} />;
  if (!options) return <input {...usual} type={TYPES[type]} min={min} max={max} />;
  const choices = required || multiple ? options : [{ value: "", label: "" }, ...options];
  const option = ({ value, label }) => <option key={value} value={value}>{label}</option>;
  return <select {...usual} multiple={multiple}>{choices.map(option)}</select>;
}

function Action({ game, action }) {
  const [refusal, setRefusal] = useState();
  const [isBusy, setBusy] = useState(false);
  function submit(event) {
    event.preventDefault();
    setBusy(true);
    game.play(action.id, new FormData(event.target)).then(() => setRefusal(), setRefusal).finally(() => setBusy(false));
  }
  // biome-ignore lint/a11y/noLabelWithoutControl: Control is the control
  const field = (input) => <label key={input.name}>{input.label} <Control input={input} /></label>;
  return (
    <details>
      <summary>{action.label}</summary>
      <form onSubmit={submit} aria-label={action.label}>
        {action.inputs.filter((input) => !input.advanced).map(field)}
        <p role="alert">{refusal?.message ?? action.warning}</p>
        <button type="submit" disabled={isBusy}>Play</button>
      </form>
    </details>
  );
}

function Table({ game }) {
  const { state, passages, status } = useSyncExternalStore(game.subscribe, game.snapshot);
  const told = ({ seq, note, summary }) => <li key={seq}><i>{note}</i> {summary}</li>;
  return (
    <>
      <p role="status">{status}</p>
      <ol>{passages.map(told)}</ol>
      {state.next.map((action) => <Action key={action.id} game={game} action={action} />)}
    </>
  );
}

async function startGame(_, form) {
  try {
    return { game: await create(SERVER, form.get("game")) };
  } catch (error) {
    return { failure: `No game was started at ${SERVER}: ${error.message}` };
  }
}

function App() {
  const [{ game, failure }, start, isStarting] = useActionState(startGame, {});
  if (game) return <Table game={game} />;
  const button = (kind) => <button type="submit" key={kind} name="game" value={kind}>{kind}</button>;
  return (
    <form action={start}>
      {["devils-dice", "band-of-blades"].map(button)}
      <p role="alert">{isStarting ? `Calling ${SERVER}…` : failure}</p>
    </form>
  );
}

createRoot(document.getElementById("app")).render(<App />);
