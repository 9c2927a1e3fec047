// Show a term's definition beside it on a tap. With no script, it links to the glossary.
{
  const GAP = 8;
  const card = Object.assign(document.createElement("div"), { className: "term-definition" });
  card.setAttribute("popover", "auto"); // so that a tap elsewhere closes it
  card.setAttribute("role", "status");
  document.body.append(card);
  // Tab leaves the term, and Sphinx's search cancels what Esc would do by itself.
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab" || key === "Escape") card.hidePopover?.();
  });

  /** @param {HTMLElement} term */
  function place(term) {
    const { left, top, bottom } = term.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = card;
    const furthestLeft = document.documentElement.clientWidth - offsetWidth - GAP;
    const fitsBelow = bottom + GAP + offsetHeight < innerHeight;
    card.style.left = `${scrollX + Math.max(GAP, Math.min(left, furthestLeft))}px`;
    card.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - offsetHeight)}px`;
  }

  // One listener serves them all, since the homework page adds its terms later.
  document.body.addEventListener("click", (event) => {
    const clicked = /** @type {Element} */ (event.target);
    /** @type {HTMLAnchorElement | null} */
    const term = clicked.closest("a.term");
    if (!term || !card.showPopover || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const name = Object.assign(document.createElement("b"), { textContent: `${term.dataset.term}. ` });
    const more = Object.assign(document.createElement("a"), { href: term.href, textContent: "Glossary" });
    card.showPopover();
    card.replaceChildren(name, `${term.dataset.definition} `, more);
    place(term);
  });
}
