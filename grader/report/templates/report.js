// Without this script, and in print, every screen of a game is shown at once.
for (const game of document.querySelectorAll(".game:has(.controls)")) {
  const steps = [...game.querySelectorAll(".step")];
  const slider = game.querySelector("input");
  const [back, forward] = game.querySelectorAll("button");
  const last = steps.length - 1;
  let at = last;
  const show = (index) => {
    at = Math.max(0, Math.min(last, index));
    steps.forEach((step, each) => step.classList.toggle("current", each === at));
    slider.value = at + 1;
    back.setAttribute("aria-disabled", at === 0);
    forward.setAttribute("aria-disabled", at === last);
    game.querySelector("output").textContent = `Screen ${at + 1} of ${steps.length}`;
  };
  back.addEventListener("click", () => show(at - 1));
  forward.addEventListener("click", () => show(at + 1));
  slider.addEventListener("input", () => show(slider.value - 1));
  game.querySelector(".controls").addEventListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(to);
  });
  game.classList.add("stepping");
  game.querySelector(".controls").hidden = false;
  show(last);
}

let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details:not([open])")];
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
