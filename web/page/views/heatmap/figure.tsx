import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { type HeatMap, heatMapTable } from '../../../engine/quality/heat-map.ts';
import { selectedRow, selectRow } from '../../state/selection.ts';
import { GridFigure } from './grid-figure.tsx';
import { heatMapChart } from './heat-map-chart.ts';

interface Props {
  map: HeatMap;
  /** The title of its saved numbers. */
  saved?: string;
  /** False while it shows an earlier analysis, whose rows may be other features. */
  isCurrent?: boolean;
  children?: ComponentChildren;
}

/** A heat map whose rows select their features. */
export function HeatMapFigure({ map, saved = 'Heat map values', isCurrent = true, children }: Props) {
  const chart = useMemo(() => heatMapChart(map), [map]);
  const index = map.features.findIndex(({ row }) => isCurrent && row === selectedRow.value);
  const pick = (picked: number): void => {
    const feature = map.features[picked];
    if (feature && isCurrent) selectRow(feature.row);
  };
  return (
    <GridFigure
      chart={chart}
      selected={index < 0 ? undefined : index}
      onPick={pick}
      data={{ title: saved, table: () => heatMapTable(map) }}
    >
      {children}
    </GridFigure>
  );
}
