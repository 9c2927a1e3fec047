// A double click is one press. Its first half may change what lies under the pointer, so
// its second half would press something that the user has not yet seen.

const DOUBLE_TIME = 500; // milliseconds
const FINGER_WIDTH = 40; // pixels

/**
 * @param {MouseEvent} press
 * @param {MouseEvent} first
 * @param {boolean} isMouse
 */
function repeats(press, first, isMouse) {
  const isSoon = press.timeStamp - first.timeStamp < DOUBLE_TIME;
  // The system counts a mouse's clicks, at the speed that the user has set.
  if (isMouse) return press.detail === 2 || (press.detail > 2 && isSoon);
  // Not every browser counts taps.
  const distance = Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY);
  return isSoon && distance < FINGER_WIDTH;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * After a press on one of these elements, ignore the rest of a double click or a double
 * tap, wherever it lands. Ignore the repeats of an Enter key that is held down, too.
 * @param {string} selector
 */
export function pressOnce(selector) {
  /** @type {MouseEvent | null} */
  let first = null;
  let isMouse = true;
  let isRepeat = false;

  /** @param {Event} event */
  const isGuarded = ({ target }) => target instanceof Element && target.closest(selector);

  /**
   * A tap also sends one `mousedown`, whereas a label sends two clicks.
   * @param {MouseEvent} press
   */
  function judge(press) {
    isRepeat = first !== null && repeats(press, first, isMouse);
    if (isRepeat) ignore(press);
    else first = isGuarded(press) ? press : null;
  }

  /** @param {MouseEvent} click */
  function finish(click) {
    const isByKeyboard = click.detail === 0;
    if (isRepeat && !isByKeyboard) ignore(click);
    isRepeat = false;
  }

  /** @param {KeyboardEvent} event */
  function ignoreHeldEnter(event) {
    if (event.key === "Enter" && event.repeat && isGuarded(event)) ignore(event);
  }

  const beforeOthers = { capture: true };
  addEventListener("pointerdown", (down) => (isMouse = down.pointerType === "mouse"), beforeOthers);
  addEventListener("mousedown", judge, beforeOthers);
  addEventListener("click", finish, beforeOthers);
  addEventListener("keydown", ignoreHeldEnter, beforeOthers);
}
