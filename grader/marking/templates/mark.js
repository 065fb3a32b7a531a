// The server makes all the HTML. This sends each action, and swaps in the parts that changed.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const editor = $("#editor");
const box = editor && $("textarea", editor);
const known = new Map($$("[data-live]").map((part) => [part.id, part.innerHTML]));

// Saving. Actions go one at a time, so that quick keys arrive in order.

let queue = Promise.resolve(true);
let pending = 0;

function send(action, url = location.pathname) {
  const body = JSON.stringify({ work: $("main").dataset.work, ...action });
  pending += 1;
  $("#saved").textContent = "Saving…";
  queue = queue.then(async () => {
    let trouble = "";
    try {
      const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body });
      const text = await response.text();
      if (response.ok) swap(new DOMParser().parseFromString(text, "text/html"));
      else trouble = text;
    } catch {
      trouble = "`grader mark` has stopped. Start it again and open its new address; your earlier marks are kept.";
    }
    pending -= 1;
    $("#trouble").hidden = !trouble;
    $("#trouble").textContent = `Not saved. ${trouble}`;
    $("#saved").textContent = trouble ? "Not saved" : pending ? "Saving…" : "Saved";
    return !trouble;
  });
  return queue;
}

function swap(page) {
  const focused = document.activeElement;
  const opened = $$("details[open]").map((details) => details.id);
  for (const fresh of $$("[data-live]", page)) {
    const part = document.getElementById(fresh.id);
    if (!part || known.get(fresh.id) === fresh.innerHTML) continue;
    known.set(fresh.id, fresh.innerHTML);
    if (part.contains(editor)) document.body.append(editor);
    part.replaceChildren(...fresh.childNodes);
    prepareGames(part);
  }
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (cursor) moveTo(lineAt(cursor), false);
  if (draft) placeEditor();
  if (document.activeElement !== focused) (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
}

// The line that the marker is on.

let cursor = null;
const placeOf = (line) => ({ file: line.parentElement.dataset.file, line: Number(line.dataset.line) });
const lineAt = ({ file, line }) => $$("[data-file]").find((each) => each.dataset.file === file)?.querySelector(`[data-line="${line}"]`);

function moveTo(line, scroll = true) {
  if (!line) return;
  $(".cursor")?.classList.remove("cursor");
  line.classList.add("cursor");
  cursor = placeOf(line);
  if (scroll) line.parentElement.open = true;
  if (scroll) line.scrollIntoView({ block: "nearest" });
}

// After scrolling with the mouse, the keys go on from what is in view.
function currentLine() {
  const top = Math.max(0, $("#code").getBoundingClientRect().top) + 32;
  const inView = (line) => line.getBoundingClientRect().top >= top && line.getBoundingClientRect().top < innerHeight;
  const own = $("details[open] > .cursor");
  return own && inView(own) ? own : $$("details[open] > .line").find(inView) ?? own;
}

function step(by) {
  const lines = $$("details[open] > .line");
  const from = currentLine();
  const at = lines.indexOf(from) + (from === $(".cursor") ? by : 0);
  moveTo(lines[Math.max(0, Math.min(lines.length - 1, at))]);
}

function nextNote() {
  const lines = $$("details[open] > .line");
  const at = lines.indexOf($(".cursor")) + 1;
  moveTo([...lines.slice(at), ...lines.slice(0, at)].find((line) => line.matches(".flagged")));
}

// Comments. `draft` says where the open one belongs.

let draft = null;

function openEditor(where, text = "") {
  if (draft && box.value.trim()) saveComment();
  draft = where;
  box.value = text;
  placeEditor();
  suggest();
  box.focus();
  editor.scrollIntoView({ block: "nearest" });
}

function placeEditor() {
  const old = draft.id && $$(".written").find((each) => each.dataset.id === draft.id);
  const before = old || (draft.file ? lineAt(draft) : $("#general h2"));
  if (before && before.nextElementSibling !== editor) before.after(editor);
  editor.hidden = false;
}

function closeEditor() {
  draft = null;
  box.blur();
  editor.hidden = true;
}

async function saveComment() {
  const [where, text] = [draft, ($("#bank [aria-selected] span")?.textContent ?? box.value).trim()];
  closeEditor();
  if ((text || where.id) && !(await send({ do: "write", ...where, text })) && !draft) openEditor(where, text);
}

function suggest() {
  const words = box.value.toLowerCase().split(/\s+/);
  let room = 5;
  for (const option of $$("#bank li")) {
    const text = option.firstChild.textContent;
    option.hidden = text === box.value || !words.every((word) => text.toLowerCase().includes(word)) || room-- <= 0;
    option.removeAttribute("aria-selected");
  }
}

function editorKey(event) {
  const options = $$("#bank li:not([hidden])");
  const chosen = $("#bank [aria-selected]");
  const by = { ArrowDown: 1, ArrowUp: chosen ? -1 : 0 }[event.key];
  if (event.isComposing) return;
  if (by && options.length) {
    chosen?.removeAttribute("aria-selected");
    options[Math.min(options.length - 1, options.indexOf(chosen) + by)]?.setAttribute("aria-selected", true);
  } else if (event.key === "Tab" && chosen) {
    box.value = chosen.firstChild.textContent;
    suggest();
  } else if (event.key === "Enter" && !event.shiftKey) saveComment();
  else if (event.key === "Escape") closeEditor();
  else return;
  event.preventDefault();
}

box?.addEventListener("keydown", editorKey);
box?.addEventListener("input", suggest);

// Buttons say what they do in data- attributes, and a key presses the button that names it.

async function press(button) {
  const data = button.dataset;
  if (draft && box.value.trim() && (data.then || button.href)) {
    saveComment();
    if (!(await queue)) return;
  }
  if (data.send) {
    const label = button.textContent;
    if (data.busy) Object.assign(button, { textContent: data.busy, disabled: true });
    const saved = await send(JSON.parse(data.send), data.url);
    if (data.busy) Object.assign(button, { textContent: label, disabled: false });
    if (saved && data.then) location.assign(document.getElementById(data.then).href);
  } else if (data.open) {
    const dialog = document.getElementById(data.open);
    $("form", dialog)?.reset();
    if (data.open === "waive") $("#which").value = button.closest(".check").id;
    dialog.showModal();
  } else if ("edit" in data) {
    const written = button.closest(".written");
    openEditor(written ? { id: written.dataset.id } : {}, written ? $(".comment", written).textContent : "");
  } else if ("cancel" in data) {
    if (editor.contains(button)) closeEditor();
    else button.closest("dialog").close();
  } else if (data.go) {
    moveTo(lineAt({ file: data.in, line: data.go }));
  } else if (button.href) {
    await queue;
    location.assign(button.href);
  }
}

addEventListener("click", (event) => {
  const [line, option] = [event.target.closest(".line"), event.target.closest("#bank li")];
  const button = event.target.closest("button, a[data-key]");
  if (option) {
    option.setAttribute("aria-selected", true);
    saveComment();
  } else if (line && getSelection().isCollapsed) {
    const onNumber = event.clientX - line.getBoundingClientRect().left < parseFloat(getComputedStyle(line).paddingLeft);
    const again = line.matches(".cursor");
    moveTo(line, false);
    if (onNumber || again) openEditor(cursor);
  } else if (button && !event.ctrlKey && !event.metaKey) {
    if (button.href) event.preventDefault();
    press(button);
  }
});

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form === editor) return saveComment();
  const action = { ...$("select", form)?.selectedOptions[0].dataset };
  for (const field of $$("[name]", form)) action[field.name] = field.type === "number" ? field.valueAsNumber : field.value;
  const dialog = form.closest("dialog");
  dialog?.close();
  document.activeElement.blur();
  if (!(await send(action, form.dataset.url))) dialog?.showModal();
});

addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("textarea, select, input:not([type=range], [type=checkbox]), dialog[open]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { j: 1, k: -1, arrowdown: 1, arrowup: -1 }[event.key.toLowerCase()];
  const buttons = $$("[data-key]").filter((each) => each.dataset.key === event.key);
  const button = buttons.find((each) => each.getBoundingClientRect().top > 0) ?? buttons[0];
  if (editor && by && !event.target.matches?.("pre")) step(by * (event.shiftKey ? 10 : 1));
  else if (editor && event.key === "f") nextNote();
  else if (editor && event.key === "c" && currentLine()) {
    moveTo(currentLine(), false);
    openEditor(cursor);
  } else if (button) {
    if (!event.repeat) press(button);
  } else return;
  event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (pending || (draft && box.value.trim())) event.preventDefault();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
