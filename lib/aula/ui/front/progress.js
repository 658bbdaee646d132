// A lesson's tasks, their saved verdicts, and what the student wrote in them before.
// lesson/outline.py says which cells are tasks, and lesson/progress.py gives the format of a verdict.

const VERDICT = "aula_verdict"; // in a cell's metadata
const DRAFTS = "aula_drafts"; // in the notebook's, where deleting a cell leaves them
const MAX_DRAFTS = 8; // of one task
const WIPED = 30; // characters gone in one change
const SOON = 300; // milliseconds from a verdict to its saving
const LATER = 10_000; // and from any other change in a student's copy

export class Progress extends EventTarget {
  tasks = [];
  words = null;
  #last = new Map(); // each task's text, by id, before the latest change
  #timers = {}; // for saving, by their delay

  constructor(panel) {
    super();
    this.panel = panel;
    this.book = panel.model.sharedModel;
    this.isStudents = panel.model.getMetadata("aula_student") === true;
    panel.sessionContext.iopubMessage.connect((_, { content }) => {
      if (content.metadata?.[VERDICT]) this.#record(content.metadata[VERDICT]);
    });
    saveInTurns(panel.context);
    panel.model.contentChanged.connect(() => {
      this.#changed();
      if (this.isStudents) this.#save(LATER);
    });
    const onHiding = () => document.hidden && this.#timers[LATER] && this.#save(0);
    document.addEventListener("visibilitychange", onHiding);
    panel.disposed.connect(() => document.removeEventListener("visibilitychange", onHiding));
  }

  follow({ tasks, words, is_students }) {
    Object.assign(this, { tasks, words, isStudents: is_students });
    if (is_students && !this.panel.model.getMetadata("aula_tasks")) { // it is from an earlier release
      this.panel.model.setMetadata("aula_student", true);
      this.panel.model.setMetadata("aula_tasks", tasks);
    }
    this.#changed();
  }

  cell(task) {
    return this.book.cells.find(({ id }) => id === task.id);
  }

  // One of: lost, solved, tried, untouched.
  state(task) {
    const cell = this.cell(task);
    if (cell?.cell_type !== task.kind) return "lost";
    if (this.verdict(task) === "accepted") return "solved";
    return trimmed(cell.source) === trimmed(task.starter) ? "untouched" : "tried";
  }

  // Its status, if it was given to the text that the cell has now.
  verdict(task) {
    const cell = this.cell(task);
    const saved = cell?.getMetadata(VERDICT);
    return saved && saved.digest === digest(cell.source) ? saved.status : null;
  }

  drafts(task) {
    return this.panel.model.getMetadata(DRAFTS)?.[task.id] ?? [];
  }

  // In the task's own cell, which is made again if need be. What it held becomes a draft.
  put(task, source) {
    const cell = this.cell(task);
    if (cell) this.#keep(task, cell.source);
    if (cell?.cell_type === task.kind) return cell.setSource(source);
    const ids = this.book.cells.map(({ id }) => id);
    const index = cell ? ids.indexOf(task.id) : ids.indexOf(task.after) + 1 || Math.min(task.index, ids.length);
    if (cell) this.book.deleteCell(index);
    const metadata = { tags: ["exercise"], aula_starter: task.starter, trusted: true };
    this.book.insertCell(index, { id: task.id, cell_type: task.kind, source, metadata });
  }

  #record({ cell: id, status, digest: given }) {
    const task = this.tasks.find((each) => each.id === id);
    const cell = task && this.cell(task);
    if (!cell || (status !== "accepted" && given === digest(task.starter))) return; // it was only run past
    const before = cell.getMetadata(VERDICT)?.failures ?? 0;
    const failures = { accepted: 0, "not-judged": before }[status] ?? before + 1;
    cell.setMetadata(VERDICT, { status, digest: given, failures });
    if (status === "accepted") this.#keep(task, cell.source);
    this.#changed();
    this.#save(SOON);
  }

  #changed() {
    if (this.panel.isDisposed) return;
    for (const task of this.tasks) {
      const before = this.#last.get(task.id) ?? "";
      const now = this.cell(task)?.source ?? "";
      this.#last.set(task.id, now);
      if (before && (!now || before.length - now.length > WIPED)) queueMicrotask(() => this.#keep(task, before));
    }
    this.dispatchEvent(new Event("change"));
  }

  #keep(task, source) {
    if (!this.isStudents || [trimmed(task.starter), ""].includes(trimmed(source))) return;
    const drafts = [source, ...this.drafts(task).filter((each) => each !== source)].slice(0, MAX_DRAFTS);
    this.panel.model.setMetadata(DRAFTS, { ...this.panel.model.getMetadata(DRAFTS), [task.id]: drafts });
  }

  #save(delay) {
    this.#timers[delay] ??= setTimeout(() => {
      const { context, isDisposed } = this.panel;
      Object.values(this.#timers).forEach(clearTimeout);
      this.#timers = {};
      if (!isDisposed && context.contentsModel?.writable) context.save().catch(() => {}); // JupyterLab says why
    }, delay);
  }
}

// Of two saves at once, the second would take the first for someone else's, and ask in English what to do.
function saveInTurns(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

function trimmed(source) {
  return source.replaceAll("\r\n", "\n").replace(/^[ \t\n]+|[ \t\n]+$/g, "");
}

// CRC-32. The browser's own digests need HTTPS, which a school's hub may lack.
function digest(source) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(trimmed(source))) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}
