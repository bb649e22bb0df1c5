import { useMemo } from 'preact/hooks';
import { differing } from '../../../engine/analysis/answer.ts';
import { Figure, TextField } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { selectRow } from '../../state/selection.ts';
import { display, updateDisplay } from '../../state/study.ts';
import { Thresholds } from './answer.tsx';
import { contrastCharts, MOST_LABELS } from './charts.ts';
import type { Results } from './results.ts';
import { passingFirst } from './rows.ts';
import { worker } from './state.ts';
import type { TableState } from './table-state.ts';

interface Props {
  results: Results;
  state: TableState;
  selected: number | undefined;
}

/** A pasted list is named whole. Otherwise it is the genes that the user chose, or the first of the table that differ. */
function useLabelled(results: Results, { rows, found }: TableState): number[] {
  const { labelled } = display.value;
  const named = useJob(
    async (task) => (Array.isArray(labelled) ? worker.named(task, labelled) : undefined),
    [String(labelled)],
    { follows: 'prepared' },
  );
  const { fdr, fold } = display.value;
  const count = Array.isArray(labelled) ? 0 : Math.min(labelled, MOST_LABELS);
  const first = useMemo(
    () => passingFirst(rows, found ? undefined : differing(results, { fdr, fold }), count),
    [rows, found, results, fdr, fold, count],
  );
  if (found?.isList) return Array.from(rows.subarray(0, MOST_LABELS));
  if (Array.isArray(labelled)) return (named.value ?? []).slice(0, MOST_LABELS);
  return first;
}

function Labels() {
  const { labelled } = display.value;
  const isCount = (text: string): boolean => /^\d*$/.test(text) && Number(text) <= MOST_LABELS;
  return (
    <TextField
      label="Label: how many, or which genes"
      value={[labelled].flat().join(', ')}
      onChange={(text) =>
        updateDisplay({ labelled: isCount(text) ? Number(text) : text.split(/\s*[,;]\s*/).filter(Boolean) })
      }
    />
  );
}

export function ContrastPlots({ results, state, selected }: Props) {
  const labelled = useLabelled(results, state);
  const { fdr, fold } = display.value;
  const charts = useMemo(
    () => contrastCharts(results, { fdr, fold }, labelled, state.selection),
    [results, fdr, fold, state.selection, labelled.join()],
  );
  const styling = (
    <>
      <Thresholds results={results} />
      <Labels />
    </>
  );
  return charts.map((chart) => (
    <Figure key={chart.title} chart={chart} selected={selected} onPick={selectRow} styling={styling} />
  ));
}
