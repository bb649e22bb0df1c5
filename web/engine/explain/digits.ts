// How many digits a formula's numbers need, so that a reader who works it out gets the result that is shown.
import type { Binary, Expression, Step, Unary } from './expression.ts';

export const USUAL_DIGITS = 4;
const MOST_DIGITS = 12;

const UNARY: Record<Unary, (value: number) => number> = {
  root: Math.sqrt,
  square: (value) => value * value,
  magnitude: Math.abs,
  sign: Math.sign,
  log2: Math.log2,
};

const BINARY: Record<Binary, (left: number, right: number) => number> = {
  plus: (left, right) => left + right,
  minus: (left, right) => left - right,
  times: (left, right) => left * right,
  over: (left, right) => left / right,
  power: (left, right) => left ** right,
  min: Math.min,
  max: Math.max,
};

export const toDigits = (value: number, digits: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(digits));

function workedOut(expression: Expression, digits: number): number {
  if (typeof expression === 'number') return toDigits(expression, digits);
  if ('value' in expression) return toDigits(expression.value, digits);
  if ('apply' in expression) return UNARY[expression.apply](workedOut(expression.to, digits));
  return BINARY[expression.join](workedOut(expression.left, digits), workedOut(expression.right, digits));
}

export function digitsFor({ formula, result }: Step): number {
  for (let digits = USUAL_DIGITS; digits <= MOST_DIGITS; digits++) {
    if (toDigits(workedOut(formula, digits), USUAL_DIGITS) === toDigits(result.value, USUAL_DIGITS)) return digits;
  }
  return USUAL_DIGITS;
}
