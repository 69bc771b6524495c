// The workbench: the reader's files, the one that is open, and a command line. Its prose is in page.md.
import { element, messageOf } from "../editor/dom.js";
import { storedFolder } from "../editor/folder.js";
import { openStore } from "../editor/saving.js";
import { FILES, SETTINGS } from "../editor/store.js";
import { Files } from "./files.js";
import { linkedElement, linkedScript } from "./link.js";
import { Pane } from "./pane.js";
import { suggestions } from "./suggestions.js";
import { Terminal } from "./terminal.js";
import "../editor/editor.css";
import "./workbench.css";

const OPEN = `${SETTINGS}open`;

const FIRST_SCRIPT = `-- Two lines through data with outliers.
-- For your own table: hs.read_csv "name.csv"
local data = hs.dataset "phones"
local l2 = hs.fit(data, "calls ~ year", { loss = "l2" })
local l1 = hs.fit(data, "calls ~ year", { loss = "l1" })
print("slopes:", l2.coefficients.year, l1.coefficients.year)

local figure = hs.figure { xlabel = "year", ylabel = "calls" }
figure:points(data.year, data.calls)
figure:line(l2, "least squares")
figure:line(l1, "least absolute deviations")
figure:save "phones.svg"
`;

const root = /** @type {HTMLElement} */ (document.getElementById("bench"));
const store = openStore([FILES, SETTINGS]);
const folder = storedFolder(store);
const terminal = new Terminal(store, folder, (job, ended) => pane?.follow(job, ended));
const files = new Files(store, folder, open);
const [linked, opened, paper] = [element("div", { className: "link" }), element("div", {}), element("div", {})];

/** @type {Pane | undefined} */
let pane;

/** @param {string | undefined} name */
function open(name) {
  pane?.destroy();
  pane = name === undefined ? undefined : new Pane(name, folder, terminal);
  opened.replaceChildren(pane?.element ?? "");
  store.set(OPEN, name);
  files.show(name);
  suggestions(name ?? "", folder.get(name ?? "")).then((commands) => name === pane?.name && terminal.suggest(commands));
}

/** @param {string | undefined} wanted */
function openOrAny(wanted) {
  open(wanted && folder.get(wanted) ? wanted : store.paths(FILES)[0]?.slice(FILES.length));
}

let stale = false;

/**
 * A run may write many files, so the page is brought up to date once, after the last.
 * @param {string} path
 */
function changed(path) {
  if (stale || !path.startsWith(FILES)) return;
  stale = true;
  queueMicrotask(() => {
    stale = false;
    if (!pane || !folder.get(pane.name)) return openOrAny(undefined);
    pane.refresh();
    files.show(pane.name);
  });
}

function followLink() {
  try {
    const script = linkedScript(location.hash);
    if (script !== undefined)
      linked.replaceChildren(linkedElement(script, (text) => files.make(files.unused("linked"), text)));
  } catch (error) {
    linked.replaceChildren(element("p", { className: "linked stderr", role: "alert" }, messageOf(error)));
  }
}

store.ready.then(() => {
  if (store.paths(FILES).length === 0) store.set(`${FILES}script.lua`, FIRST_SCRIPT, true);
  root.replaceChildren(linked, element("div", { className: "desk" }, files.element, opened, paper), terminal.element);
  openOrAny(store.text(OPEN));
  store.listen(changed);
  followLink();
  addEventListener("hashchange", followLink);
  addEventListener("beforeprint", () => paper.replaceChildren(pane?.printed() ?? ""));
});
