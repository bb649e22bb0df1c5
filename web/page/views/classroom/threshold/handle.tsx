// The point that is dragged along an ROC curve. It lies over the drawing, which is therefore never redrawn for it.
import { minIndex } from 'd3-array';
import { useMemo, useRef } from 'preact/hooks';
import type { CutOffs } from '#core';
import { formatCount } from '../../../../engine/base/text.ts';
import { calledAt, lastCut } from '../../../../engine/classroom/threshold.ts';
import type { Drawing } from '../../../plot/chart.ts';
import { lengths, pointerIn } from '../../../plot/screen.ts';
import { theme } from '../../../state/theme.ts';
import type { Threshold } from './threshold.ts';

function geometry(drawing: Drawing, cuts: CutOffs) {
  const [x, y] = [drawing.scale('x'), drawing.scale('y')];
  const [[left = 0, right = 0], [bottom = 0, top = 0]] = [x?.range ?? [], y?.range ?? []];
  const [lowest = 0] = x?.domain ?? [];
  const [positives = 1, negatives = 1] = [cuts.truePositives.at(-1), cuts.falsePositives.at(-1)];
  /** From the top left of the plot's frame. A log axis has no 0, so that is put at its edge. */
  const place = (cut: number): [number, number] => [
    x?.apply(Math.max(lowest, (cuts.falsePositives[cut] ?? 0) / negatives)) - left,
    y?.apply((cuts.truePositives[cut] ?? 0) / positives) - top,
  ];
  let places: [number, number][] | undefined;
  function nearest(across: number, down: number): number {
    places ??= Array.from(cuts.truePositives.keys(), place);
    return minIndex(places, ([x, y]) => (x - across) ** 2 + (y - down) ** 2);
  }
  return { left, top, width: right - left, height: bottom - top, place, nearest };
}

/** The page keys move by a proportion, since the interest lies in the first few per cent of a long list. */
function cutAfter(key: string, cut: number, last: number): number | undefined {
  const moves = new Map([
    ['ArrowRight', cut + 1],
    ['ArrowUp', cut + 1],
    ['ArrowLeft', cut - 1],
    ['ArrowDown', cut - 1],
    ['PageUp', Math.max(cut + 10, Math.round(cut * 1.25))],
    ['PageDown', Math.min(cut - 10, Math.round(cut / 1.25))],
    ['Home', 0],
    ['End', last],
  ]);
  const next = moves.get(key);
  return next === undefined ? undefined : Math.max(0, Math.min(last, next));
}

export function ThresholdHandle({ drawing, threshold }: { drawing: Drawing; threshold: Threshold }) {
  const { cuts, cut, called, truePositives, falsePositives, method, choose } = threshold;
  const { left, top, width, height, place, nearest } = useMemo(() => geometry(drawing, cuts), [drawing, cuts]);
  const handle = useRef<HTMLDivElement>(null);
  const [x, y] = place(cut);
  const tally = `${formatCount(truePositives)} true, ${formatCount(falsePositives)} false`;

  function follow(event: PointerEvent): void {
    const frame = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown' && event.button === 0) frame.setPointerCapture(event.pointerId);
    if (!frame.hasPointerCapture(event.pointerId)) return;
    event.preventDefault();
    handle.current?.focus({ preventScroll: true });
    choose({ count: calledAt(cuts, nearest(...pointerIn(frame, event))) });
  }

  function step(event: KeyboardEvent): void {
    const next = cutAfter(event.key, cut, lastCut(cuts));
    if (next === undefined) return;
    event.preventDefault();
    choose({ count: calledAt(cuts, next) });
  }

  return (
    <div
      class="threshold-frame"
      style={lengths({ left, top, width, height })}
      onPointerDown={follow}
      onPointerMove={follow}
    >
      <div
        ref={handle}
        class="threshold-handle"
        style={`${lengths({ left: x, top: y })}color:${theme.value.method(method.id)}`}
        role="slider"
        tabIndex={0}
        aria-label={`Threshold on ${method.name}`}
        aria-valuemin={0}
        aria-valuemax={cuts.order.length}
        aria-valuenow={called}
        aria-valuetext={`Top ${formatCount(called)}: ${tally}`}
        onKeyDown={step}
      >
        <span class={`threshold-tip ${x > width / 2 ? 'left' : 'right'} ${y > height - 60 ? 'above' : 'below'}`}>
          <b>
            {method.name}, top {formatCount(called)}
          </b>
          {tally}
        </span>
      </div>
    </div>
  );
}
