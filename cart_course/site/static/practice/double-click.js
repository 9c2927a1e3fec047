// A tap on a form's button may move what is under the finger: a list shifts, or a reply
// scrolls into view. So the second half of a double tap must not press what is now there.

const MILLISECONDS = 500;
const PIXELS = 24; // well under a line's height, so that a tap on the next line counts

/** @type {{ click: MouseEvent, button: Element } | null} The last click on such a button. */
let first = null;
let isMouse = false; // Safari says that every click is a mouse's, but not every pointerdown

/** @param {MouseEvent} click */
function isSecondHalf(click) {
  if (!first) return false;
  if (isMouse) return click.detail > 1; // the system counts these, at the user's own speed
  const { timeStamp, clientX, clientY } = first.click;
  const distance = Math.hypot(click.clientX - clientX, click.clientY - clientY);
  return click.timeStamp - timeStamp < MILLISECONDS && distance < PIXELS;
}

/** @param {MouseEvent} click */
function onClick(click) {
  if (click.detail === 0) return; // from the keyboard
  // The editor's keys stay where they are, and two taps on = must type ==.
  const target = /** @type {Element} */ (click.target);
  const button = target.closest(".exercise-form button:not([data-key])");
  const isCheckAgain = button === first?.button && button.matches(".exercise-check");
  if (isSecondHalf(click) && !isCheckAgain) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    first = button && { click, button };
  }
}

export function ignoreSecondClicks() {
  addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"), true);
  addEventListener("click", onClick, true);
}
