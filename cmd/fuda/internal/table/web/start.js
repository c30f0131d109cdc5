// The start page. The table draws the form again whenever a choice changes what else can be chosen.
import { all, around, post, the } from "./dom.js";

/** @param {HTMLFormElement} form */
function fields(form) {
  const chosen = new URLSearchParams();
  for (const [name, value] of new FormData(form)) chosen.append(name, String(value));
  // A parameter that is left alone takes its default, which a variant can change.
  for (const input of all("[data-usual]", form)) {
    const name = input.getAttribute("name") ?? "";
    if (chosen.get(name) === input.dataset.usual) chosen.delete(name);
  }
  return chosen;
}

/** @param {unknown} error */
function complain(error) {
  the("#error").textContent = error instanceof Error ? error.message : String(error);
  the("#error").hidden = false;
}

let latest = 0;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} changed
 */
async function reshape(form, changed) {
  const chosen = fields(form);
  const name = changed.getAttribute("name");
  const lists = new Map([...chosen].filter(([key]) => key.startsWith("list"))); // too long for an address
  for (const key of new Set(chosen.keys())) {
    const keptForAnyGame = /^(game|language|player\d+)$/.test(key);
    if (lists.has(key) || (name === "game" && !keptForAnyGame)) chosen.delete(key);
  }
  const asked = ++latest;
  const text = await (await fetch(`new?${chosen}`)).text();
  if (asked !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  document.documentElement.lang = page.documentElement.lang;
  the("#start").replaceWith(the("#start", page));
  for (const [key, list] of name === "game" ? [] : lists) {
    for (const area of all(`[name="${key}"]`)) area.textContent = list;
  }
  const value = changed instanceof HTMLInputElement ? `[value="${CSS.escape(changed.value)}"]` : "";
  all(`[name="${name}"]${value}`)[0]?.focus();
}

document.addEventListener("change", (event) => {
  const changed = around(event, "[data-reshapes]");
  const form = the("#start");
  if (changed && form instanceof HTMLFormElement) reshape(form, changed).catch(complain);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (!(event.target instanceof HTMLFormElement) || !(button instanceof HTMLButtonElement)) return;
  const chosen = button.name ? new URLSearchParams({ [button.name]: button.value }) : fields(event.target);
  const body = Object.fromEntries([...chosen.keys()].map((name) => [name, chosen.getAll(name)]));
  button.disabled = true;
  post("new", body)
    .then(() => location.assign("./"), complain)
    .finally(() => (button.disabled = false));
});
