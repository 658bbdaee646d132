// The strip beside a lesson: a button a task, and one that brings back a starter or an earlier draft.

const SIGNS = { solved: "✓", tried: "•", untouched: "", lost: "!" };
const FRAMES = 4; // in which the cells that have come into view take their real heights

export function showStrip(panel, progress) {
  const notebook = panel.content;
  const strip = add(panel.node, "nav", { className: "aula-strip" });
  let drawn = "";
  let waiting = false;

  // The task that the selected cell is, or else the one above it: a run moves the selection on.
  function current() {
    const above = notebook.widgets.slice(0, notebook.activeCellIndex + 1).map((cell) => cell.model.id);
    return progress.tasks.findLast((task) => above.includes(task.id)) ?? progress.tasks[0];
  }

  function draw() {
    waiting = false;
    const { words, isStudents } = progress;
    if (panel.isDisposed || !words) return;
    const tasks = progress.tasks.filter((task) => isStudents || progress.state(task) !== "lost");
    tasks.forEach(markCell);
    const look = JSON.stringify([tasks.map((task) => [task.label, task.title, progress.state(task)]), current()?.id]);
    if (look === drawn) return;
    drawn = look;
    panel.toggleClass("aula-has-strip", tasks.length > 0);
    strip.ariaLabel = words.strip;
    strip.replaceChildren();
    for (const task of tasks) {
      const state = progress.state(task);
      const title = `${task.title}: ${words[state]}`;
      const onclick = () => (state === "lost" ? offerVersions(task) : goTo(task));
      const ariaCurrent = task === current() ? "step" : null;
      add(strip, "button", { className: `aula-${state}`, textContent: task.label + SIGNS[state], title, ariaLabel: title, ariaCurrent, onclick });
    }
    if (isStudents && tasks.length) {
      const { versions: title } = words;
      add(strip, "button", { className: "aula-versions", textContent: "↺", title, ariaLabel: title, onclick: () => offerVersions(current()) });
    }
  }

  // desk.css shows this in a puzzle, whose own verdict is not saved.
  function markCell(task) {
    const status = progress.verdict(task);
    const node = notebook.widgets.find((cell) => cell.model.id === task.id)?.node;
    const said = status && `${status === "accepted" ? "✓" : "✗"} ${progress.words.verdicts[status] ?? ""}`;
    node?.style.setProperty("--aula-verdict", said ? JSON.stringify(said) : "none");
  }

  async function goTo(task) {
    const index = notebook.widgets.findIndex((cell) => cell.model.id === task.id);
    notebook.deselectAll();
    notebook.activeCellIndex = index;
    const statement = Math.max(0, index - 1);
    await notebook.scrollToItem(statement).catch(() => {}); // this puts it in the page
    const view = notebook.node.querySelector(".jp-WindowedPanel-outer");
    notebook.activeCell.node.focus({ preventScroll: true });
    for (let frame = 0; frame < FRAMES; frame++) {
      view.scrollTop += notebook.widgets[statement].node.getBoundingClientRect().top - view.getBoundingClientRect().top;
      await new Promise(requestAnimationFrame);
    }
  }

  function offerVersions(task) {
    const { words } = progress;
    const dialog = add(document.body, "dialog", { className: "aula-dialog", onclose: () => dialog.remove() });
    const head = add(dialog, "header");
    add(head, "h2", { textContent: task.title });
    add(head, "button", { textContent: words.close, onclick: () => dialog.close() });
    const isLost = progress.state(task) === "lost";
    add(dialog, "p", { textContent: isLost ? words.was_lost : words.nothing_is_lost });
    const now = progress.cell(task)?.source;
    const own = new Set([...(isLost && now ? [now] : []), ...progress.drafts(task)]);
    for (const source of [...own].filter((each) => each !== task.starter && (isLost || each !== now)).concat(task.starter)) {
      const version = add(dialog, "section");
      const onclick = () => {
        dialog.close();
        progress.put(task, source);
        goTo(task);
      };
      add(version, "button", { textContent: source === task.starter ? words.start_over : words.recover, onclick });
      add(version, "pre", { textContent: source });
    }
    dialog.showModal();
  }

  function redraw() {
    if (!waiting) setTimeout(draw, 50);
    waiting = true;
  }

  progress.addEventListener("change", redraw);
  notebook.activeCellChanged.connect(redraw);
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
