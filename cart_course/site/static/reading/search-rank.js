// Rank the book's sections against a query, and choose a sentence from each.
// `Stemmer` and `stopwords` are Sphinx's, and `SECTIONS` is written by the build.
/* global SECTIONS, Stemmer, stopwords */
/* exported search */

const WORD = /[\p{L}\p{N}]+/gu;
const GREEK = new Map([["α", "alpha"], ["ρ", "rho"], ["σ", "sigma"]]);
const COMMON = new Set([...stopwords, "what", "why", "how", "when", "does", "do", "i"]);
const HEAD_START = { glossary: 3, chapter: 1, library: -2, exercise: -3, solution: -20 };
const SYNONYM_BONUS = 15; // enough to pass the glossary's entries that merely contain the word
const stemmer = new Stemmer();
const stemCache = new Map();

function stem(word) {
  if (!stemCache.has(word)) {
    const plain = word.normalize("NFKC").toLowerCase();
    const british = plain.replace(/(?<=..)iz(?=e|ing|ation)/, "is");
    stemCache.set(word, stemmer.stemWord(GREEK.get(british) ?? british));
  }
  return stemCache.get(word);
}

// "Out-of-bag scores" becomes " out of bag score ", so `includes` finds whole words.
function stems(text) {
  return ` ${(text.match(WORD) ?? []).map(stem).join(" ")} `;
}

// Joined words, as in "ccp_alpha", stay one term, and words like "the" are no term.
// The phrase is the whole query, less an opening such as "what is".
function parse(words) {
  const telling = words.filter((word) => !COMMON.has(word));
  const kept = telling.length ? telling : words;
  return {
    terms: [...new Set(kept.map(stems))].map(asKnown),
    phrase: asKnown(stems(words.slice(words.indexOf(kept[0])).join(" "))),
  };
}

// A word that is nowhere in the book may be the start of one, so its end is left open.
function asKnown(term) {
  return INDEX.some(({ all }) => all.includes(term)) ? term : term.trimEnd();
}

const INDEX = SECTIONS.map((section) => {
  const heading = stems(section.heading);
  const sentences = section.sentences.map(stems);
  const defines = section.defines.map(stems);
  const synonyms = new Map(section.synonyms.map(([other, term]) => [stems(other).trim(), stems(term)]));
  return { section, heading, sentences, defines, synonyms, all: heading + sentences.join("") };
});

function match({ section, heading, sentences, defines, all }, terms, phrase) {
  const share = (text) => terms.filter((term) => text.includes(term)).length / terms.length;
  const fit = (text) => share(text) + text.includes(phrase);
  const fits = sentences.map(fit);
  const best = fits.indexOf(Math.max(...fits));
  const isEntry = section.kind === "glossary" && heading.includes(phrase);
  const score =
    HEAD_START[section.kind] +
    8 * isEntry +
    5 * (heading === phrase) +
    3 * defines.includes(phrase) +
    2 * defines.some((term) => term.includes(phrase)) +
    3 * Math.max(fits[best], fit(heading)) +
    fit(heading) +
    4 * (section.kind === "library" && heading.endsWith(phrase)) +
    Math.log1p(fits.filter((value) => value >= 1).length);
  return { section, sentence: section.sentences[best], share: share(all), score };
}

// If the query is another name for a term that the section defines, that term is sought.
function matchBySynonym(entry, phrase) {
  const term = entry.synonyms.get(phrase.trim());
  if (!term) return null;
  const result = match(entry, [term], term);
  return { ...result, share: 1, score: result.score + SYNONYM_BONUS };
}

// Best first. A sentence that several sections share, as the estimators do, comes once.
function ranked(results) {
  const seen = new Set();
  return results
    .sort((a, b) => b.score - a.score)
    .filter(({ sentence }) => !seen.has(sentence) && seen.add(sentence));
}

// The sections that hold the most terms, and then those whose code uses the query as a name.
function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter((word) => word.match(WORD));
  if (!words.length) return { terms: [], results: [], isPartial: false };
  const { terms, phrase } = parse(words);
  const matches = INDEX.map((entry) => matchBySynonym(entry, phrase) ?? match(entry, terms, phrase));
  const most = Math.max(...matches.map(({ share }) => share));
  const inProse = matches.filter(({ share }) => share > 0 && share === most);
  const name = words.join(" ").match(/^(?:\w+\.)*(\w+)(?:\(\))?$/)?.[1];
  const inCode = matches
    .filter(({ section, share }) => !share && section.names.includes(name))
    .map((result) => ({ ...result, isInCode: true }));
  const results = [...ranked(inProse), ...ranked(inCode)];
  return { terms, results, isPartial: most > 0 && most < 1 };
}
