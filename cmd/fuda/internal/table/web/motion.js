// The size of the cards, their movement from frame to frame, and the arrows between them.
import { all, items, placeOf, the } from "./dom.js";

const sizes = [40, 46, 52, 58, 64, 70, 77, 84, 92, 100, 108, 116, 124, 134, 144];
let size = 7; // its index

/** Makes the cards as large as they can be with all of the mat in sight. Below the least size, it scrolls. */
function fitBoard() {
  const board = the("#board");
  /** @param {number} index */
  const fits = (index) => {
    board.style.setProperty("--size", `${sizes[index]}px`);
    return board.scrollHeight <= board.clientHeight && board.scrollWidth <= board.clientWidth;
  };
  if (fits(size)) {
    while (size + 1 < sizes.length && fits(size + 1)) size++;
  } else {
    while (size > 0 && !fits(--size));
  }
  fits(size);
}

/** The cards of a hand get smaller, and then overlap. Playing cards are read from a corner, so overlap first. */
function fitHand() {
  const hand = the("#hand");
  const cards = all(".piece", hand);
  const [gap, margins, least] = [hand.clientWidth > 500 ? 10 : 5, 22, 62];
  const tallest = ((hand.clientHeight - margins) * 63) / 88;
  const share = (hand.clientWidth - margins) / cards.length - gap;
  const arePlain = cards.every((card) => card.querySelector(".index-only"));
  const width = Math.floor(Math.min(tallest, Math.max(arePlain ? share * 2.3 : share, least)));
  const spare = ((share - width) * cards.length) / Math.max(cards.length - 1, 1);
  const overlap = Math.max(-0.65 * width, Math.min(0, spare));
  hand.style.setProperty("--size", `${width}px`);
  hand.style.setProperty("--between", `${gap}px`);
  hand.style.setProperty("--overlap", `${overlap}px`);
}

export function fit() {
  fitHand();
  fitBoard();
  drawArrows();
}

/** Notes where each card is, and returns what moves each from there to wherever it then is. */
export function beforeMoving() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  /** @type {Map<string, DOMRect>} */
  const before = new Map();
  for (const element of [...all("main [data-holds]"), ...all("main [data-ids]")]) {
    const box = element.getBoundingClientRect();
    for (const id of items(element.dataset.ids ?? element.dataset.holds)) before.set(id, box);
  }
  return () => {
    const moving = [...all("main [data-id]"), ...all("main [data-top]")].map((element) => ({
      element,
      id: element.dataset.id ?? element.dataset.top ?? "",
      now: element.getBoundingClientRect(),
    }));
    for (const { element, id, now } of before.size > 0 ? moving : []) {
      const was = before.get(id);
      const timing = { duration: 380, easing: "cubic-bezier(.2, .7, .2, 1)" };
      if (id.startsWith("-")) continue; // it names a place, and no card
      if (!was) {
        element.animate({ opacity: [0, 1], scale: [1.25, 1] }, timing);
      } else if (Math.abs(was.x - now.x) + Math.abs(was.y - now.y) > 2) {
        const from = `translate(${was.x - now.x}px, ${was.y - now.y}px) scale(${was.width / now.width})`;
        element.animate({ transform: [from, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [5, 5] }, timing);
      }
    }
  };
}

/** An arrow goes from each waiting ability to its targets. A lasting effect has its own only under the pointer. */
export function drawArrows() {
  const paths = [];
  for (const slip of all("#board .slip:not(.lasts), #board .slip:hover")) {
    const seats = items(slip.dataset.targetSeats).map((seat) => all(`.plate[data-seat="${seat}"]`)[0]);
    for (const target of [...items(slip.dataset.targets).map(placeOf), ...seats]) {
      if (target) paths.push(arrow(slip.getBoundingClientRect(), target.getBoundingClientRect()));
    }
  }
  document.querySelector("#arrows")?.replaceChildren(...paths);
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function arrow(from, to) {
  const [x, y] = [to.x + to.width / 2, to.y + to.height / 2];
  const [x0, y0] = [from.x + from.width / 2, y < from.y ? from.top : from.bottom];
  const [bendX, bendY] = [x0 + (x - x0) * 0.15, y0 + (y - y0) * 0.75];
  const angle = Math.atan2(y - bendY, x - bendX);
  /** @param {number} turn */
  const barb = (turn) => `${x - 14 * Math.cos(angle + turn)} ${y - 14 * Math.sin(angle + turn)}`;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", `M${x0} ${y0}Q${bendX} ${bendY} ${x} ${y}M${barb(0.5)}L${x} ${y}L${barb(-0.5)}`);
  return path;
}
