// The JupyterLab extension. It touches only a notebook that uses Aula, from the moment that it opens.

import { tendDesk } from "./desk.js";
import { guard } from "./guard.js";
import { Progress } from "./progress.js";
import { showStrip } from "./strip.js";

const USES_AULA = /^\s*(%load_ext +aula|(from|import) +aula|%%judge)\b/m;

function activate(app) {
  const href = new URL("desk.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel) {
      panel.context.ready.then(() => attend(app, panel));
      return { dispose() {}, isDisposed: false };
    },
  });
  exportOurWay(app);
}

// A new notebook may become a lesson, and a teacher's may gain tasks: each run and save is a new look.
function attend(app, panel) {
  let progress = null;

  async function look() {
    if (panel.isDisposed || !(progress || usesAula(panel.model))) return;
    if (!progress) {
      progress = new Progress(panel);
      tendDesk(app, panel, progress);
      guard(panel, progress);
      showStrip(panel, progress);
    }
    if (progress.isStudents && progress.words) return;
    const notebook = panel.model.toJSON();
    notebook.cells.forEach((cell, index) => {
      cell.id = panel.model.cells.get(index).id; // a notebook of an older format has none
      delete cell.outputs;
    });
    const answer = await post(app, "outline", { notebook });
    if (answer.ok && !panel.isDisposed) progress.follow(await answer.json());
  }

  look();
  panel.context.saveState.connect((_, state) => state === "completed" && look());
  panel.sessionContext.statusChanged.connect(() => progress || look());
}

function usesAula(model) {
  const { cells } = model.sharedModel;
  return model.getMetadata("aula_student") || cells.some((cell) => cell.cell_type === "code" && USES_AULA.test(cell.source));
}

// To aula/server.py.
function post(app, action, body) {
  const { baseUrl, token } = app.serviceManager.serverSettings;
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
  if (token) headers.Authorization = `token ${token}`;
  return fetch(`${baseUrl}aula/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
}

// JupyterLab's own export to HTML prints a lesson's tags as text, and no setting changes that.
function exportOurWay(app) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, options) => {
    const panel = app.shell.currentWidget;
    const isOurs = id === "notebook:export-to-format" && options?.format === "html" && panel?.hasClass("aula-notebook");
    return isOurs ? download(app, panel).catch(() => execute(id, options)) : execute(id, options);
  };
}

async function download(app, panel) {
  const answer = await post(app, "page", { notebook: panel.model.toJSON(), path: panel.context.localPath });
  if (!answer.ok) throw new Error(answer.statusText);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: panel.title.label.replace(/ipynb$/, "html") }).click();
}

export default { id: "aula:plugin", autoStart: true, activate };
