// Hovering over and picking a chart's points. It lies over the drawing, which is therefore never redrawn for it.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Drawing, Points } from '../plot/chart.ts';
import { placed } from '../plot/dense.ts';
import { lengths, pointerIn } from '../plot/screen.ts';

const REACH = 14;

interface Props {
  drawing: Drawing;
  points: Points;
  selected?: number | undefined;
  onPick?: ((index: number) => void) | undefined;
}

function locator(drawing: Drawing, { x, y, at }: Points) {
  const [scaleX, scaleY] = [drawing.scale('x'), drawing.scale('y')];
  const place = (index: number): { left: number; top: number } => ({
    left: scaleX?.apply(x[index]),
    top: scaleY?.apply(y[index]),
  });
  let places: [Float64Array, Float64Array] | undefined;
  function nearest(event: MouseEvent): number | undefined {
    const [across, down] = pointerIn(drawing, event);
    if (at) return at(scaleX?.invert?.(across), scaleY?.invert?.(down));
    places ??= [placed(x, scaleX), placed(y, scaleY)];
    const [lefts, tops] = places;
    let best: number | undefined;
    let least = REACH ** 2;
    for (let index = 0; index < lefts.length; index++) {
      const distance = ((lefts[index] ?? 0) - across) ** 2 + ((tops[index] ?? 0) - down) ** 2;
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  }
  return { place, nearest };
}

export function Pointer({ drawing, points, selected, onPick }: Props) {
  const [hovered, setHovered] = useState<number>();
  const { place, nearest } = useMemo(() => locator(drawing, points), [drawing, points]);

  useLayoutEffect(() => {
    drawing.onpointermove = (event) => setHovered(nearest(event));
    drawing.onpointerleave = () => setHovered(undefined);
    drawing.onclick = (event) => {
      const index = nearest(event);
      if (index !== undefined) onPick?.(index);
    };
    drawing.style.cursor = onPick && hovered !== undefined ? 'pointer' : '';
  });

  const visible = (index: number | undefined): index is number =>
    index !== undefined && Number.isFinite(place(index).left + place(index).top);
  const side = (index: number): string => (place(index).left > drawing.viewBox.baseVal.width / 2 ? 'left' : 'right');
  return (
    <>
      {visible(selected) && <span class="point-ring selected" style={lengths(place(selected))} />}
      {visible(hovered) && (
        <span class="point-ring" style={lengths(place(hovered))}>
          <span class={`point-tip ${side(hovered)}`}>{points.describe(hovered).join('\n')}</span>
        </span>
      )}
    </>
  );
}
