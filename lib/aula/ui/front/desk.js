// What ipywidgets cannot do for a beginner: keep a cell's result in view, and keep the keys and
// double clicks that are meant for a control away from the notebook.

const OURS = ".aula-activity, summary"; // a hint's title is a control too
const SETTLING = 1500; // milliseconds for which JupyterLab may still be scrolling to the next cell

export function tendDesk(app, panel, progress) {
  const notebook = panel.content;
  const { node } = notebook;
  let followed = null;
  let hasRun = false; // the outputs of a notebook that is only opening are not followed

  // Shift+Enter selects the next cell and scrolls to it. Run All selects the last: it is left alone.
  function follow(part) {
    const cell = part.closest(".jp-Cell");
    if (!hasRun || ![cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"))) return;
    const mine = (followed = { until: performance.now() + SETTLING });
    (function look() {
      if (followed !== mine || performance.now() > mine.until) return;
      const piece = cell.querySelector(".aula-piece[aria-pressed=true]");
      if (piece && notebook.mode === "command" && !cell.querySelector(".aula-puzzle:focus-within")) piece.focus({ preventScroll: true });
      // A puzzle is of no use without the text above it.
      bringIntoView(cell.querySelector(".jp-OutputArea"), Boolean(piece));
      requestAnimationFrame(look);
    })();
  }

  function onControlKey(event) {
    const control = event.target.closest(OURS);
    if (!control) return;
    const cell = control.closest(".jp-Cell");
    const command = event.ctrlKey || event.metaKey;
    if (command && event.key.toLowerCase() === "s") {
      stop(event);
      app.commands.execute("docmanager:save");
    } else if (event.key === "Escape") {
      cell.focus({ preventScroll: true });
    } else if (event.key === "Enter" && (event.shiftKey || command)) {
      stop(event);
      cell.focus({ preventScroll: true });
      const run = command ? "notebook:run-cell" : "notebook:run-cell-and-select-next";
      // Running a live activity again would start it over, so this only moves on.
      app.commands.execute(command || control.matches(".jupyter-widgets-disconnected") ? run : "notebook:move-cursor-down");
      if (event.target.matches("textarea")) follow(control);
    } else if (event.key === "Enter" && event.repeat && event.target.closest(".aula-answers")) {
      event.preventDefault(); // a held key would answer questions unseen
    }
  }

  function onFocus({ target }) {
    target.closest(OURS)?.setAttribute("data-lm-suppress-shortcuts", ""); // Notebook 7 would see a key first
    if (target.matches(".jp-Stdin-input") && progress.words) target.placeholder = progress.words.type_here;
  }

  for (const type of ["wheel", "pointerdown", "keydown"]) {
    panel.node.addEventListener(type, () => (followed = null), { capture: true, passive: true });
  }
  panel.sessionContext.statusChanged.connect(() => (hasRun ||= Boolean(node.querySelector(".jp-mod-active")) && isRunning(notebook)));
  new MutationObserver((changes) => {
    for (const activity of node.querySelectorAll(".aula-activity:not([tabindex])")) {
      tend(activity);
      follow(activity);
    }
    for (const { target, addedNodes } of changes) {
      if (addedNodes.length && target.matches(".jp-OutputArea, .aula-puzzle:not(:focus-within)")) follow(target);
    }
  }).observe(node, { childList: true, subtree: true });
  node.addEventListener("keydown", onControlKey, true);
  node.addEventListener("keydown", (event) => event.target.closest(OURS) && event.stopPropagation());
  node.addEventListener("keydown", tabIntoOutput, true);
  node.addEventListener("keydown", refuseUndo, true);
  node.addEventListener("beforeinput", refuseUndoElsewhere, true);
  node.addEventListener("focusin", onFocus);
  for (const type of ["click", "dblclick"]) node.addEventListener(type, onSecondClick, true);

  panel.addClass("aula-notebook");
  // Our messages speak of line numbers. A setting would show them in every notebook.
  notebook.editorConfig = { ...notebook.editorConfig, code: { ...notebook.editorConfig.code, lineNumbers: true } };
  app.restored.then(() => app.shell.currentWidget === panel && app.shell.collapseLeft?.());
}

function isRunning(notebook) {
  return notebook.widgets.some((cell) => cell.model.executionState === "running");
}

function bringIntoView(part, evenIfSeen = false) {
  const view = part.closest(".jp-WindowedPanel-outer");
  if (!view) return;
  const cell = part.closest(".jp-Cell");
  const box = (cell.matches(":has(.aula-failure)") ? cell : part).getBoundingClientRect(); // with the code
  const frame = view.getBoundingClientRect();
  if (!evenIfSeen && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1) return;
  // At the bottom of the window, it leaves most room for the code and the text above it.
  // Of an output that cannot fit, this shows the end, where an error would be.
  view.scrollTop += box.bottom - frame.bottom + 2;
}

// From a selected cell, Tab goes straight to its controls. JupyterLab's way leads through the editor.
function tabIntoOutput(event) {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches(".jp-Cell")) return;
  const first = [...event.target.querySelectorAll(".aula-activity :is(button, textarea), summary")].find(usable);
  if (!first) return;
  stop(event);
  first.focus();
}

function usable(control) {
  return !control.disabled && control.offsetParent;
}

// The browser has one history for the page: its own undo would take back the typing in some earlier task.
function refuseUndo(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  if (isUndo && event.target.closest(OURS) && !event.target.matches("textarea")) event.preventDefault();
}

// So it would from a text box that has nothing left to undo. An editor's own Ctrl+Z sends no such event.
function refuseUndoElsewhere(event) {
  if (event.inputType.startsWith("history") && event.target.closest(".cm-editor")) stop(event);
}

// Only the second click is dropped, so that someone who keeps clicking keeps moving.
function onSecondClick(event) {
  if (event.detail !== 2 || event.target.closest(".aula-repeats")) return;
  if (event.target.closest(OURS) && event.target.closest("button, summary")) stop(event);
}

export function stop(event) {
  event.preventDefault();
  event.stopPropagation();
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
