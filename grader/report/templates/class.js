const table = document.querySelector("#students");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

headings.forEach((heading, column) => {
  const text = (row) => row.cells[column].textContent.trim();
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // Empty cells come last either way.
    rows.sort((a, b) => !text(a) - !text(b) || sign * compare(text(a), text(b)));
    table.tBodies[0].append(...rows);
  });
});

const filter = document.querySelector("input[type=search]");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
filter.addEventListener("input", () => {
  const words = folded(filter.value).split(/\s+/);
  for (const row of rows) row.hidden = !words.every((word) => folded(row.textContent).includes(word));
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").textContent = filter.value && `${shown} of ${rows.length}`;
});
filter.parentElement.hidden = false;
