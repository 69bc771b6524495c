// What a reader does with an editor, for the tests of the chapters' editors and of the workbench.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { program } = require("./browser.js");

const ENDED = ".output:is([data-state=done], [data-state=failed], [data-state=stopped])";

const textOf = async (scope, selector) =>
  (await scope.waitForSelector(selector)).evaluate((found) => found.textContent);

// Waits until some element has these words in it.
function shows(scope, selector, words) {
  const has = (root, selector, words) =>
    [...(root ?? document).querySelectorAll(selector)].some((found) => found.textContent.includes(words));
  return (scope.frame ?? scope).waitForFunction(has, { polling: 20 }, scope.frame ? scope : null, selector, words);
}

async function press(scope, label) {
  const button = await scope.waitForSelector(`::-p-xpath(.//button[starts-with(., "${label}")])`);
  await button.evaluate((found) => found.scrollIntoView({ block: "center", behavior: "instant" }));
  await button.click();
}

// Waits for the run in a runner or a result to end, and reads its output.
async function outcome(scope) {
  return (await scope.waitForSelector(ENDED)).evaluate((output) => ({
    state: output.dataset.state,
    text: output.querySelector("pre").textContent,
    status: output.querySelector(".status").textContent,
  }));
}

async function run(runner, label = "Run") {
  await press(runner, label);
  return outcome(runner);
}

// An editor loads when it is near the view. One that has just been edited may scroll back to itself a frame later.
async function editorIn(scope) {
  const loaded = (found) => {
    found.scrollIntoView({ behavior: "instant" });
    return found.querySelector(".cm-content") !== null;
  };
  await scope.frame.waitForFunction(loaded, { polling: 20 }, scope);
  return scope.waitForSelector(".cm-content");
}

async function contents(scope) {
  return (await editorIn(scope)).$$eval(".cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));
}

async function chord(tab, key) {
  await tab.keyboard.down("Control");
  await tab.keyboard.press(key);
  await tab.keyboard.up("Control");
}

// Replaces an editor's text, as by pasting.
async function write(scope, text) {
  const editor = await editorIn(scope);
  await editor.focus();
  await chord(scope.frame.page(), "a");
  await editor.evaluate((found, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    found.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

// Waits until the page can be left without a warning.
function saved(tab) {
  return tab.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })), { polling: 20 });
}

// A folder that is removed when the test ends, and a function that gives the path of a new file in it.
function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "halfspace-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return (name, bytes) => {
    if (bytes !== undefined) fs.writeFileSync(path.join(folder, name), bytes);
    return path.join(folder, name);
  };
}

// Presses a button, and gives the name and the bytes of the file that the browser then saves.
async function download(t, scope, label) {
  const tab = scope.frame.page();
  const file = scratch(t);
  const session = await tab.browser().target().createCDPSession();
  const behaviour = { behavior: "allowAndName", downloadPath: file(""), eventsEnabled: true };
  await session.send("Browser.setDownloadBehavior", { ...behaviour, browserContextId: tab.browserContext().id });
  const begun = new Promise((resolve) => session.once("Browser.downloadWillBegin", resolve));
  const ended = new Promise((resolve) =>
    session.on("Browser.downloadProgress", ({ state }) => state === "inProgress" || resolve()),
  );
  await press(scope, label);
  const [{ guid, suggestedFilename }] = await Promise.all([begun, ended]);
  await session.detach();
  return { name: suggestedFilename, path: file(guid), bytes: fs.readFileSync(file(guid)) };
}

// Types a command in the workbench, and gives the element of its result.
async function enter(tab, command) {
  await (await tab.waitForSelector(".terminal textarea")).focus();
  await tab.evaluate((text) => document.execCommand("insertText", false, text), command);
  await tab.keyboard.press("Enter");
  return tab.$(".result");
}

const command = async (tab, line) => outcome(await enter(tab, line));
const fileNames = (tab) => tab.$$eval(".files li button", (buttons) => buttons.map((button) => button.textContent));

// What the native program prints.
const native = (args, input = "") => execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe" });

module.exports = {
  chord,
  command,
  contents,
  download,
  enter,
  fileNames,
  native,
  outcome,
  press,
  run,
  saved,
  scratch,
  shows,
  textOf,
  write,
};
