// Whether the work is being saved, and the means to delete it.

import { allow } from "../../elements.js";

export function showSaving(parts, store) {
  parts.unsaved.hidden = !store.trouble;
  parts.whyUnsaved.textContent = store.trouble;
  parts.overwrite.hidden = !store.obstacle;
  allow(parts.forget, store.hasWork);
  parts.forget.setAttribute("aria-busy", store.isWriting);
}
