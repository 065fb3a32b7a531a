addEventListener("click", (event) => {
  const line = event.target.closest(".same");
  if (!line) return;
  const pane = line.closest(".pane");
  const other = [...line.closest(".sides").querySelectorAll(".pane")].find((each) => each !== pane);
  const [file, number] = line.dataset.twin.split(" ");
  const twin = other.querySelectorAll(`[data-line="1"]`)[file];
  const lines = [...other.querySelectorAll(".line")];
  const match = lines[lines.indexOf(twin) + Number(number) - 1];
  if (!match) return;
  for (const each of document.querySelectorAll(".chosen")) each.classList.remove("chosen");
  for (const each of [line, match]) each.classList.add("chosen");
  other.scrollTop = match.offsetTop - (line.offsetTop - pane.scrollTop);
});
