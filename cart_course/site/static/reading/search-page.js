// Show the results on the search page. The query only ever enters the page as text.
/* global WORD, search, stems -- from search-rank.js */
{
  const input = document.querySelector(".search-page input");
  const status = document.getElementById("search-status");
  const list = document.querySelector("ul.search");

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // The text in pieces, with the words of the query marked.
  function marked(text, terms) {
    const words = [...text.matchAll(WORD)];
    const pieces = [];
    let end = 0;
    words.forEach((first, i) => {
      const run = (term) => words.slice(i, i + term.trim().split(" ").length);
      const term = terms.find((term) => stems(run(term).join(" ")).startsWith(term));
      if (!term || first.index < end) return;
      pieces.push(text.slice(end, first.index));
      const last = run(term).at(-1);
      end = last.index + last[0].length;
      pieces.push(element("mark", {}, text.slice(first.index, end)));
    });
    return [...pieces, text.slice(end)];
  }

  // A text fragment takes the browser on from the heading to the sentence. Typeset maths
  // cannot be matched, so a long run of plain words is offered too.
  function address({ section, sentence, isInCode }) {
    if (sentence === section.sentences[0] || isInCode) return section.url;
    const run = sentence.match(/\b(?:(?:[\w’-]{2,}|a),? ){5,}[a-z]{2,}\b/) ?? [];
    const fragment = (text) => `text=${encodeURIComponent(text).replaceAll("-", "%2D")}`;
    return `${section.url}:~:${[sentence, ...run].map(fragment).join("&")}`;
  }

  function item(result, terms) {
    const { page, heading } = result.section;
    const place = result.isInCode ? `${page}, in the code` : page;
    return element(
      "li",
      {},
      element("p", { className: "search-place" }, place === heading ? "" : place),
      element("a", { href: address(result) }, heading),
      element("p", { className: "search-sentence" }, ...marked(result.sentence, terms)),
    );
  }

  function summary(query, count, isPartial) {
    if (!query) return "";
    if (!count) return `Nothing matches “${query}”. Check the spelling, or try another word.`;
    const sections = count === 1 ? "1 section matches" : `${count} sections match`;
    return `${sections} ${isPartial ? "only some of the words in " : ""}“${query}”.`;
  }

  function show() {
    const query = input.value.trim();
    const { terms, results, isPartial } = search(query);
    status.textContent = summary(query, results.length, isPartial);
    list.replaceChildren(...results.map((result) => item(result, terms)));
  }

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!input.value) input.focus();
  show();
}
