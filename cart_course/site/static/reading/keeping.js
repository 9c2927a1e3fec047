// Keep a page's open folds and chosen predictions for as long as its tab lives.
// A new tab starts afresh, so the next reader of a shared computer sees no hint or result.
{
  /**
   * @typedef {object} Kept
   * @property {string[]} open The names of the open folds.
   * @property {Record<string, string>} chosen By a prediction's name, its option's words.
   */

  const KEY = `cart-course-reading ${location.pathname}`;
  // A question's options are kept with the answers, and folded code follows its switch.
  const FOLDS = "details.result, details.hint-step";
  // Where storage is refused, this entry of the history still outlives a reload.
  /** @type {Kept | undefined} */
  let unstored = history.state?.reading;

  /** @returns {Kept} */
  function recall() {
    let kept;
    try {
      kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    } catch {
      kept = unstored;
    }
    return { open: Array.isArray(kept?.open) ? kept.open : [], chosen: kept?.chosen ?? {} };
  }

  /** @param {Kept} kept */
  function keep(kept) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      unstored = kept;
      history.replaceState({ ...history.state, reading: kept }, "");
    }
  }

  /**
   * A fold is known by its section and its place there, as in "greed 0".
   * @param {Element} fold
   */
  function nameOf(fold) {
    const section = fold.closest("section") ?? document.body;
    return `${section.id} ${[...section.querySelectorAll(FOLDS)].indexOf(fold)}`;
  }

  /**
   * A prediction has the name of its result, which comes next.
   * @param {Element} option
   */
  function predictionOf(option) {
    return nameOf(/** @type {Element} */ (option.closest(".predict")?.nextElementSibling));
  }

  /** @param {Element} option */
  function wordsOf(option) {
    return String(option.textContent).trim();
  }

  function restore() {
    const { open, chosen } = recall();
    for (const option of document.querySelectorAll(".predict button")) {
      option.setAttribute("aria-pressed", String(chosen[predictionOf(option)] === wordsOf(option)));
    }
    for (const fold of document.querySelectorAll(FOLDS)) {
      fold.toggleAttribute("open", open.includes(nameOf(fold)));
    }
  }

  // "toggle" does not bubble, so it is caught on its way down.
  document.addEventListener("toggle", ({ target: fold }) => {
    if (!(fold instanceof HTMLDetailsElement && fold.matches(FOLDS))) return;
    const { open, chosen } = recall();
    const others = open.filter((name) => name !== nameOf(fold));
    keep({ open: fold.open ? [...others, nameOf(fold)] : others, chosen });
  }, { capture: true });

  for (const option of document.querySelectorAll(".predict button")) {
    option.addEventListener("click", () => {
      const { open, chosen } = recall();
      keep({ open, chosen: { ...chosen, [predictionOf(option)]: wordsOf(option) } });
    });
  }

  restore();
  // Back may bring a page from the browser's cache, as it was before later changes.
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  // Sphinx empties the history's state as soon as the page is ready.
  addEventListener("load", () => unstored && keep(unstored));
  // The homework page adds its exercises later.
  const homework = document.querySelector(".homework-tasks");
  if (homework) new MutationObserver(restore).observe(homework, { childList: true });
}
