// Corrections to JupyterLite's page: links, Interrupt, stored work, and what cannot work.
import { keepOutputs } from "./outputs.js";

const CANNOT_INTERRUPT =
  "In the browser, a running cell cannot be interrupted. " +
  "Restart the kernel to stop it. Your code is kept.";
const MAY_BE_DELETED =
  "This browser may delete your notebooks. " +
  "After each sitting, choose Download from the File menu.";
const NEEDS_HTTPS =
  "Python cannot see your files, because this site does not use HTTPS. " +
  "Cells that read no file still run.";

/** Wait until `find` gives something, and give that, or nothing after the time limit. */
async function until(find, seconds = Infinity) {
  const end = performance.now() + 1000 * seconds;
  while (!find() && performance.now() < end) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return find();
}

function warn(app, message, actions = []) {
  const options = { autoClose: false, actions };
  return app.commands.execute("apputils:notify", { message, type: "warning", options });
}

/** JupyterLab looks for the heading before a newly opened notebook has drawn it. */
async function showHeading(app, { path, id }) {
  const isOpen = () => app.shell.currentWidget?.context?.path === path;
  if (!id || !path.endsWith(".ipynb") || !(await until(isOpen, 30))) return;
  const panel = app.shell.currentWidget;
  await panel.revealed;
  // Text that is drawn later, above the heading, would push it down the page.
  const isDrawn = (cell) =>
    cell.model.type !== "markdown" || cell.node.querySelector(".jp-RenderedMarkdown > *");
  await until(() => panel.content.widgets.every(isDrawn), 10);
  await panel.content.setFragment(id);
}

/** The tabs of the last visit are restored too, and one of them may land in front. */
async function bringToFront(app, path) {
  await app.restored;
  const isAskedFor = (widget) => widget.context?.path === path;
  const tab = [...app.shell.widgets("main")].find(isAskedFor);
  if (tab) app.shell.activateById(tab.id);
}

/** Interrupt only cancels the cells that wait, as the kernel's worker cannot hear it. */
async function offerRestart(app) {
  const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
  if (kernel?.status !== "busy") return;
  const restart = { label: "Restart the kernel", commandId: "kernelmenu:restart" };
  await warn(app, CANNOT_INTERRUPT, [restart]);
}

/** Safari deletes what a site has stored after a week without a visit, unless it agrees. */
function protectSavedWork(app) {
  const { fileChanged } = app.serviceManager.contents;
  async function onChange(_, { type }) {
    if (type !== "save") return;
    fileChanged.disconnect(onChange);
    const isKept = await navigator.storage?.persist?.().catch(() => false);
    if (!isKept) await warn(app, MAY_BE_DELETED);
  }
  fileChanged.connect(onChange);
}

async function tellOfObstacles(app) {
  // kernel.js reports here, as JupyterLite would only wait for ever.
  new BroadcastChannel(new URL("kernel.js", import.meta.url).href).onmessage = ({ data }) =>
    warn(app, data);
  await app.restored;
  // Python reaches the files through a service worker, which plain HTTP may not have.
  if (!globalThis.isSecureContext) await warn(app, NEEDS_HTTPS);
}

// JupyterLite takes the path out of the address once it has started.
const askedFor = new URLSearchParams(location.search).get("path");
const app = await until(() => globalThis.jupyterapp);
if (askedFor) bringToFront(app, askedFor);
protectSavedWork(app);
keepOutputs(app);
tellOfObstacles(app);
app.commands.commandExecuted.connect((_, { id, args }) => {
  if (id === "rendermime:handle-local-link") showHeading(app, args);
  if (id === "notebook:interrupt-kernel") offerRestart(app);
});
