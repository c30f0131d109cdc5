// Fits each card to the fonts of this browser, and names those that cannot be fitted.
document.fonts.ready.then(() => {
  /** @type {Set<string | undefined>} */
  const cut = new Set();
  for (const card of document.querySelectorAll(".card")) {
    if (card instanceof HTMLElement && !fitText(card)) {
      card.classList.add("cut");
      cut.add(card.dataset.name);
    }
  }
  const notice = document.getElementById("cut");
  if (notice && cut.size > 0) {
    notice.append([...cut].join(", "));
    notice.hidden = false;
  }
  document.body.dataset.fitted = "";
});
