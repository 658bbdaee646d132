// The scrambled lines of a cell, to be put in order. Every move is written back into the cell.
// The lines up to the first blank one are given; a line that is set aside is a comment.

const INDENT = 4;
const DEEPEST = 4;
const KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Delete: "aside", Backspace: "aside" };

function render({ model, el }) {
  const words = model.get("words");
  // Only JupyterLab offers the cell. Elsewhere the puzzle works, but is not saved.
  const cell = model.widget_manager.context?.model.sharedModel.cells.find(({ id }) => id === model.get("cell"));
  let written = model.get("source");
  const { given, pieces } = parse(written);
  let chosen = pieces[0];
  let dragged = null;

  const moves = {
    up: () => place(pieces.indexOf(chosen) - 1, chosen.depth),
    down: () => place(pieces.indexOf(chosen) + 1, chosen.depth),
    left: () => place(pieces.indexOf(chosen), chosen.depth - 1),
    right: () => place(pieces.indexOf(chosen), chosen.depth + 1),
    aside: () => (chosen.aside = !chosen.aside),
  };
  const bar = add(el, "div", "aula-transport aula-repeats");
  for (const name in moves) {
    const button = add(bar, "button", `jupyter-button aula-${name}`, name === "aside" ? words.aside : "");
    if (name !== "aside") add(button, "i", `fa fa-arrow-${name}`);
    Object.assign(button, { title: words[name], ariaLabel: words[name], onclick: () => change(moves[name]) });
  }
  add(bar, "span", "aula-help", words.help);
  const check = add(bar, "button", "jupyter-button aula-next", words.check);
  const board = add(el, "div", "aula-board");
  given.forEach((text, index) => {
    if (text.trim() && !/^\s*(#|%%)/.test(text)) fill(add(board, "div", "aula-piece aula-given"), text).dataset.line = index + 1;
  });
  const movable = add(board, "div", "aula-movable aula-repeats");
  for (const piece of pieces) {
    piece.row = fill(add(movable, "button", "aula-piece"), piece.text);
    piece.row.onfocus = () => choose(piece);
    piece.row.onpointerdown = (event) => grab(piece, event);
  }
  const said = add(el, "div", "aula-stack");
  said.role = "status";

  function source() {
    const lines = pieces.map(({ depth, aside, text }) => " ".repeat(INDENT * depth) + (aside ? "# " : "") + text);
    return [...given, ...lines].join("\n");
  }

  function place(index, depth) {
    pieces.splice(pieces.indexOf(chosen), 1);
    pieces.splice(Math.max(0, index), 0, chosen);
    chosen.depth = Math.max(0, Math.min(DEEPEST, depth));
  }

  function choose(piece) {
    chosen = piece;
    draw();
  }

  // What was typed in the cell since it was run is never written over.
  function isOutdated() {
    if (!cell || cell.getSource() === written) return false;
    said.textContent = words.edited;
    said.className = "aula-edited";
    return true;
  }

  function change(move) {
    const before = source();
    if (!chosen || isOutdated()) return;
    move();
    if (source() === before) return;
    cell?.setSource((written = source()));
    said.className = "aula-stack aula-stale";
    mark([]);
    draw();
  }

  function draw() {
    pieces.forEach(({ row, depth, aside }, index) => {
      // The chosen row keeps the focus only if it is the others that move around it.
      if (row !== chosen.row) index < pieces.indexOf(chosen) ? chosen.row.before(row) : movable.append(row);
      row.dataset.line = given.length + index + 1;
      row.style.setProperty("--depth", depth);
      row.classList.toggle("aula-spare", aside);
      row.ariaPressed = row === chosen.row;
      row.ariaDescription = aside ? words.aside : words.depth.replace("{depth}", depth);
    });
  }

  function mark(lines) {
    for (const row of board.querySelectorAll(".aula-piece")) {
      row.classList.toggle("aula-current", lines.includes(Number(row.dataset.line)));
    }
  }

  function grab(piece, event) {
    dragged = { x: event.clientX, y: event.clientY, index: pieces.indexOf(piece), depth: piece.depth };
    chosen = piece;
    piece.row.setPointerCapture(event.pointerId);
  }

  movable.onpointermove = ({ clientX, clientY, buttons }) => {
    if (!dragged || !buttons) return (dragged = null);
    const size = chosen.row.offsetHeight;
    const [down, right] = [clientY - dragged.y, clientX - dragged.x].map((pixels) => Math.round(pixels / size));
    if (down || right || dragged.moved) change(() => place(dragged.index + down, dragged.depth + right));
    dragged.moved ||= Boolean(down || right);
  };
  movable.onpointerup = () => (dragged = null);
  el.addEventListener("keydown", (event) => {
    // Without the extension, JupyterLab would take these for its own shortcuts.
    if (KEYS[event.key] || (event.key.length === 1 && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
    if (!KEYS[event.key]) return;
    event.preventDefault();
    change(moves[KEYS[event.key]]);
  });
  check.onclick = () => {
    if (isOutdated()) return;
    said.textContent = words.working;
    said.className = "aula-stack";
    model.send(source());
  };
  model.on("msg:custom", (answer) => {
    said.innerHTML = answer.html;
    if (answer.source === source()) mark(answer.lines);
  });
  draw();
}

function parse(source) {
  const lines = source.trimEnd().split(/\r?\n/);
  const magic = lines.findIndex((line) => /^\s*%%/.test(line));
  const blank = lines.findIndex((line, index) => index > magic && !line.trim());
  const first = Math.max(magic, blank) + 1;
  const pieces = lines.slice(first).filter((line) => line.trim()).map((line) => {
    const [, indent, sign, text] = line.match(/^(\s*)(#\s*)?(.*)/);
    return { depth: Math.round(indent.replaceAll("\t", "    ").length / INDENT), aside: Boolean(sign), text };
  });
  return { given: lines.slice(0, first), pieces };
}

// A line's comment is its label, and stands at the right.
function fill(row, text) {
  const [, code, label = ""] = text.match(/^(.*?)(?:  # (.*))?$/);
  add(row, "span", "aula-code", code);
  add(row, "span", "aula-label", label);
  return row;
}

function add(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

export default { render };
