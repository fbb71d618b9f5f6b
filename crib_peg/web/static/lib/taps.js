// The second half of a double tap would enter a card twice, or land on whatever the first had drawn.

const SOON = 300; // milliseconds
const NEAR = 24; // pixels

export function dropDoubleTaps() {
  let [last, byTouch] = [null, false];
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), { capture: true });

  function drop(event) {
    const isRepeat =
      last &&
      (byTouch ? event.detail > 0 : event.detail > 1) && // not every phone counts taps
      event.timeStamp - last.timeStamp < SOON &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR;
    if (!isRepeat) last = event;
    else if (event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("click", drop, { capture: true });
}
