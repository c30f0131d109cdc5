// @ts-check
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableCellElement} cell
 * @returns {number | string | null} null for a figure that the card does not have
 */
function sortKey(cell) {
  const value = cell.dataset.value;
  if (value === undefined) return cell.querySelector("bdi")?.textContent ?? "";
  return value === "" ? null : Number(value);
}

/**
 * Sorts by a column, or turns the order round. Ties keep their rank, and empty cells go last.
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement[]} ranked
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(table, ranked, heading) {
  const now = heading.getAttribute("aria-sort");
  const ascending = now ? now === "descending" : heading.dataset.first === "ascending";
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const keyed = ranked.map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
    return ascending ? order : -order;
  });
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed) table.tBodies[0].append(row);
}

/**
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/**
 * Hides the rows whose names lack a text.
 * @param {HTMLTableRowElement[]} rows
 * @param {string} wanted
 * @returns {number} how many are left
 */
function showOnly(rows, wanted) {
  for (const row of rows) {
    row.hidden = ![...row.querySelectorAll("bdi")].some((name) => folded(name.textContent ?? "").includes(folded(wanted.trim())));
  }
  return rows.filter((row) => !row.hidden).length;
}

for (const section of document.querySelectorAll(".cards")) {
  const table = section.querySelector("table");
  const label = section.querySelector("label");
  const search = section.querySelector("input");
  const found = section.querySelector("output");
  if (!table || !label || !search || !found) continue;
  const ranked = [...table.tBodies[0].rows];
  for (const heading of table.rows[0].cells) {
    heading.querySelector("button")?.addEventListener("click", () => sortBy(table, ranked, heading));
  }
  search.addEventListener("input", () => (found.value = `${showOnly(ranked, search.value)} of ${ranked.length}`));
  label.hidden = false;
}
