// Back from a solution puts its link where it was on the screen. The browser only comes
// near, because formulas and editors change the page's height after it has scrolled.
{
  const links = [...document.querySelectorAll(".hint-step a")];

  /** @param {{ index: number, top: number } | undefined} leftBy */
  function keep(leftBy) {
    history.replaceState({ ...history.state, leftBy }, "");
  }

  links.forEach((link, index) => {
    link.addEventListener("click", () => keep({ index, top: link.getBoundingClientRect().top }));
  });

  addEventListener("pageshow", async () => {
    const leftBy = history.state?.leftBy;
    const link = links[leftBy?.index];
    if (!link) return;
    keep(undefined);
    await Reflect.get(globalThis, "MathJax")?.startup?.promise;
    const drift = link.getBoundingClientRect().top - leftBy.top;
    // Any further, and it is the reader who has moved.
    if (Math.abs(drift) < innerHeight / 2) scrollBy({ top: drift, behavior: "instant" });
  });
}
