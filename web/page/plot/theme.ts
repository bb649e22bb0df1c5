// The colours of the plots. They are values, not CSS variables, because canvases and exported files need them too.
import type { Display } from '../../engine/analysis/display.ts';
import { methodInfo } from '../../engine/methods/table.ts';

export interface Theme {
  surface: string;
  ink: string;
  muted: string;
  /** For grids and reference lines. */
  line: string;
  /** For the points that are not the point. */
  faint: string;
  accent: string;
  /** Group A, and lower in B. */
  a: string;
  /** Group B, and higher in B. */
  b: string;
  /** For categories. */
  series: readonly string[];
  method(id: string): string;
  /** What the user chose for the groups. */
  groups?: Pick<Display, 'colours' | 'groupOrder'>;
}

const lookOf = (id: string) => methodInfo(id)?.look;

export const methodDash = (id: string): string | undefined => lookOf(id)?.dash;

export const LIGHT: Theme = {
  surface: '#ffffff',
  ink: '#1b2733',
  muted: '#566472',
  line: '#d5dbe1',
  faint: '#9ba7b3',
  accent: '#0b6a8f',
  a: '#0072b2',
  b: '#d55e00',
  series: [
    '#0072b2',
    '#d55e00',
    '#009e73',
    '#cc79a7',
    '#e69f00',
    '#56b4e9',
    '#882255',
    '#999933',
    '#332288',
    '#777777',
  ],
  method: (id) => lookOf(id)?.light ?? '#888888',
};

export const DARK: Theme = {
  surface: '#182028',
  ink: '#e6ebef',
  muted: '#9eabb7',
  line: '#36424e',
  faint: '#66737f',
  accent: '#62bfe3',
  a: '#4aa8e8',
  b: '#f4863c',
  series: [
    '#4aa8e8',
    '#f4863c',
    '#1fc496',
    '#e094bf',
    '#f0c24b',
    '#a5dcf5',
    '#ee6677',
    '#bbcc33',
    '#a79bf0',
    '#aab2b9',
  ],
  method: (id) => lookOf(id)?.dark ?? '#9aa3ab',
};

export const chosenColour = ({ groups }: Theme, group: string | undefined): string | undefined =>
  groups?.colours.find((chosen) => chosen.group === group)?.colour;

/** The groups in the order that the user chose, and then the rest as they stand. */
export const inChosenOrder = ({ groups }: Theme, names: readonly string[]): string[] => [
  ...new Set([...(groups?.groupOrder ?? []).filter((name) => names.includes(name)), ...names]),
];

/** The theme with the user's colours for the groups, of which `a` and `b` are compared. */
export function withGroups(
  theme: Theme,
  groups: Theme['groups'],
  compared?: Record<'a' | 'b', { name: string }>,
): Theme {
  const own = { ...theme, groups };
  return {
    ...own,
    a: chosenColour(own, compared?.a.name) ?? theme.a,
    b: chosenColour(own, compared?.b.name) ?? theme.b,
  };
}
