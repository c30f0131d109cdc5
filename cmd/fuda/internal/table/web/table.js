// The table's page. The server draws every part of it; this puts those in place, and turns clicks and keys into
// requests. It keeps nothing of the game.
import { close, enlarge, explain, open, showCard, showPile, showSheet } from "./dialogs.js";
import { all, around, items, placeOf, post, the } from "./dom.js";
import { beforeMoving, drawArrows, fit } from "./motion.js";
import { fillTray, light, optionsOf } from "./options.js";
import { ask, connect, question, toast } from "./server.js";

/** The id of the card beside the mat. @type {string | undefined} */
let previewed;
let dragging = false;
/** The slider's part of a frame, which waits while the slider is held. @type {string | undefined} */
let heldBack;

/** @param {Record<string, string>} parts */
function show(parts) {
  const moves = "board" in parts || "hand" in parts ? beforeMoving() : null;
  const [asked, focused] = [question(), document.activeElement];
  const log = the(".log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  for (const [id, html] of Object.entries(parts)) {
    if (id === "past" && dragging) heldBack = html;
    else all(`#${id}`)[0]?.replaceChildren(document.createRange().createContextualFragment(html));
  }
  if (question() !== asked || all("#sit").length > 0) close("#detail, #sheet.of-cards");
  if (all("#sit").length > 0) forgetSecrets();
  const pointed = moves && all("#sit").length === 0 && all(`main [data-id="${previewed}"]`)[0];
  if (pointed) enlarge(the("#preview"), pointed);
  fillTray();
  light();
  the("#ticker").textContent = all("#lines li").at(-1)?.textContent ?? "";
  if (moves || "ask" in parts || "alerts" in parts) fit();
  moves?.();
  if (atEnd) log.scrollTop = log.scrollHeight;
  if (focused instanceof HTMLElement && !focused.isConnected) refocus(focused);
}

/** Before the screen changes hands, nothing of the last player's may be left on it. */
function forgetSecrets() {
  previewed = undefined;
  close("#sheet");
  for (const part of all("#preview, #sheet .body, #detail .large, #detail .about > div")) {
    if (part.querySelector(".card, li, button")) part.replaceChildren();
  }
}

/**
 * Keeps the keyboard's place when its element has been drawn again.
 * @param {HTMLElement} old
 */
function refocus(old) {
  const same = old.id ? all(`#${old.id}`)[0] : old.dataset.id && placeOf(old.dataset.id);
  (same || the("#ask")).focus({ preventScroll: true });
}

/**
 * @param {string} verb
 * @param {object} fields
 */
function act(verb, fields = {}) {
  return ask(verb, fields).catch(toast);
}

/** @param {HTMLElement} button */
function choose(button) {
  close();
  const { option, question: asked = question() } = button.dataset;
  return act("choose", { option: Number(option), question: Number(asked) });
}

/**
 * At a menu, a card opens with its actions. When a question asks for a card, or a card has nothing to read and one
 * thing to do, the click is the answer.
 * @param {HTMLElement} piece
 */
function pick(piece) {
  const buttons = optionsOf(piece);
  const slot = piece.closest(".lit[data-slot]");
  const isPlain = all("#question.menu").length === 0 || piece.querySelector(".index-only");
  if (buttons.length === 1 && isPlain) return choose(buttons[0]);
  if (buttons.length === 0 && slot instanceof HTMLElement) return choose(optionsOf(slot)[0]);
  return showCard(piece);
}

/** @param {HTMLElement} line of the log */
async function why(line) {
  showSheet(the("#sheet").dataset.why, await ask("why", { number: Number(line.dataset.line) }));
}

async function save() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await post("save", {})).blob());
  link.download = `${document.title}.save`;
  link.click();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = button.previousElementSibling;
  if (!(field instanceof HTMLInputElement)) return;
  field.select(); // where a page may not write to the clipboard, it is at least ready to be copied
  await navigator.clipboard?.writeText(field.value);
  if (navigator.clipboard) toast(button.dataset.done);
}

/** @param {HTMLElement} button */
async function press(button) {
  const { do: verb = "", seat, number, yes } = button.dataset;
  if (verb !== "reclaim") close();
  button.ariaBusy = "true";
  await act(verb, { seat: Number(seat ?? -1), number: Number(number ?? -1), yes: yes === "true" });
  button.ariaBusy = "false";
}

/** @param {HTMLElement} button */
function toggle(button) {
  close();
  if (button.dataset.shows === "aside") return the("aside").classList.toggle("shown");
  the("#bench").hidden = !the("#bench").hidden;
  return the("aside").classList.toggle("shown", !the("#bench").hidden);
}

/** What a click does, by the first selector that is round it. @type {[string, (element: HTMLElement) => unknown][]} */
const clicks = [
  [".option", choose],
  ["[data-closes]", (button) => button.closest("dialog")?.close()],
  ["[data-dialog]", (button) => (close(), open(button.dataset.dialog ?? ""))],
  ["[data-shows]", toggle],
  ["[data-copies]", copy],
  ["#save", save],
  ["button[data-do]", press],
  ["[data-ask]", async (button) => showSheet(button.dataset.title, await ask(button.dataset.ask ?? ""))],
  ["[data-line]", why],
  ["#detail [data-stat]", (stat) => explain("whystat", { text: stat.dataset.stat })],
  [".opens", showPile],
  ["[data-ids]", pick],
  [".lit[data-slot], .lit.plate", (place) => choose(optionsOf(place)[0])],
];

document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLDialogElement) return event.target.close(); // the click was outside its content
  if (event.detail > 1 && around(event, ".option, .lit, [data-do]")) return; // it would answer the next question
  for (const [selector, run] of clicks) {
    const element = around(event, selector);
    if (element) return void Promise.resolve(run(element)).catch(toast);
  }
});

// A long press, or the other button, reads a card even when a click would choose it.
document.addEventListener("contextmenu", (event) => {
  const piece = around(event, "[data-ids]");
  if (!piece) return;
  event.preventDefault();
  showCard(piece);
});

/** @param {Event} event */
function point(event) {
  const element = around(event, "[data-ids], [data-top], [data-card], [data-cards]");
  if (element?.matches("dialog")) return;
  const named = items(element?.dataset.cards ?? element?.dataset.card).map(placeOf).filter(Boolean);
  for (const old of all(".pointed")) old.classList.remove("pointed");
  for (const place of named) place.classList.add("pointed");
  const piece = named.find((place) => place.dataset.ids) ?? element;
  if (piece && enlarge(the("#preview"), piece)) previewed = piece.dataset.id;
  if (all(".slip").length > 0) drawArrows();
}
document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);

document.addEventListener("keydown", (event) => {
  const field = around(event, "input, textarea");
  if (field instanceof HTMLTextAreaElement && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    return field.form?.requestSubmit();
  }
  if (field || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if ((event.key === "Enter" || event.key === " ") && event.target instanceof HTMLElement) {
    if (!event.target.matches("[role=button], [data-stat]:not(button)")) return;
    event.preventDefault();
    return event.target.click();
  }
  if (all("dialog[open]").length > 0) return;
  if (event.key === "Escape") all("#cancel")[0]?.click();
  else if (/^\d$/.test(event.key)) all(`#question [data-key="${event.key}"]`)[0]?.click();
});

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 */
async function runConsole(form, text) {
  const [typed, answer] = [document.createElement("b"), document.createElement("div")];
  typed.textContent = text;
  try {
    answer.innerHTML = await ask("console", { text });
    form.reset();
  } catch (error) {
    answer.className = "wrong";
    answer.textContent = error instanceof Error ? error.message : String(error);
  }
  the("#said").replaceChildren(typed, answer);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const number = form.querySelector("input[type=number]");
  const text = String(new FormData(form).get("text"));
  if (number instanceof HTMLInputElement) {
    void act("choose", { option: Number(form.dataset.first) + number.valueAsNumber - Number(number.min) });
  } else if (form.dataset.do === "console") {
    void runConsole(form, text);
  } else {
    ask(form.dataset.do ?? "", { text }).then(() => (form.reset(), close()), toast);
  }
});

/** The slider asks for one step at a time, so that dragging it floods nothing. @type {number[]} */
const wanted = [];

/** @param {number} step */
async function lookAt(step) {
  wanted.splice(1, 1, step);
  if (wanted.length > 1) return;
  for (; wanted.length > 0; wanted.shift()) await act("look", { number: wanted[0] });
}

document.addEventListener("input", (event) => {
  const input = event.target;
  if (!(input instanceof HTMLInputElement)) return;
  if (input.id === "slider") void lookAt(input.valueAsNumber);
  for (const twin of input.closest("form.numbers")?.querySelectorAll("input") ?? []) {
    if (twin !== input) twin.value = input.value;
  }
});
document.addEventListener("pointerdown", (event) => (dragging = around(event, "#slider") !== null));
document.addEventListener("pointerup", () => {
  dragging = false;
  if (heldBack) show({ past: heldBack });
  heldBack = undefined;
});

the("#ask").tabIndex = -1;
the("#board").addEventListener("scroll", drawArrows);
addEventListener("resize", fit);
connect(show);
