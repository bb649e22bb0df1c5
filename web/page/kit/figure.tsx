import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../engine/base/problem.ts';
import { type Chart, type Drawing, drawChart } from '../plot/chart.ts';
import { chartPng, chartSvg } from '../plot/export.ts';
import { lengths, magnification } from '../plot/screen.ts';
import { type Look, titleOf } from '../plot/standalone.ts';
import { display } from '../state/study.ts';
import { paperTheme, theme } from '../state/theme.ts';
import { problemOf } from '../worker/client.ts';
import { ProblemBox } from './feedback.tsx';
import { Card } from './layout.tsx';
import { useMark } from './mark.ts';
import { Pointer } from './pointer.tsx';
import { SaveAs, type SavedTable, TableDownload } from './save.tsx';

interface Props {
  /** It is drawn again whenever this is a new object, so make it with `useMemo`. */
  chart: Chart;
  /** The index in `chart.points` to ring. */
  selected?: number | undefined;
  onPick?(index: number): void;
  /** For interaction of your own: called with each new drawing, whose `scale(name)` maps data to its units. */
  onDraw?(drawing: Drawing): void;
  /** Laid over the drawing, from its top left corner. */
  overlay?(drawing: Drawing): ComponentChildren;
  /** The numbers behind the plot, offered beside its own downloads. */
  data?: SavedTable;
  /** Controls, shown above the plot. */
  controls?: ComponentChildren;
  /** Shown below the plot. */
  children?: ComponentChildren;
}

const fileOf = async (chart: Chart, look: Look, format: 'svg' | 'png'): Promise<Blob> =>
  format === 'svg' ? new Blob([chartSvg(chart, look)], { type: 'image/svg+xml' }) : chartPng(chart, look);

export function Figure({ chart, selected, onPick, onDraw, overlay, data, controls, children }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [drawn, setDrawn] = useState<{ chart: Chart; drawing?: Drawing; problem?: Problem }>();
  const colours = theme.value;
  const look = { theme: paperTheme.value, titles: display.value.titles, mark: useMark() };
  const title = titleOf(chart, look);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setWidth(Math.floor((entry?.contentRect.width ?? 0) / magnification())),
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    // Each figure draws in a task of its own, so that several together never hold up the page.
    const timer = setTimeout(() => {
      const pixelRatio = Math.min(2, devicePixelRatio) * magnification();
      try {
        const drawing = drawChart(chart, { theme: colours, width, pixelRatio, exporting: false });
        drawing.style.cssText += lengths({ width, height: drawing.viewBox.baseVal.height });
        holder.current?.replaceChildren(drawing);
        setDrawn({ chart, drawing });
        onDraw?.(drawing);
      } catch (error) {
        // No error boundary hears of what a timer throws.
        console.error(error);
        holder.current?.replaceChildren();
        setDrawn({ chart, problem: problemOf(error) });
      }
    });
    return () => clearTimeout(timer);
  }, [chart, width, colours]);

  const actions = (
    <>
      <SaveAs title={chart.title} formats={['svg', 'png']} make={(_, format) => fileOf(chart, look, format)} />
      {data && <TableDownload {...data} />}
    </>
  );
  return (
    <Card title={title} caption={chart.caption} actions={actions} controls={controls}>
      {drawn?.problem && <ProblemBox problem={drawn.problem} />}
      <div class="figure" aria-busy={drawn?.chart !== chart}>
        <div ref={holder} class="drawing" />
        {drawn?.drawing && drawn.chart.points && (
          <Pointer drawing={drawn.drawing} points={drawn.chart.points} selected={selected} onPick={onPick} />
        )}
        {drawn?.drawing && overlay?.(drawn.drawing)}
      </div>
      {children}
    </Card>
  );
}
