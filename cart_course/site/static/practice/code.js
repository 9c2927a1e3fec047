// The field of an exercise whose answer is code.

const EDITOR = new URL("../../python/editor.js", globalThis.practiceScript);
const LAST_CHECK = /^check\("[\w-]+", (\w+|\.\.\.)\)\s*$/m;

export const withoutCheck = (code) => code.replace(LAST_CHECK, "");

/** Code from an earlier edition has dots where the starter now names the answer. */
function withNamedAnswer(code, starter) {
  const [ours, theirs] = [starter, code].map((text) => LAST_CHECK.exec(text));
  return ours && theirs?.[1] === "..." ? code.replace(theirs[0], ours[0]) : code;
}

/** The plain box holds the code. The editor, if it loads, is a better view of it. */
export function codeField(form, onEdit) {
  const [box, keys] = ["textarea", ".exercise-keys"].map((s) => form.querySelector(s));
  let editor;
  box.addEventListener("input", onEdit);

  async function loadEditor() {
    const { createEditor } = await import(EDITOR);
    const parent = document.createElement("div");
    box.before(parent);
    editor = createEditor({
      parent,
      code: box.value,
      label: box.getAttribute("aria-label"),
      onRun: () => form.requestSubmit(),
      onChange(code) {
        if (code === box.value) return; // `write` made this change
        box.value = code;
        onEdit();
      },
    });
    if (document.activeElement === box) editor.focus(box.selectionStart, box.selectionEnd);
    box.hidden = true;
  }
  const observer = new IntersectionObserver(
    (changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      observer.disconnect();
      loadEditor().catch(() => {
        keys.textContent = "The editor did not load. Use this box, or reload the page.";
      });
    },
    { rootMargin: "600px" },
  );
  observer.observe(form);

  keys.onmousedown = (event) => event.preventDefault(); // a phone's keyboard stays up
  keys.onclick = ({ target }) => {
    if (target.dataset.key) editor?.press(target.dataset.key, target.textContent);
  };
  return {
    blank: [box.defaultValue],
    read: () => [box.value],
    write([code = ""]) {
      box.value = code;
      editor?.replace(box.value);
    },
    code: () => withNamedAnswer(box.value, box.defaultValue),
  };
}
