import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../engine/base/problem.ts';
import type { Task } from '../../engine/base/task.ts';
import { type Chart, type Drawing, drawChart } from '../plot/chart.ts';
import { MM_IN_UNIT, printed, rasterOf, svgFile } from '../plot/export.ts';
import { pdfFile } from '../plot/pdf.ts';
import { lengths, magnification } from '../plot/screen.ts';
import { titleOf } from '../plot/standalone.ts';
import { display } from '../state/study.ts';
import { paperTheme, theme } from '../state/theme.ts';
import { connect, problemOf } from '../worker/client.ts';
import { Button } from './controls.tsx';
import { ProblemBox } from './feedback.tsx';
import { FigureStyle, printWidth, resolution } from './figure-style.tsx';
import { Card } from './layout.tsx';
import { useMark } from './mark.ts';
import { Pointer } from './pointer.tsx';
import { SaveAs, type SavedTable, TableDownload } from './save.tsx';
import type * as service from './service.ts';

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
  /** Further choices for the panel that styles the figure for a paper. */
  styling?: ComponentChildren;
  /** Shown below the plot. */
  children?: ComponentChildren;
}

const worker = connect<typeof service>('kit');

async function pngFile(svg: SVGSVGElement, task: Task): Promise<Blob> {
  const dotsPerInch = resolution.value;
  return worker.writePng(task, await rasterOf(svg, dotsPerInch, task), dotsPerInch);
}

const WRITERS = { svg: svgFile, png: pngFile, pdf: pdfFile };

export function Figure({ chart, selected, onPick, onDraw, overlay, data, controls, styling, children }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [drawn, setDrawn] = useState<{ chart: Chart; drawing?: Drawing; problem?: Problem }>();
  const [isStyling, setStyling] = useState(false);
  const millimetres = printWidth.value ?? Math.max(60, Math.round(width * MM_IN_UNIT));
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
      <Button
        kind="quiet"
        icon="options"
        aria-expanded={isStyling}
        aria-label={`Style ${chart.title} for a paper`}
        title="Title, size and colours, for a paper"
        onClick={() => setStyling(!isStyling)}
      />
      <SaveAs
        title={chart.title}
        formats={['svg', 'png', 'pdf']}
        make={async (task, format) =>
          WRITERS[format](await printed(chart, look, millimetres, task, format === 'png' ? 'pixels' : 'vectors'), task)
        }
      />
      {data && <TableDownload {...data} />}
    </>
  );
  return (
    <Card title={title || chart.title} caption={chart.caption} actions={actions} controls={controls}>
      {drawn?.problem && <ProblemBox problem={drawn.problem} />}
      {isStyling && (
        <FigureStyle chart={chart} look={look} width={millimetres}>
          {styling}
        </FigureStyle>
      )}
      <div class="figure" data-covered={isStyling || undefined} aria-busy={drawn?.chart !== chart}>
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
