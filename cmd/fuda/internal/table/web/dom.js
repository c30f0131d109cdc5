// What the other modules need of a page.

/**
 * The element that a selector finds, which the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function the(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * The nearest element round an event's target that a selector finds.
 * @param {Event} event
 * @param {string} selector
 */
export function around(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** @param {string | undefined} list with spaces between its items */
export function items(list) {
  return (list ?? "").split(" ").filter((item) => item !== "" && item !== "0");
}

/**
 * Where a card is on the table: itself, or else the pile that holds it.
 * @param {string} id
 */
export function placeOf(id) {
  return all(`main [data-ids~="${id}"]`)[0] ?? all(`main [data-holds~="${id}"]`)[0];
}

/**
 * Posts JSON. It fails with the table's own words if that refuses.
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}
