/**
 * A click can put another button under the pointer, as "Restore" follows "Exclude". The second click of a double
 * click was not meant for that one.
 */
export function guardDoubleClicks(): void {
  let first: string | undefined;
  addEventListener(
    'click',
    (event) => {
      const button = event.target instanceof Element ? event.target.closest('button') : null;
      const name = button?.ariaLabel ?? button?.textContent;
      if (event.detail < 2) first = name;
      else if (button && name !== first) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}
