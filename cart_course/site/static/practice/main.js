// Bring a page's exercises, questions and progress marks to life.
import { setUpAnswersPage } from "./answers.js";
import { ignoreSecondClicks } from "./double-click.js";
import { Exercise } from "./exercise.js";
import { setUpHomework } from "./homework/page.js";
import { showProgress } from "./progress.js";
import { rememberQuestion } from "./question.js";
import * as store from "./store.js";

const { chapters, firstCell, forms } = JSON.parse(document.getElementById("practice-data").text);

ignoreSecondClicks();
if (document.querySelector(".homework")) setUpHomework();
for (const form of document.querySelectorAll(".exercise-form")) {
  // In a homework, each exercise brings the first cell of its own chapter.
  new Exercise(form, form.closest("section").dataset.firstCell ?? firstCell);
}
for (const quiz of document.querySelectorAll(".quiz[data-name]")) {
  rememberQuestion(quiz, quiz.dataset.name);
}
document.querySelectorAll(".practice-answers").forEach((page) => {
  setUpAnswersPage(page, new Map(Object.entries(forms)));
});
store.watch((entries) => showProgress(chapters, entries));
