// The page's connection: frames come as server-sent events, and each request names the game that it is about.
import { all, post, the } from "./dom.js";

let epoch = "";

/** @param {(parts: Record<string, string>) => void} show is given the parts of the page that have changed */
export function connect(show) {
  const events = new EventSource("events");
  events.addEventListener("message", (event) => {
    /** @type {Record<string, string>} */
    const { key, epoch: now, ...parts } = JSON.parse(event.data);
    if (key && key !== document.body.dataset.key) return location.reload();
    epoch = now ?? epoch;
    the("#offline").hidden = the("#gone").hidden = true;
    show(parts);
  });
  // A browser tries again by itself only after some sorts of failure, so the page always does it.
  events.addEventListener("error", async () => {
    events.close();
    const status = await fetch("./", { method: "HEAD" }).then((response) => response.status, () => 0);
    the("#gone").hidden = status !== 404;
    the("#offline").hidden = status === 404 || status === 200;
    setTimeout(() => connect(show), status === 404 ? 5000 : 700);
  });
}

/** The number of the open question, or -1. */
export function question() {
  return Number(all("#question")[0]?.dataset.number ?? -1);
}

/**
 * Asks the table for something, and returns its answer as HTML.
 * @param {string} verb
 * @param {object} fields
 * @returns {Promise<string>}
 */
export async function ask(verb, fields = {}) {
  return (await post(`do/${verb}`, { epoch, question: question(), ...fields })).json();
}

let fading = 0;

/** @param {unknown} message a text or an error */
export function toast(message) {
  const note = the("#toast");
  note.textContent = message instanceof Error ? message.message : String(message);
  note.togglePopover(false); // so that it comes above a dialog that has opened since
  note.togglePopover(true);
  clearTimeout(fading);
  fading = setTimeout(() => note.togglePopover(false), 4000);
}
