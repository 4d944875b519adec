// Follows a game's events. EventSource cannot send a token in a header, so this reads the stream with fetch.

import { isPassing, pause, send } from "./api.js";

const connected = (is) => (document.getElementById("offline").hidden = is && navigator.onLine);
for (const change of ["online", "offline"]) addEventListener(change, () => connected(true));

export async function follow(path, token, after, signal, onEvent) {
  while (!signal.aborted) {
    try {
      const response = await send("GET", `${path}/events?after=${after}`, { token, signal });
      connected(true);
      for await (const event of eventsIn(response)) {
        after = event.entry.seq;
        onEvent(event);
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
      connected(signal.aborted);
    }
    await pause(1000);
  }
}

async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}
