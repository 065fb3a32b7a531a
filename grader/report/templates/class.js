const table = document.querySelector("#students");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const filter = document.querySelector("input[type=search]");
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// The order and the filter live in the history, so that Back and a reload keep them.
const view = { column: 0, sign: 1, filter: "", ...history.state };

function show() {
  const heading = headings[view.column];
  const text = (row) => row.cells[view.column].textContent.trim();
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", view.sign > 0 ? "ascending" : "descending");
  // Empty cells come last either way.
  table.tBodies[0].append(...[...rows].sort((a, b) => !text(a) - !text(b) || view.sign * compare(text(a), text(b))));
  const words = folded(view.filter).split(/\s+/);
  for (const row of rows) row.hidden = !words.every((word) => folded(row.textContent).includes(word));
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").textContent = view.filter && `${shown} of ${rows.length}`;
}

function change(to) {
  history.replaceState(Object.assign(view, to), "");
  show();
}

headings.forEach((heading, column) => {
  heading.querySelector("button").addEventListener("click", () => {
    change({ column, sign: column === view.column ? -view.sign : 1 });
  });
});
filter.addEventListener("input", () => change({ filter: filter.value }));
filter.value = view.filter;
filter.parentElement.hidden = false;
show();
