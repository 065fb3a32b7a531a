// A link to a line opens the listing that holds it.
addEventListener("click", (event) => {
  const hash = event.target.closest("a[href^='#']")?.hash;
  const details = hash && document.getElementById(decodeURIComponent(hash.slice(1)))?.closest("details");
  if (details) details.open = true;
});
