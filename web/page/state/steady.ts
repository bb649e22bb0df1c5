import { computed, type ReadonlySignal } from '@preact/signals';

/** Computed plain data that stays the same object for as long as it is equal, so that nothing is redrawn for it. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  const text = computed(() => JSON.stringify({ value: compute() }));
  return computed(() => JSON.parse(text.value).value);
}
