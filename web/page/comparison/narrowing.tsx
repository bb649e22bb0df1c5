// Using only some of the samples, and counting one group as part of another.
import { cross } from 'd3-array';
import { levelsOf } from '../../engine/model/levels.ts';
import { MOST_LEVELS } from '../../engine/model/offers.ts';
import { Button, Select } from '../kit/index.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { changeComparison } from './edits.ts';

interface RulesProps<T> {
  label: string;
  prompt: string;
  chosen: T[];
  offered: T[];
  text(rule: T): string;
  onChange(rules: T[], added?: T): void;
}

/** A list to add to by choosing, and to take from by a click. */
function Rules<T>({ label, prompt, chosen, offered, text, onChange }: RulesProps<T>) {
  const open = offered.filter((rule) => !chosen.some((other) => text(other) === text(rule)));
  if (open.length + chosen.length === 0) return null;
  return (
    <div class="levels">
      <Select<T | undefined>
        key={chosen.length}
        label={label}
        value={undefined}
        options={[{ value: undefined, label: prompt }, ...open.map((rule) => ({ value: rule, label: text(rule) }))]}
        onChange={(rule) => rule && onChange(chosen, rule)}
      />
      {chosen.map((rule) => (
        <Button
          key={text(rule)}
          icon="close"
          aria-label={`Remove: ${text(rule)}`}
          onClick={() => onChange(chosen.filter((other) => other !== rule))}
        >
          {text(rule)}
        </Button>
      ))}
    </div>
  );
}

export function Narrowing({ study, grouping }: Snapshot) {
  const { keep = [], merged = [] } = settings.value.comparison;
  const subsets = study.sheet.flatMap(({ name: column, values }) => {
    const levels = levelsOf(values);
    const isFactor = levels.length > 1 && levels.length <= MOST_LEVELS;
    return isFactor ? levels.flatMap(({ name: level, count }) => (count > 1 ? [{ column, level }] : [])) : [];
  });
  const groups = levelsOf(grouping?.labels ?? []).map(({ name }) => name);
  const mergers =
    groups.length > 2 && groups.length <= MOST_LEVELS ? cross(groups, groups, (level, into) => ({ level, into })) : [];
  const afresh = { a: undefined, b: undefined };
  return (
    <>
      <Rules
        label="Use only the samples where"
        prompt={keep.length > 0 ? 'Add another…' : 'All samples'}
        chosen={keep}
        offered={subsets}
        text={({ column, level }) => `${column} is ${level}`}
        onChange={(rules, added) =>
          changeComparison({
            keep: added ? [...rules, added] : rules,
            ...(added?.column === grouping?.column && afresh),
          })
        }
      />
      <Rules
        label="Merge groups"
        prompt={merged.length > 0 ? 'Add another…' : 'None merged'}
        chosen={merged}
        offered={mergers.filter(({ level, into }) => level !== into)}
        text={({ level, into }) => `${level} into ${into}`}
        onChange={(rules, added) => {
          const followed = rules.map((rule) => (rule.into === added?.level ? { ...rule, into: added.into } : rule));
          void changeComparison({ merged: added ? [...followed, added] : rules, ...afresh });
        }}
      />
    </>
  );
}
