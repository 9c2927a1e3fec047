// Back from a solution puts its link where it was on the screen. The browser only comes
// near, because formulas and editors change the page's height after it has scrolled.
{
  const links = [...document.querySelectorAll(".hint-step a")];
  links.forEach((link, index) => {
    link.addEventListener("click", () => {
      const leftBy = { index, top: link.getBoundingClientRect().top };
      history.replaceState({ ...history.state, leftBy }, "");
    });
  });

  // Read now, since Sphinx empties the history's state as soon as the page is ready.
  const leftBy = history.state?.leftBy;
  const link = links[leftBy?.index];
  if (link) {
    addEventListener("load", async () => {
      await Reflect.get(globalThis, "MathJax")?.startup?.promise;
      await new Promise(requestAnimationFrame); // the browser's own scroll comes first
      const drift = link.getBoundingClientRect().top - leftBy.top;
      // Any further, and it is the reader who has moved.
      if (Math.abs(drift) < innerHeight / 2) scrollBy({ top: drift, behavior: "instant" });
    });
  }
}
