// A double click is one action. Its second click would undo or repeat the first, or fall on
// whatever has moved into that place.

// People step through pages, fold and tick in quick succession, and mean each click.
const REPEATABLE = `.pager a, .windows a, button[aria-expanded], summary,
  label:has([type=checkbox]), [type=checkbox]`;
const CONTROLS = `button, a[href], ${REPEATABLE}`;
// Safari does not count taps.
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [350, 20];

export function ignoreSecondClicks() {
  let [before, last] = [];
  let wasRepeatable = false;
  const isSecondTap = () =>
    last?.pointerType === "touch" &&
    last.timeStamp - before?.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(last.clientX - before.clientX, last.clientY - before.clientY) < DOUBLE_TAP_PIXELS;
  function swallow(event) {
    if (!event.target.closest?.(CONTROLS)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  function judgeClick(event) {
    const isRepeatable = Boolean(event.target.closest?.(REPEATABLE));
    // A click by keyboard has the count 0.
    const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTap());
    if (!isSecond) wasRepeatable = isRepeatable;
    else if (!(wasRepeatable && isRepeatable)) swallow(event);
  }
  const first = { capture: true };
  addEventListener("pointerdown", (event) => ([before, last] = [last, event]), first);
  addEventListener("click", judgeClick, first);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && swallow(event),
    first,
  );
}
