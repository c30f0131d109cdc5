// Picks what a player might click next, and says what is wrong with the page's layout.
var seed = 1;
var answered = "";

function anyOf(elements) {
  seed = (seed * 48271) % 2147483647;
  return elements[seed % elements.length];
}

function shown(selector) {
  return [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
}

// A point of an element that nothing else covers.
function pointOf(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = element.getBoundingClientRect();
  for (const [across, down] of [[0.5, 0.5], [0.15, 0.15], [0.15, 0.6], [0.5, 0.9]]) {
    const [x, y] = [box.x + box.width * across, box.y + box.height * down];
    const hit = document.elementFromPoint(x, y);
    if (element.contains(hit) && !hit.closest("button.mark")) return { X: x, Y: y, What: element.className };
  }
  return { Covered: element.outerHTML.slice(0, 300) };
}

// Resolves to the next click, once there is something to click.
async function nextClick() {
  for (;; await new Promise((resolve) => setTimeout(resolve, 4))) {
    const failure = shown(".alert.error, #toast:popover-open")[0];
    if (failure) return { Covered: failure.textContent };
    if (shown("#result").length) return { Over: true };
    const number = document.querySelector("#question")?.dataset.number ??
      "sit" + document.querySelector("#sit")?.dataset.seat;
    if (shown("#detail[open]").length) return (answered = number), pointOf(anyOf(shown("#detail .option")));
    if (number === answered || !shown("#question, #sit").length) continue;
    const lit = shown("main .lit:not(.opens)");
    const buttons = shown("#ask .options .option, #ask form button, #sit");
    const declines = shown("#ask .declines .option");
    const choices = [lit, lit, lit, lit, buttons, buttons, declines].filter((some) => some.length > 0);
    const element = anyOf(anyOf(choices));
    const opens = element.matches(".piece, .slip") &&
      (shown("#question.menu").length > 0 && !element.querySelector(".index-only") ||
      shown(`#question .option[data-card="${element.dataset.id}"]`).length > 1);
    if (!opens) answered = number;
    return pointOf(element);
  }
}

function faults() {
  const found = [];
  const inSight = (element) => {
    const box = element.getBoundingClientRect();
    return box.x >= -1 && box.y >= -1 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
  };
  for (const element of shown("#ask h2, #ask footer, #hand, header")) {
    if (!inSight(element)) found.push(`out of sight: ${element.tagName} ${element.id}`);
  }
  for (const element of [document.documentElement, document.querySelector("#board")]) {
    if (element.scrollWidth > element.clientWidth) found.push(`too wide: ${element.tagName}`);
  }
  const boxes = shown("#board :is(.piece:not(.tally *), .tally .places, .heap, .slip, .plate, h3)")
    .map((element) => [element, element.getBoundingClientRect()]);
  for (const [i, [one, a]] of boxes.entries()) {
    for (const [other, b] of boxes.slice(0, i)) {
      const across = Math.min(a.right, b.right) - Math.max(a.x, b.x);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y);
      if (across > 1 && down > 1) found.push(`${one.textContent} lies over ${other.textContent}`);
    }
  }
  return found;
}
