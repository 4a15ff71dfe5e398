// A double click is one action. Its second click would undo or repeat the first, or fall on
// whatever has moved into that place.

const CONTROLS = "button, a[href], summary, label:has([type=checkbox]), [type=checkbox]";
// Safari does not count taps.
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [350, 20];

export function ignoreSecondClicks() {
  let [before, last] = [];
  const isSecondTap = () =>
    last?.pointerType === "touch" &&
    last.timeStamp - before?.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(last.clientX - before.clientX, last.clientY - before.clientY) < DOUBLE_TAP_PIXELS;
  function swallow(event) {
    if (!event.target.closest?.(CONTROLS)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  const first = { capture: true };
  addEventListener("pointerdown", (event) => ([before, last] = [last, event]), first);
  // A click by keyboard has the count 0.
  addEventListener(
    "click",
    (event) => (event.detail > 1 || (event.detail === 1 && isSecondTap())) && swallow(event),
    first,
  );
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && swallow(event),
    first,
  );
}
