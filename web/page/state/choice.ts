// How the user is looking at a study: a tab, a colouring, the length of a list. None of it changes a result.
import { type Signal, signal } from '@preact/signals';
import { studyKey } from './study.ts';

/** A value that is read and set as a signal's is. */
export type Choice<T> = Pick<Signal<T>, 'value'>;

/** Make it once, in a module. It outlasts a visit to another view, and each study starts from `initial`. */
export function choice<T>(initial: T): Choice<T> {
  const chosen = signal<ReadonlyMap<number, { value: T }>>(new Map());
  return {
    get value() {
      return (chosen.value.get(studyKey.value) ?? { value: initial }).value;
    },
    set value(value) {
      chosen.value = new Map(chosen.peek()).set(studyKey.peek(), { value });
    },
  };
}
