import { group, sort } from 'd3-array';
import { useState } from 'preact/hooks';
import { formatCount, listed } from '../../../engine/base/text.ts';
import type { Preparation } from '../../../engine/prepare/preparation.ts';
import type { Quality } from '../../../engine/quality/index.ts';
import { Button, Card, Select } from '../../kit/index.ts';
import { settings, snapshot, updateSettings } from '../../state/study.ts';

type Exclusion = Preparation['excluded'][number];

function changeExcluded(change: (excluded: Exclusion[]) => Exclusion[]): void {
  void updateSettings(({ preparation }) => {
    preparation.excluded = change(preparation.excluded);
  });
}

const without = (sample: string) => (excluded: Exclusion[]) => excluded.filter((other) => other.sample !== sample);
const exclude = (sample: string, reason: string) =>
  changeExcluded((excluded) => [...without(sample)(excluded), { sample, reason }]);

const allFlags = ({ flags, resembles }: Quality): Quality['flags'] => [
  ...flags,
  ...resembles.flatMap((other, column) =>
    other ? [{ column, summary: `resembles ${other}`, reason: `It resembles ${other}, which is not its group.` }] : [],
  ),
];

interface Entry {
  sample: string;
  text: string;
  action: 'Exclude' | 'Restore';
  act(): void;
}

function flaggedEntries(quality: Quality): Entry[] {
  const { samples } = quality;
  return Array.from(
    group(allFlags(quality), ({ column }) => samples[column] ?? ''),
    ([sample, own]) => ({
      sample,
      text: own.map(({ reason }) => reason).join(' '),
      action: 'Exclude',
      act: () => exclude(sample, listed(own.map(({ summary }) => summary))),
    }),
  );
}

const excludedEntry = ({ sample, reason }: Exclusion): Entry => ({
  sample,
  text: `Excluded: ${reason || 'no reason given'}`,
  action: 'Restore',
  act: () => changeExcluded(without(sample)),
});

/** Of two samples, neither can be called the odd one. */
const LEAST_PEERS = 3;

function canBeJudged({ tracks, samples }: Quality): boolean {
  const labels = tracks.find(({ role }) => role === 'group')?.labels ?? samples.map(() => '');
  return [...group(labels, (label) => label).values()].some(({ length }) => length >= LEAST_PEERS);
}

function verdict(quality: Quality): string {
  const count = new Set(allFlags(quality).map(({ column }) => column)).size;
  if (count === 0 && !canBeJudged(quality)) return 'The groups are too small to tell whether a sample stands out.';
  const peers = quality.judgedWithin.length > 0 ? `others of the same ${listed(quality.judgedWithin)}` : 'the others';
  return count === 0
    ? `No sample stands out from ${peers}.`
    : `${formatCount(count)} of ${formatCount(quality.samples.length)} ${count === 1 ? 'stands' : 'stand'} out from ${peers}. A flag is a reason to look, not to exclude.`;
}

interface Props {
  quality: Quality | undefined;
  /** The name of the sample picked here or in a plot. */
  picked: string | undefined;
  onPick(sample: string | undefined): void;
}

function ExclusionForm({ samples, picked, onPick }: Omit<Props, 'quality'> & { samples: string[] }) {
  const [reason, setReason] = useState('');
  const chosen = samples.find((sample) => sample === picked);
  const options = [{ value: undefined, label: 'Choose…' }, ...samples.map((value) => ({ value, label: value }))];
  function submit(event: Event): void {
    event.preventDefault();
    if (chosen === undefined) return;
    exclude(chosen, reason.trim());
    setReason('');
    onPick(undefined);
  }
  return (
    <form class="toolbar exclusion" onSubmit={submit}>
      <Select label="Sample to exclude" value={chosen} options={options} onChange={onPick} />
      <label class="field">
        <span>Reason</span>
        <input
          type="text"
          required
          pattern=".*\S.*"
          placeholder="Recorded in the report"
          value={reason}
          onInput={({ currentTarget }) => setReason(currentTarget.value)}
        />
      </label>
      <Button type="submit" disabled={chosen === undefined}>
        Exclude sample
      </Button>
    </form>
  );
}

export function SamplesCard({ quality, isCurrent, ...picking }: Props & { isCurrent: boolean }) {
  const { excluded } = settings.value.preparation;
  const all = snapshot.value?.study.dataset?.samples ?? [];
  const kept = all.filter((name) => !excluded.some(({ sample }) => sample === name));
  const flagged = quality ? flaggedEntries(quality).filter(({ sample }) => kept.includes(sample)) : [];
  // In the order of the file, so that Restore appears where Exclude was, and keeps the focus.
  const entries = sort([...excluded.map(excludedEntry), ...flagged], ({ sample }) => all.indexOf(sample));
  return (
    <Card
      title="Samples"
      caption="To exclude a sample, pick it here or in a plot. All the results are then worked out again."
    >
      <div aria-busy={!isCurrent}>
        <div class="stack result">
          <p role="status">{quality && verdict(quality)}</p>
          <ul class="sample-list">
            {entries.map(({ sample, text, action, act }) => (
              <li key={sample} class={action === 'Exclude' ? 'flagged' : undefined}>
                <p>
                  <b>{sample}</b> <span class="muted">{text}</span>
                </p>
                {/* The second click of a double-click would land on the button that undoes the first. */}
                <Button aria-label={`${action} ${sample}`} onClick={({ detail }) => detail < 2 && act()}>
                  {action}
                </Button>
              </li>
            ))}
          </ul>
        </div>
      </div>
      <ExclusionForm samples={kept} {...picking} />
    </Card>
  );
}
