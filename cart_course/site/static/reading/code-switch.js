// One switch, in the page's header, shows or hides all the code behind its figures.
// With no script, each folded cell keeps its own stub.
{
  const folds = document.querySelectorAll("details.hide.above-input");
  const header = document.querySelector(".article-header-buttons");
  if (folds.length && header) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "code-switch",
      title: "Show the code behind the figures and tables",
      textContent: "Code",
    });
    button.setAttribute("role", "switch");
    header.prepend(button);

    const show = (isOn) => {
      document.documentElement.dataset.code = isOn ? "shown" : "hidden";
      button.setAttribute("aria-checked", isOn);
      for (const fold of folds) fold.open = isOn;
    };
    button.onclick = () => {
      // Keep the reader's place: the first paragraph in view stays where it is.
      const paragraphs = [...document.querySelectorAll("article p")];
      const anchor = paragraphs.find((p) => p.getBoundingClientRect().top > 0);
      const before = anchor?.getBoundingClientRect().top;
      const isOn = button.getAttribute("aria-checked") !== "true";
      show(isOn);
      if (anchor) scrollBy({ top: anchor.getBoundingClientRect().top - before, behavior: "instant" });
      history.replaceState({ ...history.state, showsCode: isOn }, "");
    };
    show(Boolean(history.state?.showsCode));
  }
}
