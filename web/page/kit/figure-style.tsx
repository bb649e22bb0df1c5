// How a figure goes into a paper: its title, its size, and the colours and order of the groups.
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { nextTurn } from '../../engine/base/task.ts';
import type { Chart } from '../plot/chart.ts';
import { groupColours } from '../plot/colouring.ts';
import { COLUMN_WIDTHS, printed, svgFile } from '../plot/export.ts';
import type { Look } from '../plot/standalone.ts';
import { inChosenOrder } from '../plot/theme.ts';
import { useJob } from '../state/job.ts';
import { display, snapshot, updateDisplay } from '../state/study.ts';
import { paperTheme } from '../state/theme.ts';
import { Button, boundTo, NumberField, Select, TextField } from './controls.tsx';

/** In millimetres, for every figure, since a paper has one format. Unset for the width on the screen. */
export const printWidth = signal<number | undefined>();
export const resolution = signal(600);

function Size({ shown }: { shown: number }) {
  const options = [
    { value: undefined, label: 'As on the screen' },
    { value: COLUMN_WIDTHS.one, label: 'One column' },
    { value: COLUMN_WIDTHS.two, label: 'Two columns' },
  ];
  const isOwn = !options.some(({ value }) => value === printWidth.value);
  const width = boundTo(printWidth);
  return (
    <>
      <Select
        label="Width"
        options={isOwn ? [...options, { value: width.value, label: 'Your own' }] : options}
        {...width}
      />
      <NumberField label="Millimetres" min={60} max={500} {...width} value={width.value ?? shown} />
      <Select
        label="PNG resolution"
        options={[150, 300, 600, 1200].map((value) => ({ value, label: `${value} dpi` }))}
        {...boundTo(resolution)}
      />
    </>
  );
}

function Groups() {
  const { a, b, levels = [] } = snapshot.value?.comparison ?? {};
  const usual = [...new Set([a, b, ...levels].flatMap((level) => level?.name ?? []))];
  const colours = groupColours(paperTheme.value, usual);
  const names = inChosenOrder(paperTheme.value, usual);
  const chosen = display.value.colours;
  const paint = (group: string, colour: string) =>
    updateDisplay({ colours: [...chosen.filter((other) => other.group !== group), { group, colour }] });
  const advance = (i: number) =>
    updateDisplay({ groupOrder: names.with(i - 1, names[i] ?? '').with(i, names[i - 1] ?? '') });
  return (
    <fieldset class="group-styles">
      <legend>Groups, in every figure</legend>
      {names.map((name, i) => (
        <span key={name}>
          <label class="checkbox">
            <input
              type="color"
              aria-label={`Colour of ${name}`}
              value={colours.get(name)}
              onChange={({ currentTarget }) => paint(name, currentTarget.value)}
            />
            {name}
          </label>
          <Button
            kind="quiet"
            icon="earlier"
            disabled={i === 0}
            aria-label={`Put ${name} earlier`}
            title="Put it earlier"
            onClick={() => advance(i)}
          />
        </span>
      ))}
      {chosen.length > 0 && (
        <Button kind="quiet" onClick={() => updateDisplay({ colours: [] })}>
          Usual colours
        </Button>
      )}
    </fieldset>
  );
}

/** The figure as it would be saved. */
function Proof({ chart, look, width }: { chart: Chart; look: Look; width: number }) {
  const { value: file } = useJob(
    async (task) => {
      await nextTurn();
      task.signal?.throwIfAborted();
      return svgFile(await printed(chart, look, width, task, 'pixels'));
    },
    [chart, look.theme, look.titles, look.mark, width],
    { follows: 'nothing' },
  );
  const [url, setUrl] = useState<string>();
  useLayoutEffect(() => {
    if (!file) return;
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return (
    <div class="proof" aria-busy={!file}>
      {url && <img src={url} alt={`${chart.title}, as it will be saved`} style={`width:${width * 1.2}mm`} />}
    </div>
  );
}

interface Props {
  chart: Chart;
  look: Look;
  /** In millimetres. */
  width: number;
  /** The figure's own choices. */
  children?: ComponentChildren;
}

export function FigureStyle({ chart, look, width, children }: Props) {
  const { titles } = display.value;
  const others = titles.filter(({ figure }) => figure !== chart.title);
  const retitle = (title: string) =>
    updateDisplay({ titles: title === chart.title ? others : [...others, { figure: chart.title, title }] });
  return (
    <>
      <div class="toolbar figure-style">
        <TextField
          label="Title"
          value={titles.find(({ figure }) => figure === chart.title)?.title ?? chart.title}
          onChange={retitle}
        />
        <Size shown={width} />
        {children}
        {chart.showsGroups && snapshot.value?.comparison && <Groups />}
      </div>
      <Proof chart={chart} look={look} width={width} />
    </>
  );
}
