// What opens over the table: a card with its actions or why it has none, a pile, and an explanation.
import { all, the } from "./dom.js";
import { light, optionsOf } from "./options.js";
import { ask, question, toast } from "./server.js";

/** @param {string} id */
export function open(id) {
  const dialog = the(`#${id}`);
  if (dialog instanceof HTMLDialogElement && !dialog.open) dialog.showModal();
  return dialog;
}

export function close(selector = "dialog") {
  for (const dialog of all(selector)) if (dialog instanceof HTMLDialogElement) dialog.close();
}

/**
 * Shows a card large. It does nothing for one that is face down.
 * @param {HTMLElement} into
 * @param {HTMLElement} piece
 */
export function enlarge(into, piece) {
  const face = piece.querySelector(".card");
  if (!face) return false;
  const large = document.createElement("div");
  large.className = "piece";
  large.append(face.cloneNode(true));
  into.replaceChildren(large);
  if (large.offsetWidth > 0) fitText(the(".card", large));
  return true;
}

/**
 * @param {string | undefined} title
 * @param {string | Node} content
 */
export function showSheet(title, content) {
  const body = the("#sheet .body");
  the("#sheet h2").textContent = title ?? "";
  if (typeof content === "string") body.innerHTML = content;
  else body.replaceChildren(content);
  open("sheet").classList.toggle("of-cards", typeof content !== "string");
  light(body);
  body.scrollTop = body.querySelector("li:not(.reasons li)") ? body.scrollHeight : 0;
}

/** @param {HTMLElement} pile */
export function showPile(pile) {
  const cards = pile.querySelector(":scope > template");
  if (cards instanceof HTMLTemplateElement) showSheet(pile.dataset.title, cards.content.cloneNode(true));
}

/** @param {HTMLElement} piece */
export function showCard(piece) {
  const dialog = the("#detail");
  const buttons = optionsOf(piece).map((button) => {
    const copy = /** @type {HTMLElement} */ (button.cloneNode(true));
    copy.hidden = false;
    copy.dataset.question = String(question()); // the dialog may outlast it
    delete copy.dataset.key;
    return copy;
  });
  const marks = all(":scope > :is(.marks, .captions) > span, :scope.slip > b", piece);
  if (!piece.querySelector(".card") && buttons.length + marks.length === 0) return;
  dialog.dataset.card = piece.matches(".slip") ? "" : piece.dataset.id;
  the(".actions", dialog).replaceChildren(...buttons);
  the(".marked", dialog).replaceChildren(...marks.map((mark) => mark.cloneNode(true)));
  the(".reason", dialog).replaceChildren();
  the(".large", dialog).replaceChildren();
  open("detail");
  enlarge(the(".large", dialog), piece);
  for (const stat of all("[data-stat]", dialog)) stat.tabIndex = 0;
  beside(dialog, piece);
  const isOwn = piece.matches(".piece") && Number(piece.dataset.id) > 0 && piece.closest("#hand, .yours, .middle");
  const isPlaying = all("#tools form").length > 0 && all("#result").length === 0;
  const isAnswer = buttons.length > 0 && all("#question.menu").length === 0;
  if (isOwn && isPlaying && !isAnswer && piece.querySelector(".card")) {
    void explain("whynot", {}, buttons.length > 0 ? dialog.dataset.whyNotElse : dialog.dataset.whyNot);
  }
}

/**
 * Answers a question about the open card, beside it.
 * @param {string} verb
 * @param {object} fields
 * @param {string} [title]
 */
export async function explain(verb, fields, title) {
  const dialog = the("#detail");
  const card = dialog.dataset.card;
  if (!card) return;
  const answer = await ask(verb, { card: Number(card), ...fields }).catch(toast);
  if (!answer || card !== dialog.dataset.card) return;
  const reason = the(".reason", dialog);
  reason.innerHTML = answer;
  if (title) reason.prepend(Object.assign(document.createElement("h3"), { textContent: title }));
  keepInSight(dialog, dialog.offsetLeft, dialog.offsetTop);
}

/**
 * @param {HTMLElement} dialog
 * @param {HTMLElement} piece
 */
function beside(dialog, piece) {
  const at = piece.getBoundingClientRect();
  if (at.width > 0) keepInSight(dialog, at.x + at.width / 2 - 150, at.y + at.height / 2 - dialog.offsetHeight / 2);
}

/**
 * @param {HTMLElement} dialog
 * @param {number} x
 * @param {number} y
 */
function keepInSight(dialog, x, y) {
  const margin = 8;
  dialog.style.setProperty("--x", `${Math.max(margin, Math.min(x, innerWidth - dialog.offsetWidth - margin))}px`);
  dialog.style.setProperty("--y", `${Math.max(margin, Math.min(y, innerHeight - dialog.offsetHeight - margin))}px`);
}
