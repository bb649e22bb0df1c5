// Formulas as data. One tree gives the symbols, the filled-in numbers and, in the tests, the value.

export interface Notation {
  letter: string;
  sub?: string;
  accent?: 'bar' | 'tilde';
  squared?: boolean;
}

/** A named number. Its value always comes from the core: nothing here computes a statistic. */
export interface Quantity extends Notation {
  meaning: string;
  value: number;
}

export type Unary = 'root' | 'square' | 'magnitude' | 'sign' | 'log2';
export type Binary = 'plus' | 'minus' | 'times' | 'over' | 'power' | 'min' | 'max';

export type Expression =
  number | Quantity | { apply: Unary; to: Expression } | { join: Binary; left: Expression; right: Expression };

/** `result` = `formula` */
export interface Step {
  result: Quantity;
  formula: Expression;
}

/** From a notation such as "D", "n_A", "s^2_0", "-x_B" (x with a bar) or "~s^2" (s with a tilde). */
export function quantity(notation: string, meaning: string, value: number): Quantity {
  const [, accent, letter = notation, squared, sub] = /^([-~])?([^_^]+)(\^2)?(?:_(.+))?$/.exec(notation) ?? [];
  return {
    letter,
    ...(sub && { sub }),
    ...(accent && { accent: accent === '-' ? 'bar' : 'tilde' }),
    squared: Boolean(squared),
    meaning,
    value,
  };
}

function quantitiesIn(expression: Expression): Quantity[] {
  if (typeof expression === 'number') return [];
  if ('value' in expression) return [expression];
  return ('apply' in expression ? [expression.to] : [expression.left, expression.right]).flatMap(quantitiesIn);
}

/** Each quantity that the steps use or give, once, in order of appearance. */
export const glossaryOf = (steps: readonly Step[]): Quantity[] => [
  ...new Set(steps.flatMap(({ formula, result }) => [...quantitiesIn(formula), result])),
];
