// In a student's copy, no key deletes, moves, merges, splits, folds or converts a cell.

import { stop } from "./desk.js";

const HARMLESS = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End|Tab|Escape|Shift|Control|Alt|Meta|F\d+)$/;
const NOTICE = 4000; // milliseconds

export function guard(panel, progress) {
  const notebook = panel.content;
  const notice = Object.assign(document.createElement("div"), { className: "aula-notice", role: "status" });
  let timer;
  panel.node.append(notice);

  function onKey(event) {
    if (!progress.isStudents || !notebook.node.contains(event.target)) return;
    if (event.target.closest(".aula-activity, summary, input, textarea")) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.target.closest(".cm-editor")) {
      if (command && event.shiftKey && (event.code === "Minus" || ["-", "_"].includes(event.key))) stop(event); // it splits
    } else if (event.key === "Enter") {
      if (!command && !event.shiftKey && event.target.matches(".jp-Cell")) onEnter(event);
    } else if (command ? !/^[sfp]$/i.test(event.key) : !HARMLESS.test(event.key)) {
      event.stopPropagation(); // the browser still zooms, copies and scrolls
      if (command && /^[zy]$/i.test(event.key)) event.preventDefault(); // it would undo in some other cell
      if (/^\S$/.test(event.key) && !command) explain();
    }
  }

  // It would open a text's source; and in a task, put the cursor before `%%judge`.
  function onEnter(event) {
    const { model, editor, rendered } = notebook.activeCell;
    const isTask = progress.tasks.some((task) => task.id === model.id);
    if ((rendered && !isTask) || /^%%judge.* --puzzle/.test(model.sharedModel.source)) return stop(event);
    if (isTask && editor?.getCursorPosition().line === 0) editor.setCursorPosition(editor.getPositionAt(model.sharedModel.source.length));
  }

  function explain() {
    notice.textContent = progress.words?.click_to_type ?? "";
    clearTimeout(timer);
    timer = setTimeout(() => (notice.textContent = ""), NOTICE);
  }

  const markAsGuarded = () => panel.toggleClass("aula-students", progress.isStudents);
  markAsGuarded();
  progress.addEventListener("change", markAsGuarded);
  window.addEventListener("keydown", onKey, true); // Notebook 7 takes a key before it reaches the notebook
  panel.disposed.connect(() => window.removeEventListener("keydown", onKey, true));
}
