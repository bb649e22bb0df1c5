import type { Signal } from '@preact/signals';
import { boundTo, Segmented } from './index.ts';

export function AxisChoice({ logAxis }: { logAxis: Signal<boolean> }) {
  return (
    <Segmented
      label="False positive axis"
      hideLabel
      {...boundTo(logAxis)}
      options={[
        { value: false, label: 'Linear axis' },
        { value: true, label: 'Log axis' },
      ]}
    />
  );
}
