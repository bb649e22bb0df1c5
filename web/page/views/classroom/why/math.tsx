// Formulas as MathML, in symbols or with the numbers filled in.

import type { ComponentChildren } from 'preact';
import { digitsFor, USUAL_DIGITS } from '../../../../engine/explain/digits.ts';
import type { Binary, Expression, Notation, Step, Unary } from '../../../../engine/explain/expression.ts';
import { formatValue } from '../../../kit/index.ts';

/** How tightly a piece holds together. One that is looser than its place needs goes in brackets. */
const [SUM, PRODUCT, ATOM] = [0, 1, 2];

type Piece = [element: ComponentChildren, binding: number];

export function Name({ letter, sub, accent, squared }: Notation) {
  const plain = <mi>{letter}</mi>;
  const base = accent ? <mover accent>{[plain, mo(accent === 'bar' ? '¯' : '˜')]}</mover> : plain;
  const [below, above] = [<mtext key="sub">{sub}</mtext>, <mn key="sup">2</mn>];
  if (sub && squared) return <msubsup>{[base, below, above]}</msubsup>;
  if (sub) return <msub>{[base, below]}</msub>;
  return squared ? <msup>{[base, above]}</msup> : base;
}

function written(value: number, precision: number): string {
  if (!Number.isFinite(value) || Number.isInteger(value)) return formatValue(value).replaceAll(',', '');
  return (Math.abs(value) < 0.001 ? value.toExponential(precision - 1) : value.toPrecision(precision))
    .replace('+', '')
    .replaceAll('-', '−');
}

function number(value: number, precision = USUAL_DIGITS): Piece {
  const [digits = '', exponent] = written(value, precision).split('e');
  if (!exponent) return [<mn key="number">{digits}</mn>, value < 0 ? SUM : ATOM];
  const scaled = (
    <mrow>
      <mn>{digits}</mn>
      <mo>×</mo>
      <msup>
        <mn>10</mn>
        <mn>{exponent}</mn>
      </msup>
    </mrow>
  );
  return [scaled, value < 0 ? SUM : PRODUCT];
}

const row = (...children: ComponentChildren[]) => <mrow>{children}</mrow>;
const mo = (operator: string) => <mo>{operator}</mo>;
const fenced = (inner: ComponentChildren, open = '(', close = ')') => row(mo(open), inner, mo(close));
const within = ([element, binding]: Piece, needed: number) => (binding < needed ? fenced(element) : element);
const call = (name: ComponentChildren, ...inner: ComponentChildren[]): Piece => [
  row(name, fenced(row(...inner))),
  ATOM,
];

const UNARY: Record<Unary, (to: Piece) => Piece> = {
  root: ([to]) => [<msqrt key="root">{to}</msqrt>, ATOM],
  square: (to) => BINARY.power(to, number(2)),
  magnitude: ([to]) => [fenced(to, '|', '|'), ATOM],
  sign: ([to]) => call(<mi>sign</mi>, to),
  log2: ([to]) => call(<Name letter="log" sub="2" />, to),
};

const BINARY: Record<Binary, (left: Piece, right: Piece) => Piece> = {
  plus: ([left], right) => [row(left, mo('+'), within(right, PRODUCT)), SUM],
  minus: ([left], right) => [row(left, mo('−'), within(right, PRODUCT)), SUM],
  times: (left, right) => [row(within(left, PRODUCT), mo('×'), within(right, PRODUCT)), PRODUCT],
  over: ([left], [right]) => [<mfrac key="over">{[left, right]}</mfrac>, PRODUCT],
  power: (left, [right]) => [<msup key="power">{[within(left, ATOM), right]}</msup>, PRODUCT],
  min: ([left], [right]) => call(<mi>min</mi>, left, mo(','), right),
  max: ([left], [right]) => call(<mi>max</mi>, left, mo(','), right),
};

/** In symbols, or with numbers to this many digits. */
function typeset(expression: Expression, filled?: number): Piece {
  if (typeof expression === 'number') return number(expression, filled);
  if ('value' in expression)
    return filled ? number(expression.value, filled) : [<Name key="name" {...expression} />, ATOM];
  if ('apply' in expression) return UNARY[expression.apply](typeset(expression.to, filled));
  return BINARY[expression.join](typeset(expression.left, filled), typeset(expression.right, filled));
}

export const Value = ({ value }: { value: number }) => <math>{number(value)[0]}</math>;

/** name = symbols = numbers = result, in parts that can wrap. A part that would repeat the last is left out. */
export function Equation({ step: { result, formula } }: { step: Step }) {
  const isConstant = typeof formula === 'number';
  const parts = Object.entries({
    symbols: !isConstant && typeset(formula)[0],
    numbers: !isConstant && !('value' in formula) && typeset(formula, digitsFor({ result, formula }))[0],
    result: number(result.value)[0],
  });
  return (
    <span class="equation">
      <math>
        <Name {...result} />
      </math>
      {parts.map(
        ([part, element]) =>
          element && (
            <math key={part} data-part={part}>
              <mo>=</mo>
              {element}
            </math>
          ),
      )}
    </span>
  );
}
