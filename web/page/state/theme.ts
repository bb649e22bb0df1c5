import { computed, effect, signal } from '@preact/signals';
import { DARK, LIGHT, withGroups } from '../plot/theme.ts';
import { steady } from './steady.ts';
import { display, snapshot } from './study.ts';

const system = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the user says otherwise. The choice is not stored: the page stores nothing. */
export const isDark = signal(system.matches);
system.addEventListener('change', ({ matches }) => {
  isDark.value = matches;
});

const groups = steady(() => ({ colours: display.value.colours, groupOrder: display.value.groupOrder }));
const compared = steady(() => {
  const { a, b } = snapshot.value?.comparison ?? {};
  return a && b && groups.value.colours.length > 0 ? { a: { name: a.name }, b: { name: b.name } } : undefined;
});

export const theme = computed(() => withGroups(isDark.value ? DARK : LIGHT, groups.value, compared.value));
/** For files, which are always dark on white. */
export const paperTheme = computed(() => withGroups(LIGHT, groups.value, compared.value));

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light';
});
