/**
 * Makes a card's text smaller until it is all on the card, and reports whether it then is.
 * @param {HTMLElement} card
 */
// oxlint-disable-next-line no-unused-vars -- the scripts that follow it on a page call it
function fitText(card) {
  const least = 0.6;
  const frame = card.querySelector(".frame") ?? card;
  const overflows = () =>
    [frame, card.querySelector(".text")].some((box) => box && box.scrollHeight > box.clientHeight + 1);
  let size = Number(card.style.getPropertyValue("--text-size")) || 1;
  while (overflows() && size > least) {
    size = Math.max(least, size - 0.03);
    card.style.setProperty("--text-size", String(size));
  }
  return !overflows();
}
