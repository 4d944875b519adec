// Either game, with no rules: the story is `passages`, and the forms are `next`. ?server= names another server.
import { create, valuesOf } from "devils-dice-client";
import { useActionState, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

const SERVER = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8000";
const TYPES = { text: "text", integer: "number" };

// A form sends nothing for an unticked box or an empty list, so a hidden field says that it was cleared.
function Control({ input: { name, type, required, multiple, multiline, options, min, max }, value }) {
  if (type === "boolean") {
    return <><input type="hidden" name={name} value="false" /><input type="checkbox" name={name} defaultChecked={value} /></>;
  }
  const usual = { name, required, defaultValue: value ?? undefined };
  if (multiline) return <textarea {...usual} />;
  if (!options) return <input {...usual} type={TYPES[type]} min={min} max={max} />;
  const choices = options.map((each) => <option key={each.value} value={each.value}>{each.label}</option>);
  if (multiple) return <><input type="hidden" name={name} /><select {...usual} multiple>{choices}</select></>;
  return <select {...usual}>{!required && <option value="" />}{choices}</select>;
}

function Action({ game, action }) {
  const [refusal, setRefusal] = useState();
  const [isBusy, setBusy] = useState(false);
  function submit(event) {
    event.preventDefault();
    setBusy(true);
    game.play(action.id, new FormData(event.target)).then(() => setRefusal(), setRefusal).finally(() => setBusy(false));
  }
  const values = valuesOf(action);
  // biome-ignore lint/a11y/noLabelWithoutControl: Control is the control
  const field = (input) => <label key={input.name}>{input.label} <Control input={input} value={values[input.name]} /></label>;
  return (
    <details>
      <summary>{action.label}</summary>
      <form key={JSON.stringify(values)} onSubmit={submit} aria-label={action.label}>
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
