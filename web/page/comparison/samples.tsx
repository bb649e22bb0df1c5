// Assigning groups by hand: choose a group, then click its samples.
import { useMemo, useRef, useState } from 'preact/hooks';
import { counted, formatCount } from '../../engine/base/text.ts';
import { chooseGrouping } from '../../engine/model/grouping.ts';
import { type Labels, levelsOf } from '../../engine/model/levels.ts';
import { Button, Segmented } from '../kit/index.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { changeComparison } from './edits.ts';

const MOST_SHOWN = 400;

/** Each sample's group as last wished for, whether or not the sample is excluded. */
function useLabels(samples: string[], { study, grouping, settings: shown }: Snapshot): Labels {
  const wished = settings.value.comparison;
  const comparison = wished.assigned ? wished : grouping && shown.comparison;
  return useMemo(
    () => (comparison ? chooseGrouping(samples, study.sheet, comparison).labels : samples.map(() => undefined)),
    [study, comparison],
  );
}

/** The groups on offer, A and B first. They include any that have no samples yet. */
function groupNames(labels: Labels, first: (string | undefined)[]): string[] {
  const names = new Set([...first.filter((name) => name !== undefined), ...levelsOf(labels).map(({ name }) => name)]);
  for (const spare of ['A', 'B']) if (names.size < 2) names.add(spare);
  return [...names];
}

export function SamplePicker({ snapshot }: { snapshot: Snapshot }) {
  const samples = snapshot.study.dataset?.samples ?? [];
  const labels = useLabels(samples, snapshot);
  const [typed, setTyped] = useState<{ assigned: unknown; names: string[] }>();
  const { assigned } = settings.value.comparison;
  const { a, b } = snapshot.comparison?.questions.find(({ kind }) => kind === 'difference') ?? {};
  const wished = settings.value.comparison;
  const kept = typed && JSON.stringify(typed.assigned) === JSON.stringify(assigned) ? typed.names : undefined;
  // The direction may have been changed by another control since the names were typed.
  const sides = kept && wished.a !== undefined ? [wished.a, wished.b] : [];
  const names = groupNames(labels, [...sides, ...(kept ?? [a?.name ?? wished.a, b?.name ?? wished.b])]);
  /** The name of the group that a click assigns; null for none. */
  const [painting, setPainting] = useState<string | null>(names[0] ?? null);
  const brush = painting === null ? -1 : Math.max(0, names.indexOf(painting));
  const [filter, setFilter] = useState('');
  const anchor = useRef(0);
  const excluded = new Set(snapshot.settings.preparation.excluded.map(({ sample }) => sample));
  const matching = [...samples.keys()].filter((i) => samples[i]?.toLowerCase().includes(filter.trim().toLowerCase()));

  function commit(next: Labels, nextNames: string[]): void {
    const assigned = samples.flatMap((sample, i) => (next[i] === undefined ? [] : [{ sample, level: next[i] }]));
    const [a, b] = nextNames.filter((name) => next.includes(name));
    setTyped({ assigned, names: nextNames });
    void changeComparison({
      assigned,
      moved: undefined,
      merged: undefined,
      group: undefined,
      a: b === undefined ? undefined : a,
      b,
    });
  }

  function paint(chosen: number[]): void {
    const painted = new Set(chosen);
    commit(
      labels.map((label, i) => (painted.has(i) ? names[brush] : label)),
      names,
    );
  }

  function click(place: number, { shiftKey }: MouseEvent): void {
    const from = shiftKey ? anchor.current : place;
    anchor.current = place;
    paint(matching.slice(Math.min(from, place), Math.max(from, place) + 1));
  }

  function rename(input: HTMLInputElement): void {
    const [from, to] = [names[brush], input.value.trim()];
    if (to === '' || names.includes(to)) input.value = from ?? '';
    else {
      setPainting(to);
      commit(
        labels.map((label) => (label === from ? to : label)),
        names.with(brush, to),
      );
    }
  }

  function addGroup(): void {
    let number = names.length + 1;
    while (names.includes(`Group ${number}`)) number++;
    setTyped({ assigned, names: [...names, `Group ${number}`] });
    setPainting(`Group ${number}`);
  }

  return (
    <div class="stack sample-picker">
      <div class="toolbar">
        <Segmented
          label="Click samples to put them in"
          value={brush}
          options={[...names.map((label, value) => ({ value, label })), { value: -1, label: 'No group' }]}
          onChange={(index) => setPainting(names[index] ?? null)}
        />
        <Button kind="quiet" icon="plus" aria-label="Add a group" title="Add a group" onClick={addGroup} />
        {names[brush] !== undefined && (
          <label class="field">
            <span>Group name</span>
            <input
              key={names[brush]}
              type="text"
              size={14}
              defaultValue={names[brush]}
              onChange={({ currentTarget }) => rename(currentTarget)}
            />
          </label>
        )}
        <label class="field">
          <span>Find samples by name</span>
          <input type="search" value={filter} onInput={({ currentTarget }) => setFilter(currentTarget.value)} />
        </label>
        {filter.trim() && (
          <Button disabled={matching.length === 0} onClick={() => paint(matching)}>
            Assign {counted(matching.length, 'sample')}
          </Button>
        )}
      </div>
      <div class="samples">
        {matching.slice(0, MOST_SHOWN).map((i, place) => (
          <button
            key={i}
            type="button"
            data-group={names.indexOf(labels[i] as string)}
            disabled={excluded.has(samples[i] ?? '')}
            onClick={(event) => click(place, event)}
          >
            <span>{samples[i]}</span>
            <small>{excluded.has(samples[i] ?? '') ? 'excluded' : (labels[i] ?? 'no group')}</small>
          </button>
        ))}
      </div>
      <p class="caption">
        Choose a group, then click its samples. Shift-click assigns a run of samples.
        {matching.length > MOST_SHOWN && ` Only the first ${MOST_SHOWN} of ${formatCount(matching.length)} are shown.`}
      </p>
    </div>
  );
}
