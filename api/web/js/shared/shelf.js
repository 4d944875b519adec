// What this browser keeps: its seats at games, and for each its settings and unsent words.

const SEAT = "devils-dice/seat/";
const DRAFT = "devils-dice/draft/";

export const seatAt = (key) => JSON.parse(localStorage.getItem(SEAT + key));
export const keep = (seat) => localStorage.setItem(SEAT + seat.key, JSON.stringify({ ...seat, seen: Date.now() }));
export function forget(seat) {
  for (const key of Object.keys(localStorage)) if (key.includes(`/${seat.key}`)) localStorage.removeItem(key);
}

export function seats() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
  return keys.map((key) => seatAt(key.slice(SEAT.length))).sort((a, b) => b.seen - a.seen);
}

// A seat is one token, so opening an invitation never replaces the owner's.
export function takeSeat(noun, id, token, more) {
  const seat = seats().find((each) => each.token === token) ?? {
    key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    noun,
    id,
    token,
    begun: Date.now(),
    ...more,
  };
  keep(seat);
  return seat;
}

// For the seat in the address.
export function draftOf(name) {
  const key = `${DRAFT}${location.hash.replace("#seat/", "")}/${name}`;
  return {
    read: () => JSON.parse(localStorage.getItem(key)) ?? {},
    write: (values) =>
      Object.keys(values).length > 0 ? localStorage.setItem(key, JSON.stringify(values)) : localStorage.removeItem(key),
    clear: () => localStorage.removeItem(key),
  };
}
