// A view is a folder of views/ whose view.tsx exports `view`. It says where in the navigation it belongs.
import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import type { Column } from '../../engine/base/table.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { byFolder } from '../worker/messages.ts';

/** A column that a view adds to the ranking table. */
export interface RankingColumn {
  name: string;
  description: string;
  /** One for each row of the results. */
  values: ArrayLike<number>;
  format(value: number, row: number): string;
  /** What a saved table gets in its place, named as on the command line. */
  saved: Column[];
  /** Whether the first click sorts the largest to the top. */
  largestFirst?: boolean;
  /** Set for a column that shows, unless the user adds it, only beside the methods' ranks. */
  isOptional?: boolean;
}

export type Step =
  'Data' | 'Quality' | 'Genes' | 'Pathways' | 'Signature' | 'Replication' | 'Report' | 'Compare methods' | 'Classroom';

export interface View {
  /** Its step. Where a step has several views, each has a label, and the lowest `order` comes first. */
  place?: { step: Step; label?: string; order?: number };
  /** Until the study has come this far, the page explains what is missing in place of the view. */
  needs: 'nothing' | 'study' | 'prepared' | 'analysis';
  Component: ComponentType;
  /** Whether it is in the navigation. It may read signals. */
  shown?(): boolean;
  /** Whether closing the page would lose something that the user made here. */
  hasUnsavedWork?(): boolean;
  /** Offered every drop before it goes to the study. Resolve to true to take it. */
  claimDrop?(files: InputFile[]): boolean | Promise<boolean>;
  /** Whether it is waiting for a study, and so stays on show when one is dropped. */
  awaitsStudy?(): boolean;
  /** It may read signals, and must give only columns that belong to the present analysis. */
  rankingColumns?(): RankingColumn[];
  /** Plain data for the section that this folder's report.ts writes, such as the result of a long run. */
  reportInput?(): unknown;
  /** Shown under the selected feature. */
  FeaturePanel?: ComponentType<{ row: number }>;
}

export const views = new Map<string, View>();

export function registerViews(modules: Record<string, View>): void {
  for (const [id, view] of byFolder(modules)) views.set(id, view);
}

/** The folder name of the view on show, or `start`. */
export const currentView = signal('start');

/** The browser's history holds the names of views, and nothing of a study. */
export function showView(id: string): void {
  if (id === currentView.value) return;
  history.replaceState({ view: currentView.value }, '');
  history.pushState({ view: id }, '');
  scrollTo({ top: 0 });
  currentView.value = id;
}

addEventListener('popstate', ({ state }) => {
  if (views.has(state?.view)) currentView.value = state.view;
});
