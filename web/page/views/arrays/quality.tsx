import { useMemo } from 'preact/hooks';
import { type ArrayQuality, arrayQualityTable, type ChipQuality } from '../../../engine/affy/quality.ts';
import { excludedSamples } from '../../../engine/analysis/resolve.ts';
import { boundTo, DataTable, Figure, formatFixed, Segmented, Select, type TableColumn } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { snapshot } from '../../state/study.ts';
import { degradationChart } from './charts.ts';
import { chipImagesChart, type Shading } from './chip-images.ts';

const IMAGES_AT_A_TIME = 24;

const chosenShading = choice<Shading>('intensity');
const chosenArrays = choice(0);

const SHADINGS = [
  { value: 'intensity', label: 'Intensity' },
  { value: 'difference', label: 'Difference from the median array' },
] as const;

/** The arrays a page at a time, then each by itself. */
function selections(arrays: ArrayQuality[]): { label: string; shown: ArrayQuality[] }[] {
  const pages = Array.from({ length: Math.ceil(arrays.length / IMAGES_AT_A_TIME) }, (_, page) => {
    const first = page * IMAGES_AT_A_TIME;
    const shown = arrays.slice(first, first + IMAGES_AT_A_TIME);
    return {
      label: shown.length === arrays.length ? 'All arrays' : `Arrays ${first + 1} to ${first + shown.length}`,
      shown,
    };
  });
  return [...pages, ...arrays.map((array) => ({ label: array.sample, shown: [array] }))];
}

function ChipImages({ arrays }: { arrays: ArrayQuality[] }) {
  const { value: shading, onChange: setShading } = boundTo(chosenShading);
  const { value: wanted, onChange: setWanted } = boundTo(chosenArrays);
  const choices = useMemo(() => selections(arrays), [arrays]);
  const chosen = wanted < choices.length ? wanted : 0;
  const chart = useMemo(() => chipImagesChart(choices[chosen]?.shown ?? [], shading), [choices, chosen, shading]);
  const controls = (
    <>
      <Segmented
        label="Shading"
        value={shading}
        options={SHADINGS}
        onChange={setShading}
        disabled={arrays.length < 2}
      />
      <Select
        label="Show"
        value={chosen}
        options={choices.map(({ label }, value) => ({ value, label }))}
        onChange={setWanted}
      />
    </>
  );
  return <Figure chart={chart} controls={controls} />;
}

function measure(name: string, value: (array: ArrayQuality) => number, decimals: number): TableColumn<ArrayQuality> {
  return { name, value, show: (array) => formatFixed(value(array), decimals) };
}

const MAS5_COLUMNS = [
  measure('Scale factor', (array) => array.scaleFactor, 2),
  measure('Background', (array) => array.background, 1),
  measure('Present (%)', (array) => array.percentPresent, 1),
];

export function QualitySection({ quality }: { quality: ChipQuality }) {
  const { hasMismatchProbes } = quality;
  const { grouping, comparison, settings } = snapshot.value ?? {};
  const excluded = settings ? excludedSamples(settings) : [];
  const arrays = useMemo(
    () =>
      quality.arrays.map((array) =>
        excluded.includes(array.sample) ? { ...array, sample: `(excluded) ${array.sample}` } : array,
      ),
    [quality, excluded.join('\n')],
  );
  const chart = useMemo(() => {
    const labels = grouping?.labels.length === arrays.length ? grouping.labels : [];
    const isKept = (_: unknown, i: number): boolean => arrays[i] === quality.arrays[i];
    return degradationChart(
      arrays.filter(isKept),
      labels.filter(isKept),
      comparison && { a: comparison.a.name, b: comparison.b.name },
    );
  }, [arrays, grouping, comparison]);
  const columns: TableColumn<ArrayQuality>[] = [
    { name: 'Array', value: (array) => array.sample },
    ...(hasMismatchProbes ? MAS5_COLUMNS : []),
    measure('3′/5′ slope', (array) => array.degradation.slope, 2),
  ];
  return (
    <>
      <div class="columns">
        <DataTable
          title="Array quality"
          caption={`Look for an array unlike the rest: ${hasMismatchProbes ? 'a dim one has a high scale factor and few probe sets present, and ' : ''}a degraded one has a steep slope.`}
          rows={arrays}
          columns={columns}
          saved={() => arrayQualityTable(quality, excluded)}
        />
        <Figure chart={chart} />
      </div>
      <ChipImages arrays={arrays} />
    </>
  );
}
