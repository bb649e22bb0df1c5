// The workbench's tables in words. The page reads this without loading the code that builds them.

export interface TableInfo {
  title: string;
  /** How to read it, in a sentence or two. */
  reading: string;
  /** Set when it depends on the chosen measure: whether its cells are that measure, or only rest on it. */
  measure?: 'shown' | 'used';
  /** Its counterpart in the papers. */
  source?: string;
}

const INFO = {
  results: {
    title: 'Every measure, by set and method',
    reading:
      'The limits are DeLong’s 95% interval for the AUC. A set of many groups gives the mean over all pairs of groups, with no interval.',
  },
  sets: { title: 'Data sets', reading: 'Each set with its labels and its size.' },
  summary: {
    title: 'Methods overall',
    reading:
      'Higher means are better. A win is a set on which no method did better. A method that lacks a set has no rank.',
    source: 'WAD Table 3',
  },
  'by-set': {
    title: 'Set by set',
    measure: 'shown',
    reading:
      'Higher is better, and the small figure is the rank within the row. A set of many groups gives the mean over all pairs of them.',
    source: 'WAD Table 1, DFC Table 2',
  },
  pairs: {
    title: 'Pair by pair',
    measure: 'shown',
    reading: 'Each pair of groups is prepared and fitted on its own samples alone.',
  },
  means: {
    title: 'Means by group of sets',
    measure: 'shown',
    reading: 'Every set counts once. A method that lacks one of a group’s sets has no mean for that group.',
    source: 'WAD Table 4',
  },
  wins: {
    title: 'Wins by group of sets',
    measure: 'used',
    reading: 'The number of sets on which no method did better.',
    source: 'WAD Table 3',
  },
  weight: {
    title: 'What WAD’s weight adds',
    reading:
      'WAD is AD times w. Where w alone scores well, the true features are bright, and the weight tends to help: follow the line from AD to WAD.',
    source: 'WAD Figure 1',
  },
  floors: {
    title: 'Floor sweep',
    measure: 'shown',
    reading:
      'Linear values below the floor are raised to it before the logarithm, which quietens the dimmest features.',
    source: 'WAD Table 2',
  },
  overlap: {
    title: 'Overlap between methods',
    reading:
      'The number of features that two methods’ top lists share, averaged if there are several sets. It shows agreement, not accuracy.',
    source: 'WAD Table 5',
  },
  shared: {
    title: 'Features in the top lists',
    reading: 'Each feature that is in any method’s top list, with its place in every list that holds it.',
  },
  consistency: {
    title: 'Overlap between preprocessings',
    reading:
      'The number of features in a method’s top list under every preprocessing of a study, averaged over studies.',
    source: 'WAD Table 6',
  },
  correlation: {
    title: 'Correlation between preprocessings',
    measure: 'used',
    reading:
      'Near 1, a method finds the same studies easy or hard however they were preprocessed. It is computed on logits, with a 95% interval.',
    source: 'DFC Table A4',
  },
  tests: {
    title: 'Every method against every other',
    measure: 'used',
    reading:
      'A small one-sided p says that the row’s method beats the column’s over the sets. It takes the sets to be independent, and is not adjusted for the number of tests.',
    source: 'WAD Table 7',
  },
  lead: {
    title: 'One method against the others',
    measure: 'used',
    reading:
      'The method’s mean lead over the sets, and its p by three one-sided tests. The logit test is undefined if a value is 0 or 100%.',
    source: 'DFC Table 3',
  },
  delong: {
    title: 'DeLong’s test',
    reading:
      'Whether two methods differ in AUC on the same features, with a 95% interval for the lead. It takes the features to be independent.',
  },
  youden: {
    title: 'Youden index of the average curve',
    reading:
      'The most by which the true positive rate leads the false positive rate, with an 80% interval, and the share of features selected there.',
    source: 'DFC Table 4',
  },
  curves: {
    title: 'Average ROC and SPA curves',
    reading:
      'Every set selects the same fraction of its features. Higher is better; bands are half a standard error either side.',
    source: 'DFC Figures 4 and 5',
  },
  ratios: {
    title: 'Ratios of average curves',
    reading: 'Above 1, the first method is ahead at that length of list. Bands are 80% intervals.',
    source: 'DFC Figures 6 and 7',
  },
} satisfies Record<string, TableInfo>;

export type TableName = keyof typeof INFO;
export const TABLE_INFO: Record<TableName, TableInfo> = INFO;
export const TABLE_NAMES = Object.keys(INFO) as TableName[];
