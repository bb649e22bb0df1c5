/** What a data set is, for grouping. A label may be empty. */
export interface SetLabels {
  /** Sets of one study hold the same samples, preprocessed in different ways. */
  study: string;
  preprocessing: string;
  /** Any grouping of the user's own, such as spike-in and clinical. */
  collection: string;
}

export const LABEL_KINDS = ['study', 'preprocessing', 'collection'] as const;
export type LabelKind = (typeof LABEL_KINDS)[number];

const PREPROCESSINGS = new Map([
  ...['RMA', 'GCRMA', 'fRMA', 'MAS5', 'DFW', 'PLIER', 'FARMS', 'VSN', 'dChip', 'TMM', 'TPM', 'FPKM', 'VST'].map(
    (name) => [name.toLowerCase(), name] as const,
  ),
  ['mas', 'MAS5'],
]);

export const isPreprocessing = (word: string): boolean => PREPROCESSINGS.has(word.toLowerCase());

/** "u95a_rma_3v3" is the study "u95a_3v3" preprocessed by RMA. */
export function proposeLabels(name: string): SetLabels {
  const words = name
    .replace(/mas[ _-]?5(\.0)?(?![a-z\d])/i, 'mas5')
    .split(/[\s_./()-]+/)
    .filter(Boolean);
  const found = words.findLast(isPreprocessing) ?? '';
  return {
    study: (found && words.filter((word) => word !== found).join('_')) || name,
    preprocessing: PREPROCESSINGS.get(found.toLowerCase()) ?? '',
    collection: '',
  };
}
