// One switch, in the page's header, shows or hides all the code behind its figures.
// It is one setting for the whole site. With no script, each folded cell keeps its own stub.
{
  const KEY = "cart-course-code";
  /** @type {NodeListOf<HTMLDetailsElement>} */
  const folds = document.querySelectorAll("details.hide.above-input");
  const header = document.querySelector(".article-header-buttons");
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "code-switch",
    title: "Show the code behind the figures and tables",
    textContent: "Code",
  });
  button.setAttribute("role", "switch");
  const isShown = () => button.getAttribute("aria-checked") === "true";

  /** @returns {boolean} */
  function recall() {
    try {
      return localStorage.getItem(KEY) === "shown";
    } catch {
      return Boolean(history.state?.showsCode);
    }
  }

  /** @param {boolean} isOn */
  function keep(isOn) {
    try {
      localStorage.setItem(KEY, isOn ? "shown" : "hidden");
    } catch {
      // Where storage is refused, this entry of the history still outlives a reload.
      history.replaceState({ ...history.state, showsCode: isOn }, "");
    }
  }

  /** @param {boolean} isOn */
  function show(isOn) {
    document.documentElement.dataset.code = isOn ? "shown" : "hidden";
    button.setAttribute("aria-checked", String(isOn));
    for (const fold of folds) fold.open = isOn;
  }

  /**
   * The first paragraph in view stays where it is.
   * @param {boolean} isOn
   */
  function showInPlace(isOn) {
    const paragraphs = [...document.querySelectorAll("article p")];
    const anchor = paragraphs.find((p) => p.getBoundingClientRect().top > 0);
    const top = () => anchor?.getBoundingClientRect().top ?? 0;
    const before = top();
    show(isOn);
    scrollBy({ top: top() - before, behavior: "instant" });
  }

  if (folds.length && header) {
    header.prepend(button);
    show(recall());
    // Sphinx empties the history's state as soon as the page is ready.
    if (history.state?.showsCode) addEventListener("load", () => keep(isShown()));
    button.onclick = () => {
      const isOn = !isShown();
      showInPlace(isOn);
      keep(isOn);
    };
    // Back may bring a page from the browser's cache, as it was before the switch moved.
    addEventListener("pageshow", ({ persisted }) => persisted && showInPlace(recall()));
  }
}
