// Remember which options of a question were opened. They are known by their words.
import * as store from "./store.js";
import { saveOrWarn } from "./warning.js";

// A stored answer may know an option by words that have since been changed.
const REWORDED = new Map([
  ["Those with few rows in them", "Those with a small sum of Hessians"],
  ["Those with many rows in them", "Those with a large sum of Hessians"],
]);

const wordsOf = (option) => option.querySelector("summary").textContent.trim();

export function rememberQuestion(quiz, name) {
  const options = [...quiz.querySelectorAll(":scope > details")];
  let entry;
  store.watch((entries) => {
    const before = entry;
    entry = entries.get(name);
    if (JSON.stringify(entry) === JSON.stringify(before)) return;
    const opened = entry?.answer.map((words) => REWORDED.get(words) ?? words) ?? [];
    for (const option of options) option.open = opened.includes(wordsOf(option));
  });
  for (const option of options) {
    option.querySelector("summary").addEventListener("click", (event) => {
      event.preventDefault();
      option.open = !option.open;
      const answer = options.filter((o) => o.open).map(wordsOf);
      const solved = Boolean(entry?.solved) || option.matches(".right");
      saveOrWarn(name, { answer, reply: "", solved }, quiz);
    });
  }
}
