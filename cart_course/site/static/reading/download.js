// Make the download button save the page's source, where the theme only opens it.
// The text comes in a script that downloads.py writes, since file:// refuses `fetch`.

/** The address of the site's top, in a form that can stand in Markdown and in Python. */
const SITE = new URL(document.documentElement.dataset.content_root ?? "./", location.href).href
  .replace(/\/$/, "")
  .replace(/[()'\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** @param {{name: string, text: string, standIn?: string}} file */
// deno-lint-ignore no-unused-vars -- that script calls it
function saveSource({ name, text, standIn }) {
  const whole = standIn ? text.split(standIn).join(SITE) : text;
  const file = new Blob([whole], { type: "application/octet-stream" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: name }).click();
}

/** @type {NodeListOf<HTMLAnchorElement>} */
const sourceLinks = document.querySelectorAll("a.btn-download-source-button");
for (const link of sourceLinks) {
  link.download = "";
  link.removeAttribute("target");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (event.detail > 1) return; // a double click saves one file
    const script = document.createElement("script");
    script.src = `${link.href}.js`;
    script.onerror = () => location.assign(link.href);
    document.head.append(script);
  });
}
