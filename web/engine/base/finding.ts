// What is noticed in a study, and what would answer it. Plain data, worded once: the page makes buttons of the
// remedies, the command line options, and the report prints the text.

/** A setting by its path, such as "comparison.pair". */
export type SettingPath = `${string}.${string}`;

/** A change of settings that the user can ask for. */
export interface Remedy {
  /** In the imperative and with no full stop, as a button reads: "Pair by patient". */
  label: string;
  /** New values. `undefined` gives a setting back to its default. */
  set?: Record<SettingPath, unknown> | undefined;
  /** One more item for a setting that is a list. */
  add?: Record<SettingPath, unknown> | undefined;
}

/** Something that was done to the data or noticed in it. It never stands in for a refusal. */
export interface Finding {
  /** A warning could change the result, and is shown above it. */
  level: 'info' | 'warning';
  /** Whole sentences, which name no button and no command-line option. */
  text: string;
  /** For a program to know it by, such as "pairs". A plain note needs none. */
  kind?: string | undefined;
  facts?: Record<string, string | number | boolean | string[]> | undefined;
  remedies?: Remedy[] | undefined;
  /** Set when it tells of something done to the values, which a methods paragraph must state. */
  isStep?: true | undefined;
}

/** Each once, by its words. */
export const uniqueFindings = (findings: Finding[]): Finding[] => [
  ...new Map(findings.map((finding) => [finding.text, finding])).values(),
];

type Branch = Record<string, unknown>;

function change(settings: object, path: string, next: (old: unknown) => unknown): void {
  const keys = path.split('.');
  const last = keys.pop() ?? '';
  let branch = settings as Branch;
  for (const key of keys) {
    branch[key] ??= {};
    branch = branch[key] as Branch;
  }
  branch[last] = next(branch[last]);
}

/** A copy of the settings with the remedy taken. */
export function withRemedy<Settings extends object>(settings: Settings, { set = {}, add = {} }: Remedy): Settings {
  const copy = structuredClone(settings);
  for (const [path, value] of Object.entries(set)) change(copy, path, () => value);
  for (const [path, item] of Object.entries(add)) {
    const isOther = (other: unknown): boolean => JSON.stringify(other) !== JSON.stringify(item);
    change(copy, path, (old = []) => [...(old as unknown[]).filter(isOther), item]);
  }
  return copy;
}
