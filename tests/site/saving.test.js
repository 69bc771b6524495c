// The reader's work is never lost silently: not to a second tab, to full storage, or to another edition.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  command,
  contents,
  download,
  fileNames,
  press,
  run,
  saved,
  scratch,
  shows,
  textOf,
  write,
} = require("./acting.js");
const { address, open } = require("./browser.js");

const CHAPTER = "chapters/03-standard-form.html";
const PAGE = "workbench.html";
const EDITORS = { [CHAPTER]: "main > .runner", [PAGE]: ".pane" };

const warnsOnLeaving = (tab) => tab.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
const exported = async (t, scope) =>
  JSON.parse((await download(t, scope, "Export")).bytes).items.map((item) => item.text);

async function importFile(tab, path) {
  await tab.$eval(".files .note", (note) => note.replaceChildren());
  await (await tab.$("input[name=archive]")).uploadFile(path);
  return textOf(tab, ".files .note:not(:empty)");
}

for (const [page, selector] of Object.entries(EDITORS)) {
  test(`two tabs of ${page} follow each other, and keep both versions if they cannot`, async (t) => {
    const first = await open(t, page);
    await contents(await first.waitForSelector(selector));
    await saved(first);
    const second = await open(t, page, { beside: first });
    await second.evaluateOnNewDocument(() => addEventListener("focus", (event) => event.stopImmediatePropagation()));
    await second.reload(); // it now misses its chance to catch up, as if both tabs were changed at once
    await write(await second.waitForSelector(selector), "-- one");
    await saved(second);
    await first.bringToFront();
    await first.evaluate(() => dispatchEvent(new Event("focus")));
    await shows(first, ".cm-line", "-- one");

    await write(await first.$(selector), "-- from the first");
    await saved(first);
    await second.bringToFront();
    await write(await second.$(selector), "-- from the second");
    const [, kept] = (await textOf(second, ".saving span")).match(/^Another tab .* as (.*)\.$/);
    await saved(second);
    await second.reload();
    await contents(await second.waitForSelector(selector));
    await shows(second, ".cm-line", "-- from the second");
    await second.goto(address(PAGE));
    assert.equal((await command(second, `cat ${kept}`)).text, "-- from the first");
  });
}

test("when storage is full the reader is told, can go on and can export; and saving resumes", async (t) => {
  const tab = await open(t, PAGE);
  await tab.waitForSelector(".pane");
  await saved(tab);
  await tab.evaluate(() => {
    // as a browser does, once the write has seemed to succeed
    const { put } = IDBObjectStore.prototype;
    self.full = true;
    IDBObjectStore.prototype.put = function (record) {
      const request = put.call(this, record);
      if (self.full)
        request.addEventListener("success", () => {
          Object.defineProperty(this.transaction, "error", {
            value: new DOMException("", "QuotaExceededError"),
          }).abort();
        });
      return request;
    };
  });
  await write(await tab.$(".pane"), 'print "unsaved"');
  assert.match(await textOf(tab, ".saving span"), /not saved.*storage is full/);
  assert.ok(await warnsOnLeaving(tab));
  assert.equal((await command(tab, "run script.lua")).text, "unsaved\n");
  assert.ok((await exported(t, await tab.$(".saving"))).includes('print "unsaved"'));

  await tab.evaluate(() => dispatchEvent(new Event("focus"), (self.full = false)));
  await tab.waitForSelector(".saving p", { hidden: true });
  await tab.reload();
  assert.equal(await contents(await tab.waitForSelector(".pane")), 'print "unsaved"');
});

async function openWithoutStorage(t, page) {
  const tab = await open(t, page);
  await tab.evaluateOnNewDocument(
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      }),
  );
  await tab.reload();
  return tab;
}

test("without storage the workbench warns of its sample script only once that is edited", async (t) => {
  const tab = await openWithoutStorage(t, PAGE);
  const pane = await tab.waitForSelector(".pane");
  const warns = () => tab.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await warns(), false);
  await tab.waitForSelector(".saving p", { hidden: true });
  await write(pane, "print(5)");
  assert.match(await textOf(tab, ".saving span"), /not saved/);
  assert.equal(await warns(), true);
});

test("without storage an example still runs, and the reader is told that an edit is not saved", async (t) => {
  const tab = await openWithoutStorage(t, CHAPTER);
  const runner = await tab.waitForSelector(EDITORS[CHAPTER]);
  await write(runner, "print(5)");
  assert.match(await textOf(tab, ".saving span"), /not saved.*does not let the page store/);
  assert.equal((await run(runner)).text, "5\n");
  assert.deepEqual(await exported(t, await tab.$(".saving")), ["print(5)"]);
});

test("what a later edition saved is left alone", async (t) => {
  const tab = await open(t, PAGE);
  await write(await tab.waitForSelector(".pane"), "-- before");
  await saved(tab);
  const stored = () =>
    tab.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open("halfspace", 2).onsuccess = ({ target: { result } }) => {
            const request = result.transaction("work").objectStore("work").get("files/script.lua");
            request.onsuccess = () => resolve(new TextDecoder().decode(request.result.bytes));
          };
        }),
    );
  await stored();
  tab.on("dialog", (dialog) => dialog.accept());
  for (const text of ["-- while it was open", "-- after a reload"]) {
    await write(await tab.waitForSelector(".pane"), text);
    assert.match(await textOf(tab, ".saving span"), /not saved.*later edition/);
    assert.equal(await stored(), "-- before");
    await tab.reload();
  }
});

test("Export and Import carry all work to another browser, and replace nothing there", async (t) => {
  const file = scratch(t);
  const bytes = Buffer.from([0, 255, 13, 10, 200]);
  const home = await open(t, CHAPTER);
  await write(await home.waitForSelector(EDITORS[CHAPTER]), "-- my example");
  await write(await home.$(".answering"), "-- my answer");
  await saved(home);
  await home.goto(address(PAGE));
  await write(await home.waitForSelector(".pane"), "-- at home");
  await (await home.$("input[name=files]")).uploadFile(file("data.bin", bytes));
  await shows(home, ".pane h2", "data.bin");
  const archive = await download(t, await home.$(".files"), "Export");

  const away = await open(t, PAGE);
  await write(await away.waitForSelector(".pane"), "-- away");
  const good = { path: "files/new.lua", text: "" };
  for (const [text, refusal] of [
    [String(archive.bytes).slice(0, -9), /damaged/],
    [{ version: 2, items: [good] }, /later edition/],
    [{ version: 1, items: [good, { path: "files/x", base64: "?" }] }, /damaged/],
    [{ version: 1, items: [good, { path: "files/../x", text: "" }] }, /plain name/],
  ]) {
    const json = typeof text === "string" ? text : JSON.stringify({ format: "halfspace-work", ...text });
    assert.match(await importFile(away, file("bad.json", json)), refusal);
    assert.deepEqual(await fileNames(away), ["script.lua"]);
  }

  const [kept] = (await importFile(away, archive.path)).match(/script-kept-\w+\.lua/);
  await importFile(away, archive.path);
  assert.deepEqual(await fileNames(away), ["data.bin", kept, "script.lua"]);
  assert.equal((await command(away, `cat ${kept} script.lua`)).text, "-- at home-- away");
  await press(await away.$(".files"), "data.bin");
  assert.deepEqual((await download(t, await away.$(".pane"), "Download")).bytes, bytes);
  await saved(away);
  await away.goto(address(CHAPTER));
  await shows(away, ".note", "Edited");
  assert.equal(await contents(await away.$(EDITORS[CHAPTER])), "-- my example");
  assert.equal(await contents(await away.$(".answering")), "-- my answer");
});
