// The fields that say when a pipeline is updated.
import { h } from '../core/dom.js';
import { field, input, select } from '../ui/controls.js';

const MODES = [['manual', 'On request'], ['period', 'At an interval'], ['cron', 'By a cron expression'], ['continuous', 'Continuous']];

export function triggerFields(spec) {
  const { cron, every_seconds: seconds } = spec.trigger ?? {};
  const first = (spec.continuous && 'continuous') || (cron && 'cron') || (seconds && 'period') || 'manual';
  const mode = select(MODES, first, { onchange: reveal });
  const minutes = input({ type: 'number', step: 'any', value: (seconds ?? 3600) / 60 });
  const expression = input({ value: cron?.quartz_cron_schedule ?? '0 0 * * * ?' });
  const zone = input({ value: cron?.timezone_id ?? Intl.DateTimeFormat().resolvedOptions().timeZone });
  const period = field('Minutes between updates', minutes);
  const schedule = h('div.field-row', field('Cron', expression), field('Time zone', zone));

  function reveal() {
    period.hidden = mode.value !== 'period';
    schedule.hidden = mode.value !== 'cron';
  }

  reveal();
  return {
    elements: [field('Trigger', mode), period, schedule],
    value: () => ({
      continuous: mode.value === 'continuous',
      trigger: {
        period: { every_seconds: Math.round(minutes.value * 60) },
        cron: { cron: { quartz_cron_schedule: expression.value.trim(), timezone_id: zone.value.trim() } },
      }[mode.value],
    }),
  };
}
