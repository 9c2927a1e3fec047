// Show what has been solved: in the book's contents, the page's, and the answers page.

const TOP = new URL("../../", globalThis.practiceScript);

/** Keep one mark at the end of a link, or none if there is nothing to show. */
function mark(link, text, meaning) {
  const old = link.querySelector(".practice-mark");
  if (old?.textContent === text && old.title === meaning) return;
  old?.remove();
  if (!text) return;
  const span = link.appendChild(document.createElement("span"));
  Object.assign(span, { className: "practice-mark", textContent: text, title: meaning });
  span.setAttribute("role", "img");
  span.setAttribute("aria-label", meaning);
}

function addRow(table, link, scores) {
  const row = table.insertRow();
  const copy = row.insertCell().appendChild(document.createElement("a"));
  copy.href = link.href;
  copy.textContent = link.firstChild.textContent;
  for (const score of scores) row.insertCell().textContent = score;
}

export function showProgress(chapters, entries) {
  const nSolved = (names) => names.filter((name) => entries.get(name)?.solved).length;
  const score = (names) => `${nSolved(names)} of ${names.length}`;
  const table = document.querySelector(".practice-answers tbody");
  table?.replaceChildren();

  for (const link of document.querySelectorAll(".bd-docs-nav a")) {
    const page = link.pathname.slice(TOP.pathname.length).replace(/\.html$/, "");
    if (!chapters[page]) continue;
    const { exercises, questions } = chapters[page];
    const [done, total] = [nSolved([...exercises, ...questions]), exercises.length + questions.length];
    const meaning = `${score(exercises)} exercises and ${score(questions)} questions solved`;
    mark(link, done && `${done === total ? "✓ " : ""}${done}/${total}`, meaning);
    if (table) addRow(table, link, [score(exercises), score(questions)]);
  }
  for (const form of document.querySelectorAll(".exercise-form:not([data-kind=trial])")) {
    const anchor = form.closest("section").id;
    for (const link of document.querySelectorAll(`.page-toc a[href="#${anchor}"]`)) {
      mark(link, nSolved([form.dataset.name]) && "✓", "solved");
    }
  }
}
