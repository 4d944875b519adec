// Compiled against the packed library, outside the checkout. It prints the contract's task.
import {
  type Action,
  bodyOf,
  create,
  type Game,
  open,
  type PendingCommand,
  Refusal,
  type Snapshot,
  valuesOf,
} from "devils-dice-client";

declare const process: { argv: [string, string, string] };
const url = process.argv[2];
const game = await create(url, "devils-dice", { title: "Velvet" });
const entry = await game.play("sign-a-contract", { task: "Find her" }, { note: "The phone rings." });
await game.note("She had my walk.", { follows: entry.seq });
await game.redo().catch((error: unknown) => error instanceof Refusal && error.code);
const again = await open(url, { id: game.id, token: game.token });
// @ts-expect-error: a session has no soldiers
game.state.characters;
console.log(game.state.contracts[0]?.task, again.passages[0]?.after[0]?.text);
game.close();
again.close();

// The functions below are only compiled.

export function narrowByKind(opened: typeof again) {
  // @ts-expect-error: it may be a session
  opened.state.characters;
  if (opened.kind === "band-of-blades") return opened.state.characters.length;
  // @ts-expect-error: a session has no soldiers
  opened.state.characters;
  return opened.state.contracts.length;
}

export function keepSecrets(either: Game, action: Action) {
  const secretly = { secret: true, note: "Hush" };
  either.note("Hush", { secret: true, to: [] });
  either.roll("1d6", secretly);
  either.oracle("yes-no", { ...secretly, odds: "likely" });
  either.play("fortune-roll", { pool: 2 }, secretly);
  // @ts-expect-error: a move cannot be secret
  either.play("face-danger", {}, { secret: true });
  // @ts-expect-error: nor can it be when its options are a variable
  either.play("face-danger", {}, secretly);
  // @ts-expect-error: nor can an action that is not known to be a fortune roll
  either.play(action.id, {}, secretly);
  // @ts-expect-error: nor can an undo
  either.undo(secretly);
}

declare function useStore<Value>(subscribe: (onChange: () => void) => () => void, read: () => Value): Value;

export function useEitherGame(action: Action) {
  const either: Game = game;
  const snapshot: Snapshot = useStore(either.subscribe, either.snapshot);
  const { id, method, path, body }: PendingCommand = snapshot.pending[0];
  if (path !== null) either.send(method, path, body, { id, version: snapshot.state.version });
  either.subscribe(({ cards }) => cards[0].name);
  // @ts-expect-error: only the library changes the queue
  either.pending.pop();
  return bodyOf(action, valuesOf(action));
}
