// What ipywidgets cannot do for a beginner: keep a cell's result in view, and keep the keys and
// double clicks that are meant for a control away from the notebook. Only a notebook that shows
// one of our widgets is touched.

const OURS = ".aula-activity, summary"; // a hint's title is a control too
const SETTLING = 1500; // milliseconds for which JupyterLab may still be scrolling to the next cell

function render({ model, el }) {
  el.innerHTML = model.get("dead"); // desk.css shows it once the kernel is gone
  // The first call comes when the widget is in the page, which it is not yet.
  const arrival = new ResizeObserver(() => {
    const notebook = el.closest(".jp-Notebook");
    if (!notebook) return;
    arrival.disconnect();
    notebook.aula ??= watch(notebook); // every widget loads a copy of this file
    notebook.aula.follow(el);
    tend(el.closest(".aula-activity"));
  });
  arrival.observe(el);
  return () => arrival.disconnect();
}

function watch(notebook) {
  let followed = null;
  let numbered = false;

  // Our messages speak of line numbers. Shift+L shows them here; a setting would in every notebook.
  function numberLines() {
    if (numbered || !notebook.matches(".jp-mod-commandMode:has(.jp-Cell:focus)")) return;
    numbered = true;
    if (notebook.querySelector(".jp-CodeCell .cm-lineNumbers")) return;
    press(document.activeElement, { key: "L", code: "KeyL", keyCode: 76, shiftKey: true });
  }

  // Shift+Enter selects the next cell and scrolls to it. Run All selects the last: it is left alone.
  function follow(node) {
    numberLines();
    const cell = node.closest(".jp-Cell");
    if (![cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"))) return;
    const mine = (followed = { until: performance.now() + SETTLING });
    (function look() {
      if (followed !== mine || performance.now() > mine.until) return;
      // A puzzle is of no use without the text above it.
      bringIntoView(cell.querySelector(".jp-OutputArea"), cell.matches(":has(.aula-puzzle)"));
      requestAnimationFrame(look);
    })();
  }

  for (const type of ["wheel", "pointerdown", "keydown"]) {
    document.addEventListener(type, () => (followed = null), { capture: true, passive: true });
  }
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (addedNodes.length && target.matches(".jp-OutputArea")) follow(target);
    }
  }).observe(notebook, { childList: true, subtree: true });
  notebook.addEventListener("keydown", (event) => onKey(event, follow), true);
  for (const type of ["click", "dblclick"]) notebook.addEventListener(type, onSecondClick, true);
  notebook.classList.add("aula-notebook");
  return { follow };
}

function bringIntoView(part, evenIfSeen = false) {
  const view = part.closest(".jp-WindowedPanel-outer");
  if (!view) return;
  const box = part.getBoundingClientRect();
  const frame = view.getBoundingClientRect();
  if (!evenIfSeen && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1) return;
  // At the bottom of the window, it leaves most room for the code and the text above it.
  // Of an output that cannot fit, this shows the end, where an error would be.
  view.scrollTop += box.bottom - frame.bottom + 4;
}

function onKey(event, follow) {
  const control = event.target.closest(OURS);
  if (!control) return tabIntoOutput(event);
  const cell = control.closest(".jp-Cell");
  const command = event.ctrlKey || event.metaKey;
  event.stopPropagation(); // the browser still types, clicks and moves the focus
  if (command && event.key.toLowerCase() === "s") {
    event.preventDefault();
    press(document.body, event);
  } else if (event.key === "Escape") {
    cell.focus({ preventScroll: true });
  } else if (event.key === "Enter" && (event.shiftKey || command)) {
    event.preventDefault();
    cell.focus({ preventScroll: true });
    const dead = control.matches(".jupyter-widgets-disconnected");
    // Running a live activity again would start it over, so this only moves on.
    press(cell, dead || command ? event : { key: "ArrowDown", code: "ArrowDown", keyCode: 40 });
    if (event.target.matches("textarea")) follow(control);
  } else if (event.key === "Enter" && event.repeat && event.target.closest(".aula-answers")) {
    event.preventDefault(); // a held key would answer questions unseen
  } else {
    event.target.dispatchEvent(new CustomEvent("aula-key", { bubbles: true, detail: event }));
  }
}

// From a selected cell, Tab goes straight to its controls. JupyterLab's way leads through the editor.
function tabIntoOutput(event) {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches(".jp-Cell")) return;
  const first = [...event.target.querySelectorAll(".aula-activity :is(button, textarea), summary")].find(usable);
  if (!first) return;
  event.preventDefault();
  event.stopPropagation();
  first.focus();
}

function usable(control) {
  return !control.disabled && control.offsetParent;
}

function press(node, { key, code, keyCode, ctrlKey, metaKey, shiftKey }) {
  const keys = { key, code, keyCode, ctrlKey, metaKey, shiftKey };
  node.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }));
}

// Only the second click is dropped, so that someone who keeps clicking keeps moving.
function onSecondClick(event) {
  if (event.detail !== 2 || event.target.closest(".aula-repeats")) return;
  if (event.target.closest(OURS) && event.target.closest("button, summary")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// While someone works in an activity, it stays in view and keeps the focus.
function tend(activity) {
  let focused = null;
  activity.tabIndex = -1;
  activity.addEventListener("focusin", (event) => (focused = event.target));
  new ResizeObserver(() => {
    if (activity.matches(":focus-within") && activity.matches(":hover, :has(:focus-visible)")) {
      bringIntoView(activity);
    }
  }).observe(activity);
  new MutationObserver(() => {
    if (focused && !usable(focused) && [focused, document.body].includes(document.activeElement)) {
      const next = [...activity.querySelectorAll(".aula-answers button")].find(usable);
      (next ?? activity).focus({ preventScroll: true });
    }
  }).observe(activity, { attributeFilter: ["disabled", "style"], subtree: true });
}

export default { render };
