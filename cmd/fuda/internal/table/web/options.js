// Ties the open question's buttons to the cards, seats and slots that they name. A click on one of those is a
// click on its button, so the page knows nothing of any game.
import { all, items, placeOf, the } from "./dom.js";

/**
 * The buttons for a card, a seat or a slot. Of a bunch of alike cards, it is those of the first that has any.
 * @param {HTMLElement} element
 */
export function optionsOf(element) {
  const buttons = all("#question .option");
  const { ids, seat, slot } = element.dataset;
  const card = items(ids).find((id) => buttons.some((button) => button.dataset.card === id));
  if (card) return buttons.filter((button) => button.dataset.card === card);
  if (seat) return buttons.filter((button) => button.dataset.toSeat === seat);
  const isOwn = slot && element.closest(".yours, .middle");
  return isOwn ? buttons.filter((button) => button.dataset.toSlot === slot) : [];
}

/** Puts the options' cards that lie in piles beside the question, where they can be seen and clicked. */
export function fillTray() {
  const cards = document.querySelector("#question > template");
  if (!(cards instanceof HTMLTemplateElement)) return;
  const tray = document.createElement("div");
  tray.className = "spread tray";
  tray.append(...all(".piece", cards.content).filter((card) => !placeOf(card.dataset.id ?? "")?.dataset.ids));
  if (tray.hasChildNodes()) the("#question .options").prepend(tray);
  cards.remove();
}

/** @param {ParentNode} within */
export function light(within = document) {
  const question = all("#question")[0];
  const named = new Set(all("#question .option").map((button) => button.dataset.card));
  const picks = items(question?.dataset.picks);
  for (const element of all("[data-ids], [data-seat].plate, [data-slot], [data-holds]", within)) {
    const buttons = optionsOf(element);
    const holdsOne = items(element.dataset.holds).some((id) => named.has(id));
    const ids = items(element.dataset.ids);
    element.classList.toggle("lit", buttons.length > 0 || holdsOne);
    element.classList.toggle("hinted", buttons.some((button) => button.matches(".hinted")));
    element.classList.toggle("source", ids.includes(question?.dataset.source ?? ""));
    const pick = picks.findIndex((id) => ids.includes(id));
    if (pick >= 0) element.dataset.pick = String(pick + 1);
    else delete element.dataset.pick;
  }
  for (const [i, button] of all("#question .options .option:not([hidden])").slice(0, 9).entries()) {
    button.dataset.key = String(i + 1);
  }
  all("#question .declines .option")[0]?.setAttribute("data-key", "0");
}
