// Bring a page's exercises, questions and progress marks to life.
import { setUpAnswersPage } from "./answers.js";
import { Exercise } from "./exercise.js";
import { showProgress } from "./progress.js";
import { rememberQuestion } from "./question.js";
import * as store from "./store.js";

const { chapters, firstCell, forms } = JSON.parse(document.getElementById("practice-data").text);

for (const form of document.querySelectorAll(".exercise-form")) {
  new Exercise(form, firstCell);
}
for (const quiz of document.querySelectorAll(".quiz[data-name]")) {
  rememberQuestion(quiz, quiz.dataset.name);
}
document.querySelectorAll(".practice-answers").forEach((page) => {
  setUpAnswersPage(page, new Map(Object.entries(forms)));
});
store.watch((entries) => showProgress(chapters, entries));
