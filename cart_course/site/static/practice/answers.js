// The page that exports, imports and deletes the learner's answers.
import { parse, Trouble } from "./format.js";
import { join } from "./importing.js";
import * as store from "./store.js";

const MOST_BYTES = 10_000_000; // more than a browser will keep

const count = (n) => `${n} answer${n === 1 ? "" : "s"}`;

async function read(file) {
  try {
    if (file.size > MOST_BYTES) throw new Trouble("it is too large to be a file of answers");
    return parse(await file.text());
  } catch (error) {
    throw new Trouble(`${file.name} cannot be imported: ${error.message}.`);
  }
}

async function importFile(file, forms, dialog) {
  const theirs = await read(file);
  const entries = await join(store.all(), theirs, forms, dialog);
  if (!entries) return "Nothing was imported.";
  store.saveAll(entries);
  return `Imported ${count(entries.size)} from ${file.name}.`;
}

function reset() {
  const question =
    "Delete every answer and all progress in this browser? This cannot be undone, " +
    "unless you have exported them.";
  if (!confirm(question)) return "Nothing was deleted.";
  store.clear();
  return "All answers were deleted.";
}

export function setUpAnswersPage(page, forms) {
  const [reply, picker] = [".exercise-reply", "input"].map((s) => page.querySelector(s));
  const say = (text, tone) => {
    reply.textContent = text;
    reply.dataset.tone = tone;
  };
  const report = (action) => async () => {
    try {
      say(await action(), "plain");
    } catch (trouble) {
      say(`${trouble.message} Nothing was changed.`, "wrong");
    }
    picker.value = ""; // so that the same file can be chosen again
    reply.scrollIntoView({ block: "nearest" });
  };
  page.querySelector("#answers-export").onclick = report(() => `Saved as ${store.download()}.`);
  page.querySelector("#answers-import").onclick = () => picker.click();
  page.querySelector("#answers-reset").onclick = report(reset);
  const dialog = page.querySelector("dialog");
  picker.onchange = report(() => importFile(picker.files[0], forms, dialog));
  say(store.readingTrouble(), "wrong");
}
