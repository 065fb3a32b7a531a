// Without this script every screen of a game is shown at once.
const steppers = new WeakMap();

function prepareGames(root) {
  for (const game of root.querySelectorAll(".game:has(.stepper)")) {
    const steps = [...game.querySelectorAll(".step")];
    const slider = game.querySelector("input[type=range]");
    const [back, forward] = game.querySelectorAll(".stepper button");
    const [first, last] = [Number(slider.min), Number(slider.max)];
    const show = (number) => {
      const at = Math.max(first, Math.min(last, number));
      steps.forEach((step, each) => step.classList.toggle("current", first + each === at));
      slider.value = at;
      back.setAttribute("aria-disabled", at === first);
      forward.setAttribute("aria-disabled", at === last);
      game.querySelector("output").textContent = `Screen ${at} of ${last}`;
    };
    const move = (by) => show(Number(slider.value) + by);
    back.addEventListener("click", () => move(-1));
    forward.addEventListener("click", () => move(1));
    slider.addEventListener("input", () => move(0));
    steppers.set(game, move);
    game.classList.add("stepping");
    game.querySelector(".stepper").hidden = false;
    show(last);
  }
  // A long screen opens at its end, where the game stands; a long line, at its difference.
  for (const screen of root.querySelectorAll(".step:last-child .long pre")) screen.scrollTop = screen.scrollHeight;
  for (const mark of root.querySelectorAll(".differs mark")) {
    const screen = mark.closest("pre");
    screen.scrollLeft = mark.offsetLeft > screen.clientWidth - 40 ? mark.offsetLeft - screen.clientWidth / 2 : 0;
  }
}

// The arrow keys step the game that has the focus, or else the one that is most in view.
addEventListener("keydown", (event) => {
  const inView = (game) => {
    const { top, bottom, height } = game.getBoundingClientRect();
    return height && Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
  };
  const own = event.target.closest?.(".stepping");
  const ends = own ? { Home: -Infinity, End: Infinity } : {};
  const by = { ArrowLeft: -1, ArrowRight: 1, ...ends }[event.key];
  const typing = event.target.matches?.("textarea, input:not([type=range], [type=checkbox])");
  const scrolling = event.target.matches?.("pre") && event.target.scrollWidth > event.target.clientWidth;
  if (!by || typing || scrolling || event.altKey || event.metaKey || event.ctrlKey) return;
  const seen = [...document.querySelectorAll(".stepping")].filter(inView).sort((a, b) => inView(b) - inView(a));
  const game = own && inView(own) ? own : seen[0];
  if (!game) return;
  event.preventDefault();
  steppers.get(game)(by);
});

prepareGames(document);
